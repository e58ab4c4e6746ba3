package mpi;

import java.util.List;

/**
 * The basic elements of a datatype, in the order in which they travel.
 *
 * @param bytes the size of them all
 * @param elements how many there are
 * @param runs what they are made of, which is nothing for a single element
 */
record Signature(long bytes, long elements, List<Run> runs) {
    record Run(long count, Signature of) {}

    static Signature basic(long bytes) {
        return new Signature(bytes, 1, List.of());
    }

    static Signature of(List<Run> runs) {
        long bytes = 0;
        long elements = 0;
        for (Run run : runs) {
            bytes += run.count * run.of.bytes;
            elements += run.count * run.of.elements;
        }
        return new Signature(bytes, elements, runs);
    }

    /** Returns the number of elements in a message of such items, or -1 if it ends inside one. */
    long elementsIn(long length) {
        if (bytes == 0) {
            return length == 0 ? 0 : -1;
        }
        long found = length / bytes * elements;
        long left = length % bytes;
        for (Run run : runs) {
            long taken = Math.min(left, run.count * run.of.bytes);
            long within = run.of.elementsIn(taken);
            if (within < 0) {
                return -1;
            }
            found += within;
            left -= taken;
        }
        return left == 0 ? found : -1;
    }

    /** Returns the length of a message of so many elements. */
    long bytesOf(long count) {
        if (elements == 0) {
            return 0;
        }
        long length = count / elements * bytes;
        long left = count % elements;
        for (Run run : runs) {
            long taken = Math.min(left, run.count * run.of.elements);
            length += run.of.bytesOf(taken);
            left -= taken;
        }
        return length;
    }
}
