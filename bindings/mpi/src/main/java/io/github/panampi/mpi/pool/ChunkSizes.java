package io.github.panampi.mpi.pool;

/** How many items go into one task of a map, and how many such chunks may be under way. It learns from those that are done. */
final class ChunkSizes {
    /** Long against the 2 ms for which a rank may sleep, and short for a person who waits. */
    private static final long CHUNK_NANOS = 50_000_000;

    private static final int MOST_ITEMS = 2048;
    private static final long CHUNK_BYTES = 256 << 10;
    private static final long WINDOW_BYTES = 4 << 20;
    private static final int FEWEST_FOR_A_WORKER = 2;
    private static final int MOST_FOR_A_WORKER = 16;

    private final int workers;
    private final boolean fixed;
    private int size;
    private int window;

    private ChunkSizes(int workers, int size, boolean fixed) {
        this.workers = workers;
        this.size = size;
        this.fixed = fixed;
        window = FEWEST_FOR_A_WORKER * workers;
    }

    static ChunkSizes learning(int workers) {
        return new ChunkSizes(workers, 1, false);
    }

    static ChunkSizes fixed(int workers, int size) {
        if (size < 1) {
            throw new IllegalArgumentException("A chunk needs at least one item, not " + size);
        }
        return new ChunkSizes(workers, size, true);
    }

    /** Takes the number of items that are left, or -1. The last chunks are smaller, so that the workers end together. */
    int next(long left) {
        return fixed || left < 0 ? size : Math.clamp(left / (4L * workers), 1, size);
    }

    int window() {
        return window;
    }

    /** Notes a chunk's time on its worker, and the bytes of its items and results. */
    void learn(int items, long nanos, long bytes) {
        window = Math.clamp(
                WINDOW_BYTES / Math.max(1, bytes), FEWEST_FOR_A_WORKER * workers, MOST_FOR_A_WORKER * workers);
        if (!fixed) {
            long fitting = Math.min(items * CHUNK_NANOS / Math.max(1, nanos), items * CHUNK_BYTES / Math.max(1, bytes));
            // A few quick items say little about the next thousand.
            size = Math.clamp(fitting, 1, Math.min(4 * items, MOST_ITEMS));
        }
    }
}
