package io.github.panampi.tool;

import io.github.panampi.memory.Type;
import java.util.ArrayList;
import java.util.List;

/**
 * The datatype of a transfer, as the primitives that travel. It is the program's type, whatever panampi gives the library
 * in its place. A C type counts as the Java primitive of its size and kind. It may be kept.
 *
 * @param name the name of the primitive or the record, or a list of the primitives
 * @param runs one item, which the data repeats
 */
public record TypeSignature(String name, List<Run> runs) {
    /** Data of which nothing is known, such as packed or encoded data. It matches any other. */
    public static final TypeSignature BYTES = new TypeSignature("byte", List.of(new Run(Type.BYTE, 1)));

    /** Two signatures that agree for so many runs are taken to agree for good. */
    private static final int MOST_STEPS = 1024;

    /**
     * Adjacent values of one type.
     *
     * @param primitive one of the eight primitive types
     * @param count how many there are, at least one
     */
    public record Run(Type<?> primitive, long count) {}

    /** Joins adjacent runs of one type, and makes a single run that of one value. No runs stand for bytes. */
    public TypeSignature {
        List<Run> joined = new ArrayList<>();
        for (Run run : runs) {
            boolean same = !joined.isEmpty() && joined.getLast().primitive.equals(run.primitive);
            joined.add(same ? new Run(run.primitive, joined.removeLast().count + run.count) : run);
        }
        runs = joined.size() > 1
                ? List.copyOf(joined)
                : List.of(new Run(joined.isEmpty() ? Type.BYTE : joined.getFirst().primitive, 1));
    }

    /** Tells whether so many bytes of this type may be received as another. A byte matches any value. */
    public boolean matches(TypeSignature other, long bytes) {
        int mine = 0;
        int theirs = 0;
        long myEnd = length(0, bytes);
        long theirEnd = other.length(0, bytes);
        for (int step = 0; step < MOST_STEPS && bytes > 0; step++) {
            Type<?> one = runs.get(mine).primitive;
            Type<?> two = other.runs.get(theirs).primitive;
            if (!one.equals(two) && !one.equals(Type.BYTE) && !two.equals(Type.BYTE)) {
                return false;
            }
            long done = Math.min(myEnd, theirEnd);
            if (done >= bytes) {
                break;
            }
            if (myEnd == done) {
                mine = (mine + 1) % runs.size();
                myEnd += length(mine, bytes);
            }
            if (theirEnd == done) {
                theirs = (theirs + 1) % other.runs.size();
                theirEnd += other.length(theirs, bytes);
            }
        }
        return true;
    }

    private long length(int run, long all) {
        return runs.size() == 1
                ? all
                : runs.get(run).count * runs.get(run).primitive.dataSize();
    }

    /** Returns the bytes of one item. */
    public long itemBytes() {
        long bytes = 0;
        for (Run run : runs) {
            bytes += run.count * run.primitive.dataSize();
        }
        return bytes;
    }

    @Override
    public String toString() {
        return name;
    }
}
