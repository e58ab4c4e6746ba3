package io.github.panampi.lifecycle.memory;

import org.jspecify.annotations.Nullable;

/** Tells the tools what happens below the bindings. Without tools, the JIT removes every use of it. */
public abstract class Witness {
    private static @Nullable Witness installed;

    /** A span of panampi's own work. Where there are no tools, null stands in for it. */
    public interface Work extends AutoCloseable {
        @Override
        void close();
    }

    /** Why panampi ends what the program has left. */
    public enum CleanUp {
        RUNTIME,
        SCOPE,
        SWEEP
    }

    /** First used inside a call, by when the tools are fixed. */
    private static final class Fixed {
        static final @Nullable Witness ONE = installed;

        private Fixed() {}
    }

    protected Witness() {}

    /** Sets the witness, before any runtime opens. */
    public static void install(Witness witness) {
        installed = witness;
    }

    /** Tells whether there are tools. Ask it only once a runtime has opened. */
    public static boolean present() {
        return Fixed.ONE != null;
    }

    static void passed(Region<?> region, Stage.Use use, boolean copied) {
        if (Fixed.ONE != null) {
            Fixed.ONE.onPassed(region, use == Stage.Use.IN || use == Stage.Use.IN_OUT, use.copiesBack, copied);
        }
    }

    static void detached() {
        if (Fixed.ONE != null) {
            Fixed.ONE.onDetached();
        }
    }

    /** Notes that this thread has left its outermost call. */
    public static void callEnded() {
        if (Fixed.ONE != null) {
            Fixed.ONE.onCallEnded();
        }
    }

    static @Nullable Work copying(Region<?> region, long bytes) {
        if (Fixed.ONE == null || (bytes <= LaneMemory.SHORT_ARRAY && region instanceof SegmentRegion<?>)) {
            return null;
        }
        return Fixed.ONE.onCopying();
    }

    /** Begins the span of a clean-up. */
    public static @Nullable Work cleaningUp(CleanUp reason) {
        return Fixed.ONE == null ? null : Fixed.ONE.onCleaningUp(reason);
    }

    /** Takes note of a buffer for the next native call. */
    protected abstract void onPassed(Region<?> region, boolean read, boolean written, boolean copied);

    /** Takes note that the buffer last read is the program's again at once. */
    protected abstract void onDetached();

    /** Forgets the notes. */
    protected abstract void onCallEnded();

    /** Begins the span of a copy. */
    protected abstract @Nullable Work onCopying();

    /** Begins the span of a clean-up. */
    protected abstract @Nullable Work onCleaningUp(CleanUp reason);
}
