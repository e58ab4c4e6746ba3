package io.github.panampi.mpi.internal.core;

import static io.github.panampi.mpi.internal.core.Native.refuse;

import io.github.panampi.lifecycle.memory.Frame;
import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.lifecycle.memory.Overlaps;
import io.github.panampi.lifecycle.memory.Region;
import io.github.panampi.mpi.Feature;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks that the buffers of one call fit each other, and the library. */
public final class Buffers {
    private Buffers() {}

    public static void checkApart(Region<?> send, Region<?> receive) {
        if (send.overlaps(receive)) {
            throw overlap();
        }
    }

    /** Checks that each piece to receive has memory of its own. */
    public static void checkApart(List<? extends Region<?>> send, List<? extends Region<?>> receive) {
        Overlaps.Pair pair = Overlaps.find(receive, send);
        if (pair != null) {
            throw pair.otherIsWritten()
                    ? refuse("The pieces to receive overlap: those at " + pair.other() + " and " + pair.written())
                    : overlap();
        }
    }

    private static IllegalArgumentException overlap() {
        return refuse("The send and receive buffers overlap: use separate memory, or the call's InPlace form");
    }

    /** Checks that {@code whole} holds exactly so many copies of {@code piece}, in memory of its own. */
    public static void checkPieces(Region<?> piece, Region<?> whole, int pieces) {
        checkSizes(piece, whole, pieces);
        checkApart(piece, whole);
    }

    /** Checks that {@code whole} holds exactly so many copies of {@code piece}. */
    public static void checkSizes(Region<?> piece, Region<?> whole, int pieces) {
        // A datatype may lie over raw bytes, so only plain buffers show what they hold.
        if (!piece.type().equals(whole.type()) && piece.item() == null && whole.item() == null) {
            throw refuse("The buffers differ in type: " + piece + " and " + whole);
        }
        if (whole.dataSize() != piece.dataSize() * pieces) {
            String each = pieces == 1 ? "" : " for each of " + pieces + " ranks";
            throw refuse("The buffer " + whole + " must have "
                    + piece.dataSize() * pieces / whole.type().dataSize() + " elements, to match " + piece + each);
        }
    }

    public static void checkOneEach(int pieces, int peers) {
        if (pieces != peers) {
            throw refuse("There must be one piece for each of " + peers + " ranks, but there are " + pieces);
        }
    }

    /** Returns the number of elements in each of a buffer's equal pieces. */
    public static long pieceCount(Region<?> whole, int pieces) {
        if (pieces == 0 ? whole.count() != 0 : whole.count() % pieces != 0) {
            throw refuse("The buffer " + whole + " does not divide evenly among " + pieces + " ranks");
        }
        return pieces == 0 ? 0 : whole.count() / pieces;
    }

    /** Returns an argument that only the root needs. */
    public static <T> T atRoot(@Nullable T buffer) {
        if (buffer == null) {
            throw refuse("The root's buffer is null; only the other ranks may omit theirs");
        }
        return buffer;
    }

    /** Tells whether a count needs the {@code _c} functions, and throws if it does and the library has none. */
    public static boolean checkCount(long count) {
        if (count <= Integer.MAX_VALUE) {
            return false;
        }
        Features.require(Feature.LARGE_COUNTS);
        return true;
    }

    /** Returns the address of room for an array of ints, or of longs if they are large. */
    public static long numbers(Frame frame, int length, boolean large) {
        return frame.alloc((long) length * (large ? Long.BYTES : Integer.BYTES));
    }

    /** Stores one of the {@link #numbers}. */
    public static void put(long array, int index, long value, boolean large) {
        if (large) {
            Mem.putLong(array + (long) index * Long.BYTES, value);
        } else {
            Mem.putInt(array + (long) index * Integer.BYTES, (int) value);
        }
    }
}
