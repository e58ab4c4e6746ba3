package io.github.panampi.tests.model;

import io.github.panampi.mpi.Datatype;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Draws nested datatypes with gaps, negative strides, displaced origins and empty blocks. */
final class Layouts {
    private static final int DEEPEST = 3;
    /** The most bytes that a layout's items span for each byte of their elements. */
    private static final int SPARSEST = 12;

    private final SplittableRandom random;
    private final Element element;
    private final List<Datatype> made;
    private final boolean rising;
    private final Layout single;

    /**
     * Prepares for drawing.
     *
     * @param made gets each datatype that must be closed
     * @param rising whether the elements must rise from the origin on, as in a file's view
     * @param asStruct whether an element is a struct of its fields, which can only be laid over bytes
     */
    Layouts(SplittableRandom random, Element element, List<Datatype> made, boolean rising, boolean asStruct) {
        this.random = random;
        this.element = element;
        this.made = made;
        this.rising = rising;
        Layout plain = new Layout(Datatype.of(element.type), new long[1], 0, element.extent, false);
        if (asStruct) {
            Datatype struct = keep(Datatype.struct(element.fields.stream()
                    .map(field -> new Datatype.Member(field.offset(), 1, Datatype.of(field.value().type)))
                    .toArray(Datatype.Member[]::new)));
            plain = plain.within(keep(struct.resized(0, element.extent)), 0, element.extent);
        }
        single = plain;
    }

    /** Returns a layout of so many elements, of which so many items do not overlap. */
    Layout draw(int elements, int items) {
        for (int attempt = 0; attempt < 4; attempt++) {
            Layout layout = nest(elements, 1 + random.nextInt(DEEPEST));
            if (fits(layout.places(Math.max(items, rising ? 2 : 1)))) {
                return layout;
            }
        }
        return nest(elements, 0);
    }

    private boolean fits(long[] places) {
        if (!rising) {
            Arrays.sort(places);
        }
        for (int i = 1; i < places.length; i++) {
            if (places[i] < places[i - 1] + element.extent) {
                return false;
            }
        }
        long most = (long) SPARSEST * element.extent * (places.length + 20);
        return places.length == 0 || (places[0] >= (rising ? 0 : -most) && places[places.length - 1] < most);
    }

    /** Returns one of the numbers that divide a count. */
    static int divisor(SplittableRandom random, int count) {
        if (count == 0) {
            return 1 + random.nextInt(3);
        }
        int[] small = IntStream.rangeClosed(1, (int) Math.sqrt(count))
                .filter(i -> count % i == 0)
                .toArray();
        int divisor = small[random.nextInt(small.length)];
        return random.nextBoolean() ? divisor : count / divisor;
    }

    private Layout nest(int elements, int depth) {
        if (depth == 0) {
            return elements == 1
                    ? single
                    : join(single.type().contiguous(elements), List.of(new Layout.Block(0, elements, single)));
        }
        int each = divisor(random, elements);
        int count = elements / each;
        int kind = random.nextInt(9);
        if (kind == 0) {
            return struct(elements, depth);
        }
        Layout inner = nest(kind == 1 ? elements : each, depth - 1);
        return switch (kind) {
            case 1 -> resized(inner);
            case 2 -> join(keep(inner.type().dup()).contiguous(count), List.of(new Layout.Block(0, count, inner)));
            case 3, 4, 5 -> vector(inner, count);
            case 6, 7 -> indexed(inner, count);
            default ->
                inner.extent() <= 0
                        ? indexed(inner, count)
                        : random.nextBoolean() ? subarray(inner, count) : darray(inner, count);
        };
    }

    private Layout vector(Layout inner, int count) {
        int length = random.nextBoolean() ? 1 : divisor(random, count);
        int blocks = count / length;
        int stride = (length + random.nextInt(3)) * sign();
        boolean inBytes = random.nextBoolean();
        long bytes = stride * inner.extent()
                + (inBytes ? (long) Integer.signum(stride) * random.nextInt(2) * element.extent : 0);
        return join(
                inBytes
                        ? inner.type().hvector(blocks, length, bytes)
                        : inner.type().vector(blocks, length, stride),
                IntStream.range(0, blocks)
                        .mapToObj(i -> new Layout.Block(i * bytes, length, inner))
                        .toList());
    }

    private Layout indexed(Layout inner, int count) {
        boolean even = random.nextInt(3) == 0;
        int length = divisor(random, count);
        int[] lengths =
                even ? IntStream.range(0, count / length).map(_ -> length).toArray() : split(count);
        int[] places = new int[lengths.length];
        int next = rising ? random.nextInt(3) : random.nextInt(-count - 4, 5);
        for (int i : order(lengths.length)) {
            places[i] = lengths[i] == 0 ? random.nextInt(-9, 99) : next;
            next += lengths[i] + random.nextInt(2);
        }
        long[] bytes =
                Arrays.stream(places).mapToLong(place -> place * inner.extent()).toArray();
        Datatype old = inner.type();
        Datatype type = random.nextBoolean()
                ? (even ? old.indexed(length, places) : old.indexed(lengths, places))
                : (even ? old.hindexed(length, bytes) : old.hindexed(lengths, bytes));
        return join(
                type,
                IntStream.range(0, lengths.length)
                        .mapToObj(i -> new Layout.Block(bytes[i], lengths[i], inner))
                        .toList());
    }

