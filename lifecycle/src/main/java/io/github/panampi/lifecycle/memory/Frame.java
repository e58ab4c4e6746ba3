package io.github.panampi.lifecycle.memory;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import io.github.panampi.lifecycle.memory.Stage.Use;
import java.lang.foreign.MemorySegment;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The native memory of one operation: its small arguments, and its buffers as the library may use them.
 *
 * <p>A frame is used again and again, by one thread at a time, and allocates nothing once it is warm.
 */
public class Frame {

    private static final int ALIGNMENT = 16;
    private static final int MOST_KEPT_BLOCKS = 128;

    /** Null in a frame for operations that outlive their call. */
    private final @Nullable Borrower borrower;

    private final long keepBytes;
    private final Block scratch;
    private final long scratchAddress;
    private final long scratchSize;
    private long used = ALIGNMENT;
    private Stage[] stages = {new Stage(), new Stage()};
    private int staged;
    private @Nullable Rider rider;
    /** The number of the scope that was held last, or 0. */
    private long lastHeld;

    private boolean startsLater;
    private long number;

    /** Something that an operation needs for as long as it needs its buffers. */
    public interface Rider {
        /** Follows the buffers' copying in, at each round of a persistent operation. */
        void copyIn();

        /** Precedes the copying back of so many bytes at most, and prevents it by throwing. */
        void copyBack(long bytes);

        /** Follows the operation's end. */
        void release();
    }

    /**
     * Makes a frame for blocking calls, or for operations that outlive their call. A program may have thousands of the
     * latter, so they keep less memory between uses.
     */
    public Frame(boolean outlivesCall) {
        this.borrower = outlivesCall ? null : new Borrower();
        this.keepBytes = outlivesCall ? 1 << 10 : 64 << 10;
        this.scratchSize = outlivesCall ? 128 : 4096;
        this.scratch = new Block(scratchSize);
        this.scratchAddress = scratch.address;
    }

    /** Returns the address of uninitialised memory for an argument or a result. */
    public final long alloc(long bytes) {
        long end = used + ((bytes + ALIGNMENT - 1) & -ALIGNMENT);
        if (bytes < 0 || end > scratchSize) {
            return temporary(bytes).address();
        }
        long address = scratchAddress + used;
        used = end;
        return address;
    }

    /** Returns the address of eight bytes that the next use of this method overwrites. */
    public final long word() {
        return scratchAddress;
    }

    /** Returns at least {@code bytes} of uninitialised memory that can be passed as a buffer. */
    public final MemorySegment temporary(long bytes) {
        if (bytes < 0) {
            throw new IllegalArgumentException("Negative size: " + bytes);
        }
        return nextStage().reserve(bytes).segment;
    }

    /** Returns the address of a copy of some ints. */
    public final long ints(int... values) {
        long address = alloc((long) values.length * Integer.BYTES);
        MemorySegment.copy(values, 0, Mem.ALL, JAVA_INT, address, values.length);
        return address;
    }

    /** Returns the address of a copy of some longs. */
    public final long longs(long... values) {
        long address = alloc((long) values.length * Long.BYTES);
        MemorySegment.copy(values, 0, Mem.ALL, JAVA_LONG, address, values.length);
        return address;
    }

    /** Returns the address of a text as a C string in UTF-8. */
    public final long string(String text) {
        if (text.indexOf(0) >= 0) {
            throw new IllegalArgumentException(
                    "A C string cannot hold the NUL character: " + text.replace("\0", "\\0"));
        }
        long address = alloc(text.getBytes(StandardCharsets.UTF_8).length + 1L);
        Mem.ALL.setString(address, text);
        return address;
    }

    /** Returns the memory to pass for a buffer that the library reads. */
    public final MemorySegment in(Region<?> region) {
        return pass(region, Use.IN);
    }

    /** Returns the memory to pass for a buffer that the library will not read, as one that is sent to nobody. */
    public final MemorySegment unread(Region<?> region) {
        region.checkAccess();
        return scratch.segment;
    }

    /** Does what {@link #in} does, but always with a copy, so that the buffer itself can receive. */
    public final MemorySegment copyOf(Region<?> region) {
        MemorySegment copy = stage(region, null, Use.IN);
        Witness.detached();
        return copy;
    }

    /** Returns the memory to pass for a buffer that the library fills from its start. */
    public final MemorySegment out(Region<?> region) {
        region.checkWritable();
        return pass(region, Use.OUT);
    }

