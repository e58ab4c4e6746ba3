package io.github.panampi.mpi.array;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** The cells between two corners, in global indices. It includes the first corner and not the second. */
final class Box {
    final int[] from;
    final int[] to;

    private Box(int[] from, int[] to) {
        this.from = from;
        this.to = to;
    }

    /** Takes the bounds in each dimension. If they cross, the box is empty. */
    static Box of(int dimensions, IntUnaryOperator from, IntUnaryOperator to) {
        return new Box(
                IntStream.range(0, dimensions).map(from).toArray(),
                IntStream.range(0, dimensions)
                        .map(d -> Math.max(from.applyAsInt(d), to.applyAsInt(d)))
                        .toArray());
    }

    int length(int dimension) {
        return to[dimension] - from[dimension];
    }

    int[] lengths() {
        return IntStream.range(0, from.length).map(this::length).toArray();
    }

    /** Returns the number of cells, which as a double cannot overflow. */
    double cells() {
        return IntStream.of(lengths()).asDoubleStream().reduce(1, (a, b) -> a * b);
    }

    boolean isEmpty() {
        return cells() == 0;
    }

    /** Returns this with so many more layers on each side, or fewer. Nothing stays nothing. */
    Box grown(int layers) {
        return isEmpty() ? this : of(from.length, d -> from[d] - layers, d -> to[d] + layers);
    }

    /** Returns boxes that together have this one's cells except those of a box within it. */
    List<Box> without(Box hole) {
        if (hole.isEmpty()) {
            return List.of(this);
        }
        List<Box> slabs = new ArrayList<>();
        Box rest = this;
        for (int d = 0; d < from.length; d++) {
            slabs.add(rest.cut(d, from[d], hole.from[d]));
            slabs.add(rest.cut(d, hole.to[d], to[d]));
            rest = rest.cut(d, hole.from[d], hole.to[d]);
        }
        return slabs;
    }

    /** Returns this with other bounds in one dimension. */
    Box cut(int dimension, int start, int end) {
        return of(from.length, d -> d == dimension ? start : from[d], d -> d == dimension ? end : to[d]);
    }
}
