package io.github.panampi.lifecycle.memory;

import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Type;
import java.lang.foreign.MemorySegment;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Items laid over another region.
 *
 * <p>Native code gets them in place if they lie side by side in native memory, and otherwise packed: so a copy costs
 * only as much as the data, and never touches a gap.
 */
public final class ShapedRegion<A> extends Region<A> {
    private final FlatRegion<?> base;
    private final long origin;
    private final long extent;
    private final Shape one;
    private final Shape all;
    /** Where the items lie: each is {@code one}, and together they are {@code all}. */
    private record Placement(FlatRegion<?> base, long origin, long extent, Shape one, Shape all) {}

    private ShapedRegion(Type<A> type, long count, Placement at, @Nullable Item item, @Nullable MemorySegment direct) {
        super(
                type,
                count,
                item == null ? type.dataSize() : at.one.dataSize(),
                at.base.readOnly,
                direct,
                at.base.owner,
                item);
        if (at.base.vouchedFor) {
            vouch();
        }
        base = at.base;
        origin = at.origin;
        extent = at.extent;
        one = at.one;
        all = at.all;
        if (base.device != null) {
            if (all.packedSize() > 0 && !(all.dense() && all.packedSize() == dataSize())) {
                throw base.outOfReach("A datatype with gaps or another order");
            }
            device = base.device.asSlice(dataSize() == 0 ? 0 : origin + all.low(), dataSize());
        }
        if (base.inArray != null && all.dense() && all.packedSize() == dataSize()) {
            inArray = base.inArray.part(
                    origin + all.low(), dataSize(), type.layout().byteAlignment());
        }
    }

    /** Lays {@code count} items over a buffer, the first with its origin at the element {@code index}. */
    public static <A> Region<A> over(Buf<A> buf, long index, long count, Item item) {
        if (!(Region.of(buf) instanceof FlatRegion<A> base)) {
            throw new IllegalArgumentException(
                    "Cannot lay " + item + " over " + buf + ", which has a datatype already");
        }
        if (count < 0) {
            throw new IllegalArgumentException("Negative count: " + count);
        }
        Objects.checkFromIndexSize(index, 0, base.count());
        return at(base.type(), base, index * base.extent, count, item);
    }

    private static <A> Region<A> at(Type<A> type, FlatRegion<?> base, long origin, long count, Item item) {
        boolean raw = type.equals(Type.BYTE);
        Shape one = raw ? item.shape().primitives() : item.shape();
        Shape all;
        try {
            all = one.repeat(0, count, item.extent());
        } catch (ArithmeticException e) {
            throw new IndexOutOfBoundsException(count + " of " + item + " do not fit in any buffer");
        }
        if (!raw && !all.picks(type)) {
            throw new IllegalArgumentException(item + " does not pick whole elements of type " + type
                    + ": lay it over a buffer of its own element type, or of bytes");
        }
        boolean empty = all.packedSize() == 0;
        if (!empty && (all.low() < -origin || all.high() > base.byteSize() - origin)) {
            throw new IndexOutOfBoundsException(count + " of " + item + " reach from byte " + (origin + all.low())
                    + " to byte " + (origin + all.high()) + " of " + base + ", which has " + base.byteSize());
        }
        MemorySegment memory = base.unchecked == null ? null : base.direct;
        MemorySegment direct =
                memory == null || empty || !all.dense() ? null : memory.asSlice(origin + all.low(), all.dataSize());
        return new ShapedRegion<>(type, count, new Placement(base, origin, item.extent(), one, all), item, direct);
    }

    @Override
    public Region<?> elements() {
        if (item() == null) {
            return this;
        }
        Type<?> element = one.element() == null && one.packedSize() == 0 ? type() : one.element();
        if (element == null) {
            throw new IllegalArgumentException(
                    this + " mixes elements of several types; use a Type of a record or layout");
        }
        return as(element);
    }

    private <E> Region<E> as(Type<E> element) {
        if (device != null) {
            return DeviceRegion.over(device, element);
        }
        long size = element.layout().byteSize();
        if (direct != null && direct.address() % element.layout().byteAlignment() == 0) {
            Buf<E> elements = Buf.of(direct, element);
            return of(vouchedFor ? elements.zeroCopy() : elements);
        }
        return new ShapedRegion<>(
                element, all.packedSize() / size, new Placement(base, origin, extent, one, all), null, null);
    }

    @Override
    public Region<A> flat() {
        return item() == null ? this : as(type());
    }

    @Override
    public void copyTo(long address, long bytes) {
        all.walk(origin, new Copy(address, bytes, false));
    }

    @Override
    public void copyFrom(long address, long bytes) {
        all.walk(origin, new Copy(address, bytes, true));
    }

    private final class Copy implements Shape.Visitor {
        private final boolean back;
        private long address;
        private long left;

        Copy(long address, long bytes, boolean back) {
            this.address = address;
            this.left = bytes;
            this.back = back;
        }

        @Override
        public boolean accept(long offset, long bytes) {
            long length = Math.min(dataIn(bytes), left);
            if (back) {
                base.write(offset, address, length);
            } else {
                base.read(offset, address, length);
            }
            address += length;
            left -= length;
            return left > 0;
        }

        @Override
        public boolean accept(long offset, long bytes, long count, long stride) {
            long length = dataIn(bytes);
            long whole = Math.min(count, left / length);
            if (back) {
                base.write(offset, stride, whole, address, length);
            } else {
                base.read(offset, stride, whole, address, length);
            }
            address += whole * length;
            left -= whole * length;
            return left > 0 && (whole == count || accept(offset + whole * stride, bytes));
        }

        private long dataIn(long bytes) {
            return base.extent == base.itemSize() ? bytes : bytes / base.extent * base.itemSize();
        }
    }

    @Override
    void checkFilled() {
        if (base instanceof RecordRegion<?>) {
            all.walk(origin, (offset, bytes) -> {
                base.checkFilled(offset, bytes);
                return true;
            });
        }
    }

    @Override
    @Nullable
    Object backing() {
        return base.backing();
    }

    @Override
    void stretches(boolean exactly, Shape.Visitor visitor) {
        if (exactly) {
            all.walk(base.start() + origin, visitor);
        } else {
            visitor.accept(base.start() + origin + all.low(), byteSize());
        }
    }

    @Override
    void checkAccess() {
        base.checkAccess();
    }

    @Override
    Buf<A> sliceWithin(long from, long count) {
        Item item = item();
        if (item != null) {
            return at(type(), base, origin + from * extent, count, item);
        }
        long size = type().layout().byteSize();
        Shape part = all.window(from * size, count * size);
        return new ShapedRegion<>(type(), count, new Placement(base, origin, extent, one, part), null, null);
    }

    /** A pattern with gaps is packed whatever the program asks, which is safe for any memory that lasts. */
    @Override
    public Buf<A> zeroCopy() {
        if (base.lasting || device != null) {
            return this;
        }
        FlatRegion<?> asked = (FlatRegion<?>) base.zeroCopy();
        return new ShapedRegion<>(type(), count(), new Placement(asked, origin, extent, one, all), item(), direct);
    }

    @Override
    public long byteSize() {
        return all.high() - all.low();
    }

    @Override
    public MemorySegment segment() {
        return base.segment().asSlice(byteSize() == 0 ? 0 : origin + all.low(), byteSize());
    }

    @Override
    public String toString() {
        return item() == null ? super.toString() : count() + " of " + item() + " over " + base;
    }
}