    /**
     * Does what {@link #out} does for an operation that outlives its call, with the copy in one of the {@link Zones}. Returns null
     * if the buffer needs no copy, or no zone is free.
     */
    public final @Nullable MemorySegment outInZone(Region<?> region) {
        if (region.lasting() || region.onDevice() || (region.inArray != null && region.inArray.zeroCopy)) {
            return null;
        }
        region.checkWritable();
        region.checkAccess();
        boolean found = nextStage().reserveZone(region.dataSize());
        staged--;
        return found ? stage(region, null, Use.OUT) : null;
    }

    /**
     * Returns the memory to pass for a buffer that the library writes without telling how much of it. A copy starts with the
     * buffer's own data, so that what nobody sends stays as it was.
     */
    public final MemorySegment refill(Region<?> region) {
        region.checkWritable();
        return pass(region, Use.REFILL);
    }

    /** Returns the memory to pass for a buffer that the library reads and writes. */
    public final MemorySegment inOut(Region<?> region) {
        region.checkWritable();
        return pass(region, Use.IN_OUT);
    }

    /** Does what {@link #in} does, with a conversion unless that is null. */
    public final MemorySegment in(Region<?> region, @Nullable Conversion conversion) {
        return conversion == null ? in(region) : stage(region, conversion, Use.IN);
    }

    /** Does what {@link #out} does, with a conversion unless that is null. */
    public final MemorySegment out(Region<?> region, @Nullable Conversion conversion) {
        region.checkWritable();
        return conversion == null ? out(region) : stage(region, conversion, Use.OUT);
    }

    /** Does what {@link #inOut} does, with a conversion unless that is null. */
    public final MemorySegment inOut(Region<?> region, @Nullable Conversion conversion) {
        region.checkWritable();
        return conversion == null ? inOut(region) : stage(region, conversion, Use.IN_OUT);
    }

    private MemorySegment pass(Region<?> region, Use use) {
        Witness.passed(region, use, false);
        MemorySegment direct = region.direct;
        MemorySegment unchecked = region.unchecked;
        if (direct == null || unchecked == null) {
            return pinOrStage(region, use);
        }
        if (borrower != null) {
            return borrower.guard(region, direct);
        }
        // Closing that scope would have ended the operation.
        return region.owner != null && region.owner.number == lastHeld ? unchecked : keep(region, unchecked, use);
    }

    /** An operation that outlives its call works on a copy of an array, unless the program has asked for none. */
    private MemorySegment pinOrStage(Region<?> region, Use use) {
        ArraySlice values = region.inArray;
        if (values != null && (borrower != null || values.zeroCopy)) {
            MemorySegment pinned = nextStage().pin(values);
            if (pinned != null) {
                return pinned;
            }
            staged--;
        }
        return region.device == null ? stage(region, null, use) : passDevice(region, region.device);
    }

    private MemorySegment passDevice(Region<?> region, MemorySegment device) {
        DeviceRegion.admit(region);
        dependOn(region);
        nextStage().region = region;
        return device;
    }

    /** Returns a buffer in device memory that has been passed, if there is one. */
    public final @Nullable Region<?> deviceBuffer() {
        for (int i = 0; i < staged; i++) {
            Region<?> region = stages[i].region;
            if (region != null && region.onDevice()) {
                return region;
            }
        }
        return null;
    }

    private MemorySegment keep(Region<?> region, MemorySegment unchecked, Use use) {
        if (!region.lasting) {
            return stage(region, null, use);
        }
        ScopeMemory owner = region.owner;
        if (owner != null) {
            hold(owner);
        } else if (region.vouchedFor) {
            nextStage().region = region;
        }
        return unchecked;
    }

    private void hold(ScopeMemory memory) {
        memory.holdOpen();
        nextStage().held = memory;
        lastHeld = memory.number;
    }

    /** Takes over a region that is used in place, and is {@linkplain SegmentRegion#keep kept} already. Its scope may have closed. */
    public final void takeOver(SegmentRegion<?> region) {
        Stage stage = nextStage();
        stage.region = region;
        stage.held = region.owner;
    }

    /** Has the closing of a region's scope end the operation, which works on a copy that it has made in another way. */
    public final void dependOn(Region<?> region) {
        if (borrower == null && region.owner != null && region.owner.number != lastHeld) {
            hold(region.owner);
        }
    }