    private Layout struct(int elements, int depth) {
        int[] sizes = split(elements);
        Layout.Block[] members = new Layout.Block[sizes.length];
        long next = (long) element.extent * (rising ? random.nextInt(2) : random.nextInt(-4, 4));
        for (int i : order(sizes.length)) {
            int count = sizes[i] == 0 ? random.nextInt(2) : divisor(random, sizes[i]);
            Layout member = nest(count == 0 ? 1 : sizes[i] / count, depth - 1);
            LongSummaryStatistics span = Arrays.stream(member.places(count)).summaryStatistics();
            members[i] = new Layout.Block(span.getCount() == 0 ? next : next - span.getMin(), count, member);
            next += (span.getCount() == 0 ? 0 : span.getMax() - span.getMin())
                    + (long) element.extent * random.nextInt(1, 3);
        }
        return join(
                Datatype.struct(Arrays.stream(members)
                        .map(member -> new Datatype.Member(
                                member.offset(), member.count(), member.of().type()))
                        .toArray(Datatype.Member[]::new)),
                List.of(members));
    }

    private Layout resized(Layout inner) {
        long lower = inner.lower() + (long) element.extent * random.nextInt(-2, 2);
        long extent = sign()
                * (random.nextInt(4) == 0
                        ? element.extent
                        : Math.abs(inner.extent()) + (long) element.extent * random.nextInt(3));
        return inner.within(keep(inner.type().resized(lower, extent)), lower, extent)
                .checked();
    }

    private Layout subarray(Layout inner, int count) {
        int width = divisor(random, count);
        int rows = count / width;
        int top = random.nextInt(2);
        int left = random.nextInt(3);
        int columns = left + width + random.nextInt(2);
        int height = top + rows + 1;
        Datatype type = random.nextBoolean()
                ? inner.type()
                        .subarray(
                                new int[] {height, columns},
                                new int[] {rows, width},
                                new int[] {top, left},
                                Datatype.Order.ROW_MAJOR)
                : inner.type()
                        .subarray(
                                new int[] {columns, height},
                                new int[] {width, rows},
                                new int[] {left, top},
                                Datatype.Order.COLUMN_MAJOR);
        return array(
                type,
                inner,
                IntStream.range(0, rows).map(row -> (top + row) * columns + left),
                width,
                height * columns);
    }

    private Layout darray(Layout inner, int count) {
        int length = divisor(random, count);
        int turns = count / length;
        int processes = 2 + random.nextInt(2);
        int rank = count == 0 ? 1 : random.nextInt(processes);
        int size = Math.max(1, count * processes);
        Datatype type =
                inner.type().darray(rank, Datatype.Order.ROW_MAJOR, new Datatype.Distribution(size, processes, length));
        return array(
                type, inner, IntStream.range(0, turns).map(turn -> (turn * processes + rank) * length), length, size);
    }

    private Layout array(Datatype type, Layout inner, IntStream starts, int length, int size) {
        return Layout.of(
                        keep(type),
                        starts.mapToObj(start -> new Layout.Block(start * inner.extent(), length, inner))
                                .toList())
                .within(type, 0, size * inner.extent())
                .checked();
    }

    /** Returns up to five lengths, some of them zero, that add up to a count. */
    private int[] split(int count) {
        int[] lengths = new int[1 + random.nextInt(5)];
        int left = count;
        for (int i = 1; i < lengths.length; i++) {
            lengths[i] = random.nextInt(4) == 0 ? 0 : random.nextInt(left + 1);
            left -= lengths[i];
        }
        lengths[0] = left;
        return lengths;
    }

    private int[] order(int count) {
        return rising || random.nextBoolean() ? IntStream.range(0, count).toArray() : shuffled(random, count);
    }

    static int[] shuffled(SplittableRandom random, int count) {
        List<Integer> order = new ArrayList<>(IntStream.range(0, count).boxed().toList());
        Collections.shuffle(order, random);
        return order.stream().mapToInt(Integer::intValue).toArray();
    }

    private int sign() {
        return !rising && random.nextInt(3) == 0 ? -1 : 1;
    }

    private Layout join(Datatype type, List<Layout.Block> blocks) {
        return Layout.of(keep(type), blocks).checked();
    }

    private Datatype keep(Datatype type) {
        made.add(type);
        return type;
    }
}
