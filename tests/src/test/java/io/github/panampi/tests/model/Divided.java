package io.github.panampi.tests.model;

import io.github.panampi.mpi.Pieces;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * One side of a collective operation: a piece for each peer.
 *
 * @param argument the {@code Buf}, the {@code Pieces} or the list that the operation takes
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record Divided(Object argument, List<Memory> memories, int[] starts) {
    /** How the pieces are given, by the letter that ends the operation's name. */
    enum Style {
        EQUAL(""),
        VARYING("V"),
        MIXED("W");

        final String letter;

        Style(String letter) {
            this.letter = letter;
        }
    }

    /**
     * Draws memory for pieces of some counts, which are all multiples of {@code grain}.
     *
     * @param elements the type of each piece, which is the same for all unless they are mixed
     */
    static Divided draw(
            Trial trial, Style style, IntFunction<Element> elements, int[] counts, int grain, Memory.Views views) {
        int[] starts = new int[counts.length];
        if (style == Style.MIXED) {
            List<Memory> memories = IntStream.range(0, counts.length)
                    .mapToObj(i -> trial.memory(elements.apply(i), counts[i], counts[i], views))
                    .toList();
            return new Divided(memories.stream().map(memory -> memory.buf).toList(), memories, starts);
        }
        boolean scattered = style == Style.VARYING && trial.own.nextBoolean();
        int end = 0;
        for (int i : scattered
                ? Layouts.shuffled(trial.own, counts.length)
                : IntStream.range(0, counts.length).toArray()) {
            starts[i] = end + (scattered ? trial.own.nextInt(2) * grain : 0);
            end = starts[i] + counts[i];
        }
        Memory memory = trial.memory(elements.apply(0), end, grain, views);
        Object argument = style == Style.EQUAL
                ? memory.buf
                : Pieces.of(memory.buf, inItems(memory, counts), inItems(memory, starts));
        return new Divided(argument, Collections.nCopies(counts.length, memory), starts);
    }

    static long[] inItems(Memory memory, int[] elements) {
        return Arrays.stream(elements)
                .mapToLong(count -> count / memory.itemLength)
                .toArray();
    }

    void sends(Trial trial, int piece, IntFunction<byte[]> data) {
        trial.sends(memories.get(piece), starts[piece], data);
    }

    void receives(Trial trial, int piece, IntFunction<byte[]> data) {
        trial.receives(memories.get(piece), starts[piece], data);
    }
}