    private MemorySegment stage(Region<?> region, @Nullable Conversion conversion, Use use) {
        region.requireHost(conversion == null ? "An operation that works on a copy" : conversion.purpose());
        region.checkAccess();
        Witness.passed(region, use, true);
        Stage stage = nextStage();
        Block block = stage.reserve(conversion == null ? region.dataSize() : conversion.nativeSize(region.dataSize()));
        ScopeMemory owner = region.owner;
        if (borrower == null && owner != null) {
            // Closing the scope ends an operation on its memory, whether or not that works on a copy.
            owner.hold();
            stage.held = owner;
        }
        stage.conversion = conversion;
        stage.region = region;
        stage.use = use;
        if (!startsLater) {
            stage.copyIn();
        }
        return block.segment;
    }

    /** Numbers the operation, for an owner that keeps several in order. */
    public final void setNumber(long number) {
        this.number = number;
    }

    /** Returns what {@link #setNumber} was last given. */
    public final long number() {
        return number;
    }

    /** Gives the frame its one rider, until it is reset. */
    public final void carry(Rider rider) {
        this.rider = rider;
    }

    private void dropRider() {
        Rider leaving = rider;
        if (leaving != null) {
            rider = null;
            leaving.release();
        }
    }

    private Stage nextStage() {
        if (staged == stages.length) {
            stages = Arrays.copyOf(stages, 2 * staged);
            for (int i = staged; i < stages.length; i++) {
                stages[i] = new Stage();
            }
        }
        return stages[staged++];
    }

    /** Leaves the copying in to {@link #copyIn}, since the program may fill a persistent operation's buffers until then. */
    public final Frame startingLater() {
        startsLater = true;
        return this;
    }

    /** Copies the buffers in again, for the next round of a persistent operation. */
    public final void copyIn() {
        for (int i = 0; i < staged; i++) {
            stages[i].copyIn();
        }
        if (rider != null) {
            rider.copyIn();
        }
    }

    /** Copies the results back whole. */
    public final void copyBack() {
        copyBack(Long.MAX_VALUE);
    }

    /** Copies back only what the first bytes of a message fill. Padding and gaps do not count. */
    public final void copyBack(long bytes) {
        if (rider != null) {
            rider.copyBack(bytes);
        }
        for (int i = 0; i < staged; i++) {
            stages[i].copyBack(bytes);
        }
    }

    /** Tells whether {@link #copyBack()} has anything to do. */
    public final boolean hasResults() {
        for (int i = 0; i < staged; i++) {
            if (stages[i].use.copiesBack) {
                return true;
            }
        }
        return rider != null;
    }

    /** Throws unless this thread can copy the results back. */
    public final void checkAccess() {
        for (int i = 0; i < staged; i++) {
            Region<?> region = stages[i].region;
            if (region != null && stages[i].use.copiesBack) {
                region.checkAccess();
            }
        }
    }

    /** Tells whether the library works on a copy of some buffer. */
    public final boolean hasCopies() {
        for (int i = 0; i < staged; i++) {
            if (stages[i].use != Use.NONE) {
                return true;
            }
        }
        return false;
    }

    /** Returns how much memory the operation keeps in copies and in pinned arrays. */
    public final long keptBytes() {
        long bytes = 0;
        for (int i = 0; i < staged; i++) {
            bytes += stages[i].size();
        }
        return bytes;
    }

    /** Returns the number that the next staged buffer gets. */
    public final int stageCount() {
        return staged;
    }

    /** Copies back one staged buffer, of a frame that several messages share. */
    public final void copyBack(int stage, long bytes) {
        stages[stage].copyBack(bytes);
    }

    /** Tells whether the operation uses a scope's memory. */
    public final boolean holds(ScopeMemory memory) {
        for (int i = 0; i < staged; i++) {
            if (stages[i].held == memory) {
                return true;
            }
        }
        return false;
    }

    /** Makes the frame ready for the next operation. The library must be done with this one. */
    public final void reset() {
        used = ALIGNMENT;
        lastHeld = 0;
        startsLater = false;
        if (borrower != null) {
            borrower.giveBack();
        }
        while (staged > 0) {
            staged--;
            stages[staged].clear(staged < MOST_KEPT_BLOCKS ? keepBytes : 0);
        }
        dropRider();
    }

    /** Gives up the frame's memory for good. */
    public final void free() {
        for (Stage stage : stages) {
            stage.clear(0);
        }
        scratch.free();
        if (borrower != null) {
            borrower.unregister();
        }
        dropRider();
    }
}
