package io.github.panampi.lifecycle.memory;

import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Type;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * A region in the memory of a GPU, at whose addresses a load or a store of Java's would crash the JVM.
 *
 * <p>It has no {@link #direct} memory, so all code that does not ask for {@link #device} tries to copy it, and is refused.
 */
public final class DeviceRegion<A> extends FlatRegion<A> {
    /** Knows whether the library takes device memory. */
    public interface Admission {
        /** Throws unless the library may be given this buffer. */
        void check(Region<?> buffer);
    }

    private static volatile @Nullable Admission admission;

    private final MemorySegment memory;

    private DeviceRegion(MemorySegment memory, Type<A> type) {
        super(type, memory.byteSize() / type.dataSize(), memory.isReadOnly(), null, ScopeMemory.of(memory));
        this.memory = memory;
        this.device = memory;
    }

    /** Returns a region of memory that a library can take as it is. */
    public static <A> Region<A> over(MemorySegment memory, Type<A> type) {
        long size = type.layout().byteSize();
        if (!memory.isNative()) {
            throw new IllegalArgumentException("The segment of a Java array is not device memory: use Buf.of");
        }
        if (size != type.dataSize()) {
            throw new IllegalArgumentException("Elements of type " + type + " have padding, which Java cannot leave out"
                    + " of device memory: fill it with members, or send bytes");
        }
        if (memory.byteSize() % size != 0 || memory.address() % type.layout().byteAlignment() != 0) {
            throw new IllegalArgumentException("Device memory of " + memory.byteSize() + " bytes at 0x"
                    + Long.toHexString(memory.address()) + " does not hold whole, aligned " + type + " elements");
        }
        if (memory.address() == 0 && memory.byteSize() > 0) {
            throw new IllegalArgumentException("Device memory cannot be at the address 0: its allocation has failed");
        }
        return new DeviceRegion<>(memory, type);
    }

    /** Names who is asked before device memory goes to the library. Until then, none does. */
    public static void admitBy(Admission library) {
        admission = library;
    }

    /** Throws unless this thread may hand a region of device memory to the library now. */
    static void admit(Region<?> region) {
        region.checkAccess();
        Admission library = admission;
        if (library == null) {
            throw new UnsupportedOperationException("Only MPI takes " + region);
        }
        library.check(region);
    }

    @Override
    void read(long offset, long address, long bytes) {
        requireHost("A copy");
    }

    @Override
    void write(long offset, long address, long bytes) {
        requireHost("A copy");
    }

    @Override
    @Nullable
    Object backing() {
        return null;
    }

    @Override
    long start() {
        return memory.address();
    }

    @Override
    void checkAccess() {
        checkAccess(memory);
    }

    @Override
    Buf<A> sliceWithin(long from, long count) {
        return new DeviceRegion<>(memory.asSlice(from * extent, count * extent), type());
    }

    @Override
    public MemorySegment segment() {
        throw outOfReach("segment()");
    }
}
