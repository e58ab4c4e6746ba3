package io.github.panampi.mpi;

import static io.github.panampi.mpi.internal.core.Native.refuse;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The ranks at the far ends of some edges, in order.
 *
 * @param ranks one for each edge
 * @param weights how much each edge is used, zero or more, if the graph has weights
 */
public record Neighbors(List<Integer> ranks, Optional<List<Integer>> weights) {
    /** Copies the lists, and checks that they match. */
    public Neighbors {
        ranks = List.copyOf(ranks);
        weights = weights.map(List::copyOf);
        if (weights.isPresent()
                && (weights.get().size() != ranks.size()
                        || weights.get().stream().anyMatch(weight -> weight < 0))) {
            throw refuse("Each of the ranks " + ranks + " needs one weight of zero or more, not " + weights.get());
        }
    }

    /** Returns some ranks, with no weights. */
    public static Neighbors of(int... ranks) {
        return new Neighbors(IntStream.of(ranks).boxed().toList(), Optional.empty());
    }

    /** Returns the same ranks with a weight for each. */
    public Neighbors weighted(int... weights) {
        return new Neighbors(ranks, Optional.of(IntStream.of(weights).boxed().toList()));
    }
}
