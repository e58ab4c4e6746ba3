package io.github.panampi.lifecycle.memory;

import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** One buffer's part in an operation: its staging copy, the pin on its array, or the hold on its scope. Reused from one to the next. */
final class Stage {
    /** What the library does with a copy. */
    enum Use {
        NONE(false, false),
        IN(true, false),
        OUT(false, true),
        IN_OUT(true, true),
        /** It only writes, but does not tell where. So the copy starts with the buffer's data, which may lack records. */
        REFILL(true, true);

        final boolean copiesIn;
        final boolean copiesBack;

        Use(boolean copiesIn, boolean copiesBack) {
            this.copiesIn = copiesIn;
            this.copiesBack = copiesBack;
        }
    }

    @Nullable
    Region<?> region;

    @Nullable
    ScopeMemory held;

    @Nullable
    Conversion conversion;

    Use use = Use.NONE;
    private @Nullable Block block;
    private boolean inZone;
    private @Nullable Pin pin;
    private long pinnedBytes;

    /** Returns the values of an array in place, or null if they must be copied. */
    @Nullable
    MemorySegment pin(ArraySlice values) {
        Pin taken = values.pin();
        if (taken == null) {
            return null;
        }
        pin = taken;
        MemorySegment memory = values.memory(taken);
        pinnedBytes = memory.byteSize();
        return memory;
    }

    /** Returns staging memory, which is the last operation's if that is large enough. */
    Block reserve(long bytes) {
        Block kept = block;
        if (kept != null && kept.size >= bytes) {
            return kept;
        }
        keepAtMost(0);
        block = Pool.take(bytes);
        return block;
    }

    /** Takes one of the {@link Zones} for the next {@link #reserve}, and tells whether there was one. */
    boolean reserveZone(long bytes) {
        Block zone = Zones.take(bytes);
        if (zone != null) {
            keepAtMost(0);
            block = zone;
            inZone = true;
        }
        return inZone;
    }

    void copyIn() {
        if (held != null && !held.scope().isAlive()) {
            throw new IllegalStateException("The scope of this operation's buffer is closed");
        }
        if (use.copiesIn && region != null && block != null) {
            try (var _ = Witness.copying(region, region.dataSize())) {
                if (use == Use.REFILL) {
                    region.prepareRefill(block.address);
                } else {
                    region.copyWholeTo(block.address);
                }
                if (conversion != null) {
                    conversion.toNative(block.address, region.dataSize());
                }
            }
        }
    }

    void copyBack(long bytes) {
        if (use.copiesBack && region != null && block != null) {
            long filled = Math.min(bytes, region.dataSize());
            try (var _ = Witness.copying(region, filled)) {
                if (conversion != null) {
                    conversion.fromNative(block.address, filled);
                }
                region.copyFrom(block.address, filled);
            }
        }
    }

    void clear(long keepBytes) {
        region = null;
        conversion = null;
        use = Use.NONE;
        if (held != null) {
            held.letGo();
            held = null;
        }
        if (pin != null) {
            pin.release();
            pin = null;
        }
        keepAtMost(keepBytes);
    }

    long size() {
        return (pin == null ? 0 : pinnedBytes) + (block == null ? 0 : block.size);
    }

    private void keepAtMost(long bytes) {
        if (block != null && inZone) {
            Zones.give(block);
            block = null;
            inZone = false;
        } else if (block != null && block.size > bytes) {
            Pool.give(block);
            block = null;
        }
    }
}
