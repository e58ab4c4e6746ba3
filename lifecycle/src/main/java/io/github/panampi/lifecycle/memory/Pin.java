package io.github.panampi.lifecycle.memory;

import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a Java array at one address while native code uses it. Any thread may release a pin that another has taken, even one
 * that has ended, since the collectors count pins for each region of the heap.
 *
 * <p>Making the JVM's reference to an array costs more than pinning it, so those of recent arrays are kept.
 */
final class Pin extends WeakReference<Object> {
    private static final @Nullable Pin[] RECENT = new Pin[256];

    /** The arrays that share a region with other objects may pin a quarter of the heap's regions. Further ones are copied. */
    private static final long MOST_SHARING = Runtime.getRuntime().maxMemory() / 4 / Collector.CURRENT.regionBytes();

    private static long sharing;

    private final long reference;
    private final boolean sharesRegion;

    /** Keeps the array alive while it is pinned. */
    private @Nullable Object array;

    private long address;
    private int users;
    private boolean recent = true;

    private Pin(Object array, long bytes, long reference) {
        super(array);
        this.reference = reference;
        this.sharesRegion = bytes < Collector.CURRENT.regionBytes() / 2;
    }

    /** Pins an array of at least so many bytes, or returns null if it must be copied. */
    static @Nullable Pin take(Object array, long bytes) {
        if (Collector.CURRENT.obstacle() != null) {
            return null;
        }
        synchronized (RECENT) {
            long env = Jni.env();
            Pin pin = find(env, array, bytes);
            return pin != null && pin.join(env, array) ? pin : null;
        }
    }

    /** An array has two places among the recent ones, so that two which are used together do not push each other out. */
    private static @Nullable Pin find(long env, Object array, long bytes) {
        int slot = System.identityHashCode(array) & (RECENT.length - 2);
        Pin newer = RECENT[slot];
        Pin older = RECENT[slot + 1];
        if (newer != null && newer.refersTo(array)) {
            return newer;
        }
        if (older != null && older.refersTo(array)) {
            return older;
        }
        long reference = Jni.refer(env, array);
        if (reference == 0) {
            return null;
        }
        Pin pin = new Pin(array, bytes, reference);
        RECENT[slot] = pin;
        RECENT[slot + 1] = newer;
        if (older != null) {
            older.recent = false;
            older.forgetIfUnused(env);
        }
        return pin;
    }

    private boolean join(long env, Object pinned) {
        if (users == 0) {
            if (sharesRegion && sharing >= MOST_SHARING) {
                return false;
            }
            array = pinned;
            address = Jni.pin(env, reference);
            sharing += sharesRegion ? 1 : 0;
        }
        users++;
        return true;
    }

    /** Returns the address of the array's first element. */
    long address() {
        return address;
    }

    /** Ends one {@link #take}. */
    void release() {
        synchronized (RECENT) {
            if (--users == 0 && array != null) {
                long env = Jni.env();
                Jni.unpin(env, reference, address);
                array = null;
                sharing -= sharesRegion ? 1 : 0;
                forgetIfUnused(env);
            }
        }
    }

    private void forgetIfUnused(long env) {
        if (users == 0 && !recent) {
            Jni.forget(env, reference);
        }
    }
}
