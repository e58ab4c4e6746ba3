package io.github.panampi.lifecycle.memory;

import java.util.OptionalLong;
import java.util.zip.CRC32C;

/** The checksum of a buffer's values, by which a tool sees that it has changed. */
public final class Checksum {
    private static final long PIECE_BYTES = 256 << 10;

    private Checksum() {}

    /** Returns the checksum, or nothing if this thread may not read the buffer. */
    public static OptionalLong of(Region<?> region) {
        try {
            region.checkAccess();
            CRC32C sum = new CRC32C();
            add(region, sum);
            return OptionalLong.of(sum.getValue());
        } catch (IllegalStateException | WrongThreadException | UnsupportedOperationException unreadable) {
            return OptionalLong.empty();
        }
    }

    private static void add(Region<?> region, CRC32C sum) {
        if (region instanceof JoinedRegion joined) {
            joined.parts.forEach(part -> add(part, sum));
        } else if (region instanceof PiecesRegion<?> divided) {
            divided.pieces.forEach(piece -> add(piece, sum));
        } else if (region.dataSize() > 0) {
            long items = Math.max(1, PIECE_BYTES / region.itemSize());
            for (long at = 0; at < region.count(); at += items) {
                long count = Math.min(items, region.count() - at);
                addPiece(count == region.count() ? region : Region.of(region.slice(at, count)), sum);
            }
        }
    }

    private static void addPiece(Region<?> piece, CRC32C sum) {
        long bytes = piece.dataSize();
        Block block = Pool.take(bytes);
        try {
            // A record that is missing leaves its place as it was.
            Mem.ALL.asSlice(block.address, bytes).fill((byte) 0);
            piece.copyTo(block.address, bytes);
            for (long at = 0; at < bytes; at += PIECE_BYTES) {
                sum.update(Mem.ALL
                        .asSlice(block.address + at, Math.min(PIECE_BYTES, bytes - at))
                        .asByteBuffer());
            }
        } finally {
            Pool.give(block);
        }
    }
}
