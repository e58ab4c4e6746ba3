package mpi;

import java.util.Arrays;

/**
 * Where the elements of one item lie in an array, as runs of neighbours. It is kept in Java and not in the library,
 * because it must also lie over arrays of objects, and exist before {@code Init}.
 *
 * @param runs the start and the length of each run, in the order of the message
 * @param first the lowest index that holds data
 * @param end the index after the highest that holds data
 * @param lbMarked whether {@link MPI#LB} set the lower bound, which then holds in every type made of this one
 */
@SuppressWarnings("ArrayRecordComponent") // It never leaves the package, and is never compared.
record TypeMap(
        Base base, int[] runs, int size, int first, int end, int lb, int ub, boolean lbMarked, boolean ubMarked) {
    private static final int MOST_RUNS = 1 << 26;

    static TypeMap element(Base base) {
        return new TypeMap(base, new int[] {0, 1}, 1, 0, 1, 0, 1, false, false);
    }

    static TypeMap nothing(boolean lbMarked, boolean ubMarked) {
        return new TypeMap(Base.NULL, new int[0], 0, 0, 0, 0, 0, lbMarked, ubMarked);
    }

    int extent() {
        return ub - lb;
    }

    /** Tells whether any number of items is one run. */
    boolean dense() {
        return runs.length == 2 && size == extent();
    }

    /** Lays blocks of items together. */
    static final class Builder {
        private Base base;
        private int[] runs = new int[8];
        private int used;
        private long size;
        private final Span data = new Span();
        private final Span bounds = new Span();
        private final Span lowerMarks = new Span();
        private final Span upperMarks = new Span();

        /** Begins a datatype that lies over a kind of array even if it gets no block. */
        Builder(Base base) {
            this.base = base;
        }

        /** Adds items that follow each other from a displacement in elements. */
        Builder add(TypeMap item, int count, long displacement) {
            if (count < 0) {
                throw Errors.refuse("A datatype cannot have a block of " + count + " items");
            }
            if (item.base != Base.NULL) {
                if (base != Base.NULL && base != item.base) {
                    throw Errors.refuse(
                            "A datatype lies over one array, so it cannot mix " + base + " and " + item.base);
                }
                base = item.base;
            }
            if (count > 0) {
                long last = displacement + (count - 1L) * item.extent();
                include(item, displacement);
                include(item, last);
                size += (long) count * item.size;
                if (size > Integer.MAX_VALUE || data.length() > Integer.MAX_VALUE) {
                    throw tooLarge();
                }
                addRuns(item, count, displacement);
            }
            return this;
        }

        private void include(TypeMap item, long at) {
            if (item.size > 0) {
                data.cover(at + item.first, at + item.end);
            }
            if (item.size > 0 || item.lbMarked || item.ubMarked) {
                bounds.cover(at + item.lb, at + item.ub);
            }
            if (item.lbMarked) {
                lowerMarks.cover(at + item.lb, at + item.lb);
            }
            if (item.ubMarked) {
                upperMarks.cover(at + item.ub, at + item.ub);
            }
        }

        private void addRuns(TypeMap item, int count, long displacement) {
            if (item.dense()) {
                addRun(displacement + item.first, count * item.size);
                return;
            }
            for (int i = 0; i < count && item.size > 0; i++) {
                for (int run = 0; run < item.runs.length; run += 2) {
                    addRun(displacement + (long) i * item.extent() + item.runs[run], item.runs[run + 1]);
                }
            }
        }

        private void addRun(long start, int length) {
            if (used > 0 && (long) runs[used - 2] + runs[used - 1] == start) {
                runs[used - 1] += length;
                return;
            }
            if (used == 2 * MOST_RUNS) {
                throw Errors.refuse("A datatype cannot have more than " + MOST_RUNS + " separate runs of elements");
            }
            runs = used < runs.length ? runs : Arrays.copyOf(runs, 2 * used);
            runs[used++] = index(start);
            runs[used++] = length;
        }

        TypeMap build() {
            long lb = lowerMarks.any ? lowerMarks.low : bounds.low;
            long ub = upperMarks.any ? upperMarks.high : bounds.high;
            index(ub - lb);
            return new TypeMap(
                    base,
                    Arrays.copyOf(runs, used),
                    (int) size,
                    index(data.low),
                    index(data.high),
                    index(lb),
                    index(ub),
                    lowerMarks.any,
                    upperMarks.any);
        }

        private static int index(long value) {
            if (value != (int) value) {
                throw tooLarge();
            }
            return (int) value;
        }

        private static MPIException tooLarge() {
            return Errors.refuse("The datatype is larger than any array");
        }
    }

    private static final class Span {
        boolean any;
        long low;
        long high;

        void cover(long from, long to) {
            low = any ? Math.min(low, from) : from;
            high = any ? Math.max(high, to) : to;
            any = true;
        }

        long length() {
            return high - low;
        }
    }
}
