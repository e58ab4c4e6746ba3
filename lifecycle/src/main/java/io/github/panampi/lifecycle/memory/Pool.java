package io.github.panampi.lifecycle.memory;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;

/** The process's idle staging memory, in sizes that are powers of two, and bounded. */
public final class Pool {
    private static final long SMALLEST = 256;
    /** A larger block is freed after use, so that one huge message leaves nothing behind. */
    private static final long LARGEST = 32L << 20;

    private static final long CAPACITY = 64L << 20;

    private static final List<ArrayDeque<Block>> IDLE = new ArrayList<>();
    private static long idleBytes;

    static {
        while (IDLE.size() <= sizeClass(LARGEST)) {
            IDLE.add(new ArrayDeque<>());
        }
    }

    private Pool() {}

    static Block take(long bytes) {
        if (bytes > LARGEST) {
            return Block.ofHugePages(bytes);
        }
        int sizeClass = sizeClass(Math.max(bytes, SMALLEST));
        synchronized (IDLE) {
            Block block = IDLE.get(sizeClass).pollFirst();
            if (block != null) {
                idleBytes -= block.size;
                return block;
            }
        }
        return new Block(1L << sizeClass);
    }

    static void give(Block block) {
        if (block.size > LARGEST) {
            block.free();
            return;
        }
        synchronized (IDLE) {
            // Sizes that the program used earlier must not keep out the size that it uses now.
            trimTo(CAPACITY - block.size);
            IDLE.get(sizeClass(block.size)).addFirst(block);
            idleBytes += block.size;
        }
    }

    /** Frees all idle memory. */
    public static void drain() {
        synchronized (IDLE) {
            trimTo(0);
        }
    }

    private static void trimTo(long limit) {
        for (int sizeClass = IDLE.size() - 1; idleBytes > limit; ) {
            Block block = IDLE.get(sizeClass).pollLast();
            if (block == null) {
                sizeClass--;
            } else {
                idleBytes -= block.size;
                block.free();
            }
        }
    }

    private static int sizeClass(long bytes) {
        return Long.SIZE - Long.numberOfLeadingZeros(bytes - 1);
    }
}
