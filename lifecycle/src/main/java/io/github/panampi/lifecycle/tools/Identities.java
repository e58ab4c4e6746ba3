package io.github.panampi.lifecycle.tools;

import io.github.panampi.tool.CommInfo;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;

/** Names and numbers sets of ranks, so that each member comes to the same result without a message. */
public final class Identities {
    private static final int MOST_IN_NAME = 4;

    private Identities() {}

    /** Combines two numbers into one that is as good as unique, and is never {@link CommInfo#UNKNOWN}. */
    public static long mix(long first, long second) {
        long bits = (first ^ (first >>> 29)) * 0x9E3779B97F4A7C15L + second;
        bits = (bits ^ (bits >>> 32)) * 0xD6E8FEB86659FD93L;
        return (bits ^ (bits >>> 32)) | Long.MIN_VALUE;
    }

    /** Returns a number for some world ranks in their order. */
    public static long of(int[] ranks) {
        long number = ranks.length;
        for (int rank : ranks) {
            number = mix(number, rank);
        }
        return number;
    }

    /** Returns the ranks as a list. */
    public static List<Integer> list(int[] ranks) {
        return Arrays.stream(ranks).boxed().toList();
    }

    /** Returns some words, followed by the first few ranks. */
    public static String describe(String words, int[] ranks) {
        StringJoiner text = new StringJoiner(" ", words + " [", "]");
        for (int i = 0; i < Math.min(ranks.length, MOST_IN_NAME); i++) {
            text.add(ranks[i] < 0 ? "?" : Integer.toString(ranks[i]));
        }
        if (ranks.length > MOST_IN_NAME) {
            text.add("and " + (ranks.length - MOST_IN_NAME) + " more");
        }
        return text.toString();
    }

    /** Describes a team or an active set in a job of so many PEs. */
    public static CommInfo ofPes(int[] pes, int all) {
        String name = pes.length == all ? "" : describe("a team of PEs", pes);
        return new CommInfo(mix(-1, of(pes)), name, list(pes), List.of());
    }
}
