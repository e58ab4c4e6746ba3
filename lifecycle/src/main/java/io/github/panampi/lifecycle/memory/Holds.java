package io.github.panampi.lifecycle.memory;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Keeps scopes' memory for any number of operations that end together, or for a window. Each scope is held once, so
 * nothing is allocated for an operation. Not safe for threads.
 */
public final class Holds {
    private final List<ScopeMemory> held = new ArrayList<>();
    /** The lifetimes of memory that the program vouches for, which the garbage collector may otherwise end. */
    private final Set<MemorySegment.Scope> reachable = Collections.newSetFromMap(new IdentityHashMap<>(2));

    /** Makes an empty set of holds. */
    public Holds() {}

    /**
     * Returns a region's memory, which stays until {@link #release}, or null if it cannot be kept.
     *
     * @param written whether native code writes it
     * @param kept the lifetime of other memory that the caller keeps as long
     */
    public @Nullable MemorySegment hold(Region<?> region, boolean written, MemorySegment.Scope kept) {
        MemorySegment direct = region.direct;
        if (direct == null && region.device != null) {
            DeviceRegion.admit(region);
            direct = region.device;
            reachable.add(direct.scope());
        } else if (direct == null || !(region.lasting || direct.scope().equals(kept))) {
            return null;
        }
        region.checkAccess();
        if (written) {
            region.checkWritable();
        }
        ScopeMemory owner = region.owner;
        if (owner != null && !held.contains(owner)) {
            owner.hold();
            held.add(owner);
        }
        if (region.vouchedFor) {
            reachable.add(direct.scope());
        }
        return direct;
    }

    /** Lets all memory go. */
    public void release() {
        if (!reachable.isEmpty()) {
            reachable.clear();
        }
        while (!held.isEmpty()) {
            held.removeLast().letGo();
        }
    }
}
