package io.github.panampi.lifecycle.tools;

import io.github.panampi.lifecycle.memory.Checksum;
import io.github.panampi.lifecycle.memory.Region;
import io.github.panampi.lifecycle.memory.Witness;
import io.github.panampi.memory.Type;
import io.github.panampi.tool.BufferInfo;
import io.github.panampi.tool.Operator;
import io.github.panampi.tool.Span;
import io.github.panampi.tool.TypeSignature;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * What the program gave to the typed call that a thread is in. The library's arguments do not tell: records go as bytes,
 * and the operands of a minimum as integers.
 */
public final class Notes {
    private final Side outgoing = new Side();
    private final Side incoming = new Side();
    private boolean any;
    private boolean detached;
    private @Nullable Reduction reduction;

    /**
     * A reduction that the library does not get as the program gave it.
     *
     * @param count its elements, or -1 if they vary
     */
    public record Reduction(Operator operator, Type<?> type, long count) {}

    /** A short buffer stays referenced after its call, since storing it again would cost the collector's write barrier. */
    @SuppressWarnings("ReferenceEquality")
    private static final class Side {
        private static final long SHORT = 4096;

        private @Nullable Region<?> last;
        private boolean given;
        boolean copied;
        private @Nullable Type<?> lastType;
        private int lastTypeDigest;

        void note(Region<?> region, boolean isCopy) {
            if (last != region) {
                last = region;
            }
            given = true;
            copied = isCopy;
        }

        @Nullable
        Region<?> region() {
            return given ? last : null;
        }

        int typeDigest() {
            Region<?> region = given ? last : null;
            if (region == null) {
                return 0;
            }
            if (region.item() != null) {
                return System.identityHashCode(Signatures.of(region));
            }
            if (region.type() != lastType) {
                lastType = region.type();
                lastTypeDigest = System.identityHashCode(Signatures.of(region));
            }
            return lastTypeDigest;
        }

        void clear() {
            if (given && last != null && last.dataSize() > SHORT) {
                last = null;
            }
            given = false;
        }
    }

    private record Passed(Region<?> region, boolean copied) implements BufferInfo {
        @Override
        public boolean overlaps(BufferInfo other) {
            return other instanceof Passed that
                    && region.dataSize() > 0
                    && that.region.dataSize() > 0
                    && region.overlaps(that.region);
        }

        @Override
        public OptionalLong checksum() {
            return Checksum.of(region);
        }

        @Override
        public String toString() {
            return region.toString();
        }
    }

    /** Takes the notes, and begins the spans, that come from below the bindings. */
    static final class Taker extends Witness {
        @Override
        protected void onPassed(Region<?> region, boolean read, boolean written, boolean copied) {
            Notes notes = ToolThread.current().notes();
            notes.any = true;
            if (read) {
                notes.outgoing.note(region, copied);
                notes.detached = false;
            }
            if (written) {
                notes.incoming.note(region, copied);
            }
        }

        @Override
        protected void onDetached() {
            ToolThread.current().notes().detached = true;
        }

        @Override
        protected void onCallEnded() {
            ToolThread.current().notes().clear();
        }

        @Override
        protected @Nullable Work onCopying() {
            return OwnWork.begin(Span.Kind.COPYING, "copying");
        }

        @Override
        protected @Nullable Work onCleaningUp(CleanUp reason) {
            return OwnWork.begin(
                    Span.Kind.CLEAN_UP,
                    switch (reason) {
                        case RUNTIME -> Span.CLOSING_RUNTIME;
                        case SCOPE -> Span.CLOSING_SCOPE;
                        case SWEEP -> Span.SWEEPING;
                    });
        }
    }

    Notes() {}

    /** Notes the reduction that this thread is about to make. Call it only if there are tools. */
    public static void reducing(Operator operator, Type<?> type, long count) {
        Notes notes = ToolThread.current().notes();
        notes.any = true;
        notes.reduction = new Reduction(operator, type, count);
    }

    private void clear() {
        if (any) {
            any = false;
            detached = false;
            reduction = null;
            outgoing.clear();
            incoming.clear();
        }
    }

    /** Returns the reduction, if one was noted. */
    public @Nullable Reduction reduction() {
        return reduction;
    }

    /** Tells whether the data to send is a copy that the program need not wait for. */
    public boolean detached() {
        return detached;
    }

    /** Returns the type of the program's data in one direction, or null if only the library's arguments can tell. */
    public @Nullable TypeSignature signature(boolean out) {
        if (reduction != null) {
            return Signatures.of(reduction.type);
        }
        Region<?> region = (out ? outgoing : incoming).region();
        return region == null ? null : Signatures.of(region);
    }

    /** Returns a number for all that is noted, other than the buffers themselves. */
    public long digest() {
        long types = reduction != null
                ? Identities.mix(
                        Identities.mix(System.identityHashCode(signature(true)), reduction.operator.hashCode()),
                        reduction.count)
                : (long) outgoing.typeDigest() << Integer.SIZE | incoming.typeDigest();
        return detached ? ~types : types;
    }

    /** Returns the program's buffer in one direction, if some tool inspects buffers. */
    public @Nullable BufferInfo buffer(boolean out) {
        Side side = out ? outgoing : incoming;
        Region<?> region = side.region();
        return region == null || !Toolbox.inspected() ? null : new Passed(region, side.copied);
    }
}
