package io.github.panampi.lifecycle.memory;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The memory of one scope. Java's access ends when the scope closes; the bytes are freed when, besides, the last native
 * operation has let go of them.
 */
public final class ScopeMemory {
    private static final Map<MemorySegment.Scope, ScopeMemory> OPEN = new ConcurrentHashMap<>();

    /** From this size on, an allocation asks for huge pages, as the heap of a rank does. */
    private static final long HUGE_PAGES_FROM = 256L << 20;

    private static final AtomicLong OPENED = new AtomicLong();

    /** Tells this scope from all others, and is never zero. */
    final long number = OPENED.incrementAndGet();

    private final Arena arena = Arena.ofShared();
    private final List<Block> blocks = new ArrayList<>();
    /** One for the open scope, and one for each operation in flight. */
    private final AtomicInteger holds = new AtomicInteger(1);

    private volatile boolean lending = true;

    private ScopeMemory() {}

    /** Opens the memory of a new scope. */
    public static ScopeMemory open() {
        ScopeMemory memory = new ScopeMemory();
        OPEN.put(memory.scope(), memory);
        return memory;
    }

    /** Returns the open scope that a segment belongs to. */
    static @Nullable ScopeMemory of(MemorySegment segment) {
        return OPEN.get(segment.scope());
    }

    /** Returns the lifetime of the segments. */
    public MemorySegment.Scope scope() {
        return arena.scope();
    }

    /** Allocates as {@link Arena#allocate(long, long)} does. */
    public synchronized MemorySegment allocate(long byteSize, long byteAlignment) {
        if (byteSize < 0 || byteAlignment <= 0 || Long.bitCount(byteAlignment) != 1) {
            throw new IllegalArgumentException("Cannot allocate " + byteSize + " bytes aligned to " + byteAlignment);
        }
        if (!scope().isAlive()) {
            throw closed();
        }
        boolean huge = byteSize >= HUGE_PAGES_FROM && byteAlignment <= Block.HUGE_PAGE;
        Block block = huge ? Block.ofHugePages(byteSize) : new Block(byteSize, byteAlignment);
        blocks.add(block);
        return block.segment.reinterpret(arena, null);
    }

    /** Tells whether an operation in flight uses this memory. */
    public boolean inFlight() {
        return holds.get() > 1;
    }

    /** Tells a {@link Borrower} whether it may use this memory. */
    boolean lends() {
        return lending;
    }

    void holdOpen() {
        if (!scope().isAlive()) {
            throw new IllegalStateException("The scope of this buffer is closed");
        }
        hold();
    }

    void hold() {
        int seen;
        do {
            seen = holds.get();
            if (seen == 0) {
                throw closed();
            }
        } while (!holds.compareAndSet(seen, seen + 1));
    }

    void letGo() {
        if (holds.decrementAndGet() == 0) {
            for (Block block : blocks) {
                block.free();
            }
            blocks.clear();
        }
    }

    /** Ends Java's access. The memory stays open if this throws. */
    public synchronized void close() {
        if (!scope().isAlive()) {
            return;
        }
        lending = false;
        if (Borrower.anyUses(this) || !closeArena()) {
            lending = true;
            throw new IllegalStateException(
                    "The scope cannot close while another thread is inside a call on its memory");
        }
        OPEN.remove(scope());
        letGo();
    }

    private boolean closeArena() {
        try {
            arena.close();
            return true;
        } catch (IllegalStateException heldByTheLinker) {
            return false;
        }
    }

    private static IllegalStateException closed() {
        return new IllegalStateException("The scope is closed");
    }
}
