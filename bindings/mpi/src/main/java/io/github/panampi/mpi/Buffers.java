package io.github.panampi.mpi;

import static io.github.panampi.mpi.Native.refuse;

import io.github.panampi.lifecycle.memory.Region;
import io.github.panampi.memory.Buf;
import org.jspecify.annotations.Nullable;

/** Checks that the buffers of one call fit each other. */
final class Buffers {
    private Buffers() {}

    static void checkApart(Region<?> send, Region<?> receive) {
        if (send.overlaps(receive)) {
            throw refuse("The send and receive buffers overlap: use separate memory, or the call's InPlace form");
        }
    }

    /** Checks that {@code whole} holds exactly so many copies of {@code piece}, in memory of its own. */
    static void checkPieces(Region<?> piece, Region<?> whole, int pieces) {
        if (!piece.type().equals(whole.type())) {
            throw refuse("The buffers differ in type: " + piece + " and " + whole);
        }
        if (whole.count() != piece.count() * pieces) {
            String each = pieces == 1 ? "" : " for each of " + pieces + " ranks";
            throw refuse("The buffer " + whole + " must have " + piece.count() * pieces + " elements, to match " + piece
                    + each);
        }
        checkApart(piece, whole);
    }

    /** Returns the number of elements in each of a buffer's equal pieces. */
    static long pieceCount(Region<?> whole, int pieces) {
        if (whole.count() % pieces != 0) {
            throw refuse("The buffer " + whole + " does not divide evenly among " + pieces + " ranks");
        }
        return whole.count() / pieces;
    }

    /** Returns a buffer that only the root needs. */
    static Region<?> atRoot(@Nullable Buf<?> buf) {
        if (buf == null) {
            throw refuse("The root's buffer is null; only the other ranks may omit theirs");
        }
        return Region.of(buf);
    }
}
