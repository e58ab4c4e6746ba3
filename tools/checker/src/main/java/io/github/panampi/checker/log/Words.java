package io.github.panampi.checker.log;

import io.github.panampi.tool.Invocation;
import io.github.panampi.tool.Operator;
import io.github.panampi.tool.TypeSignature;
import java.util.Collection;
import java.util.StringJoiner;

/** How the checker's messages name calls, data and ranks. */
public final class Words {
    private static final int MOST_RANKS = 8;

    private Words() {}

    /** Returns, for example, {@code MPI_Send (int[4] to rank 1 with tag 0, MPI_COMM_WORLD)}. */
    public static String call(Site site) {
        StringJoiner details = new StringJoiner(", ", " (", ")").setEmptyValue("");
        switch (site.role()) {
            case MESSAGE -> site.parts().forEach(part -> details.add(message(part)));
            case MATCHED_RECEIVE -> site.parts().forEach(part -> details.add(data(part.bytes(), part.type())));
            case PROBE, MATCH -> details.add("from " + envelope(site.peer(), site.tag()));
            case COLLECTIVE -> {
                if (site.operator() != Operator.NONE) {
                    details.add(
                            site.operator() == Operator.FUNCTION
                                    ? "a function"
                                    : site.operator().name());
                }
                if (!site.parts().isEmpty() && site.parts().stream().allMatch(part -> part.peer() < 0)) {
                    details.add(data(
                            site.parts().getFirst().bytes(),
                            site.parts().getFirst().type()));
                }
                if (site.peer() >= 0) {
                    details.add("root " + site.peer());
                }
            }
            default -> {}
        }
        if (!site.commName().isEmpty()) {
            details.add(site.commName());
        }
        boolean own = site.function().matches("(PMPI|pshmem)_.*");
        return (own ? "panampi's own " + site.function().substring(1) : site.function()) + details;
    }

    private static String message(Site.Part part) {
        return data(part.bytes(), part.type()) + (part.out() ? " to " : " from ") + envelope(part.peer(), part.tag());
    }

    private static String envelope(int peer, int tag) {
        return (peer == Invocation.ANY ? "any rank" : "rank " + peer)
                + (tag == Invocation.ANY ? " with any tag" : tag < 0 ? "" : " with tag " + tag);
    }

    /** Returns, for example, {@code double[4]}. */
    public static String data(long bytes, TypeSignature type) {
        long item = type.runs().size() == 1
                        && !type.name()
                                .equals(type.runs().getFirst().primitive().toString())
                ? 0
                : type.itemBytes();
        return item > 0 && bytes % item == 0 ? type + "[" + bytes / item + "]" : bytes + " bytes of " + type;
    }

    /** Returns, for example, {@code ranks 1, 2}. */
    public static String ranks(Collection<Integer> ranks) {
        StringJoiner list = new StringJoiner(", ", ranks.size() == 1 ? "rank " : "ranks ", "");
        ranks.stream().limit(MOST_RANKS).forEach(rank -> list.add(rank.toString()));
        return list + (ranks.size() > MOST_RANKS ? " and " + (ranks.size() - MOST_RANKS) + " more" : "");
    }
}
