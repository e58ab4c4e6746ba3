package io.github.panampi.mpi.internal.datatype;

import static io.github.panampi.mpi.internal.core.Native.refuse;
import static java.lang.Math.multiplyExact;

import io.github.panampi.lifecycle.memory.Shape;
import io.github.panampi.mpi.Datatype;
import io.github.panampi.mpi.Datatype.Combiner;
import io.github.panampi.mpi.Datatype.Distribution;
import io.github.panampi.mpi.Datatype.Order;
import io.github.panampi.mpi.internal.datatype.DerivedType.Recipe;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Derives the datatypes that pick from an array of several dimensions. */
@SuppressWarnings("EnumOrdinal") // Datatype.Contents documents an order as its ordinal.
final class ArrayTypes {
    private ArrayTypes() {}

    /** Picks from one dimension, whose indices hold {@code inner} and lie {@code stride} bytes apart. */
    private interface Picker {
        Shape pick(int dimension, Shape inner, long stride);
    }

    static Datatype subarray(DerivedType old, int[] sizes, int[] subsizes, int[] starts, Order order) {
        boolean fits = sizes.length > 0 && subsizes.length == sizes.length && starts.length == sizes.length;
        for (int i = 0; fits && i < sizes.length; i++) {
            fits = sizes[i] > 0 && subsizes[i] >= 0 && starts[i] >= 0 && starts[i] <= sizes[i] - subsizes[i];
        }
        if (!fits) {
            throw refuse("A box of " + Arrays.toString(subsizes) + " at " + Arrays.toString(starts)
                    + " does not lie in an array of " + Arrays.toString(sizes));
        }
        long[] arguments = Stream.of(sizes, subsizes, starts, new int[] {order.ordinal()})
                .flatMapToInt(Arrays::stream)
                .asLongStream()
                .toArray();
        return TypeConstructors.make(
                new Recipe(Combiner.SUBARRAY, List.of(old), arguments),
                () -> pick(
                        old,
                        sizes,
                        order,
                        (i, inner, stride) -> inner.repeat(starts[i] * stride, subsizes[i], stride)));
    }

    static Datatype darray(DerivedType old, int rank, Order order, List<Distribution> dimensions) {
        int[] sizes = each(dimensions, Distribution::size);
        int[] grid = each(dimensions, Distribution::processes);
        double processes = Arrays.stream(grid).asDoubleStream().reduce(1, (a, b) -> a * b);
        if (sizes.length == 0 || rank < 0 || rank >= processes || processes > Integer.MAX_VALUE) {
            throw refuse("There is no rank " + rank + " in a process grid of " + Arrays.toString(grid));
        }
        int[] place = new int[grid.length];
        int rest = rank;
        for (int i = grid.length - 1; i >= 0; i--) {
            place[i] = rest % grid[i];
            rest /= grid[i];
        }
        long[] arguments = IntStream.concat(
                        IntStream.of(rank, order.ordinal()),
                        dimensions.stream().flatMapToInt(d -> IntStream.of(d.size(), d.processes(), d.blockLength())))
                .asLongStream()
                .toArray();
        return TypeConstructors.make(
                new Recipe(Combiner.DARRAY, List.of(old), arguments),
                () -> pick(old, sizes, order, (i, inner, stride) -> deal(dimensions.get(i), place[i], inner, stride)));
    }

    private static Shape deal(Distribution dimension, int process, Shape inner, long stride) {
        long length = dimension.blockLength();
        long round = length * dimension.processes();
        long first = Math.min(process * length, dimension.size());
        long wholeBlocks = (dimension.size() - first + round - length) / round;
        long last = Math.min(first + wholeBlocks * round, dimension.size());
        return Shape.of(List.of(
                new Shape.Block(first * stride, wholeBlocks, round * stride, inner.repeat(0, length, stride)),
                new Shape.Block(last * stride, dimension.size() - last, stride, inner)));
    }

    private static TypeMap pick(DerivedType old, int[] sizes, Order order, Picker picker) {
        Shape shape = old.shape();
        long stride = old.extent();
        for (int step = 0; step < sizes.length; step++) {
            int dimension = order == Order.ROW_MAJOR ? sizes.length - 1 - step : step;
            long next = multiplyExact(stride, sizes[dimension]);
            shape = picker.pick(dimension, shape, stride);
            stride = next;
        }
        return old.map().within(shape, 0, stride);
    }

    private static int[] each(List<Distribution> dimensions, ToIntFunction<Distribution> part) {
        return dimensions.stream().mapToInt(part).toArray();
    }
}
