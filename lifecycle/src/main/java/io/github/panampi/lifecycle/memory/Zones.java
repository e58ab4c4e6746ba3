package io.github.panampi.lifecycle.memory;

import io.github.panampi.lifecycle.os.OperatingSystem;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/**
 * Staging memory for a library that may write past the end of a buffer. Each block is followed by addresses that nothing else
 * uses, and that take no memory until they are written.
 */
public final class Zones {
    /** How far the library may write from the start of a block. */
    public static final long REACH = 1L << 30;

    /** Enough for the faces of a grid, beside the two that short receives keep. Batch systems may limit a job's addresses too. */
    private static final int MOST = 8;

    /** An idle zone keeps at most so much memory. */
    private static final long KEPT = 4 << 20;

    /** Stands just past a block until the library overruns it. */
    private static final long FENCE = 0x5CA1AB1E_0DDBA115L;

    private static final ArrayDeque<Long> IDLE = new ArrayDeque<>();
    private static int reserved;

    private Zones() {}

    /** Returns a block in a zone, or null if there is none. */
    static @Nullable Block take(long bytes) {
        long address = bytes > REACH ? 0 : takeAddress();
        if (address == 0) {
            return null;
        }
        if (bytes > KEPT) {
            OperatingSystem.current().preferHugePages(address, bytes);
        }
        Mem.putLong(address + bytes, FENCE);
        return Block.at(address, bytes);
    }

    /** Returns the address of a block that keeps its zone for good, or 0 if there is none. */
    public static long takeForGood(long bytes) {
        Block block = take(bytes);
        return block == null ? 0 : block.address;
    }

    /** Gives back the memory that an overrun of such a block has filled. The block's own contents may go too. */
    public static void tidy(long address, long bytes) {
        if (Mem.getLong(address + bytes) != FENCE) {
            OperatingSystem.current().discardPages(address, REACH + Long.BYTES);
            Mem.putLong(address + bytes, FENCE);
        }
    }

    private static synchronized long takeAddress() {
        if (!IDLE.isEmpty()) {
            return IDLE.pop();
        }
        if (reserved == MOST) {
            return 0;
        }
        reserved++;
        return OperatingSystem.current().reserveAddresses(REACH + Long.BYTES);
    }

    static void give(Block block) {
        if (block.size > KEPT || Mem.getLong(block.address + block.size) != FENCE) {
            OperatingSystem.current().discardPages(block.address, REACH + Long.BYTES);
        }
        synchronized (Zones.class) {
            IDLE.push(block.address);
        }
    }
}
