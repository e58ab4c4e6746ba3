package io.github.panampi.shmem;

import static io.github.panampi.shmem.internal.core.Native.DEFAULT_CONTEXT;
import static io.github.panampi.shmem.internal.core.Native.enter;
import static io.github.panampi.shmem.internal.core.Native.onThisPe;
import static io.github.panampi.shmem.internal.core.Native.refuse;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.Lane;
import io.github.panampi.lifecycle.memory.Frame;
import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.lifecycle.memory.Region;
import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Scope;
import io.github.panampi.memory.Type;
import io.github.panampi.shmem.internal.atomic.CompareSwap;
import io.github.panampi.shmem.internal.atomic.FetchingAtomic;
import io.github.panampi.shmem.internal.atomic.NonblockingAtomic;
import io.github.panampi.shmem.internal.atomic.UpdatingAtomic;
import io.github.panampi.shmem.internal.collective.Operand;
import io.github.panampi.shmem.internal.core.Element;
import io.github.panampi.shmem.internal.heap.Allocation;
import io.github.panampi.shmem.internal.heap.ArrayPlace;
import io.github.panampi.shmem.internal.heap.Heap;
import io.github.panampi.shmem.internal.heap.NativeContext;
import io.github.panampi.shmem.internal.rma.SameHostPath;
import io.github.panampi.shmem.internal.rma.Signals;
import io.github.panampi.shmem.internal.rma.StridedTransfer;
import io.github.panampi.shmem.internal.rma.Transfers;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_ptr;
import io.github.panampi.shmem.raw.neutral.Prompt;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;
import java.util.Objects;
import java.util.Optional;

/**
 * An array that exists on every PE, and that any PE can read and write. Only such memory can be a remote target.
 *
 * <p>Each method names the element first and the PE last. An index or a range outside the array throws
 * {@link IndexOutOfBoundsException}, a PE that does not exist {@link IllegalArgumentException}, and a closed array
 * {@link IllegalStateException}, all before anything is moved.
 *
 * <p>Allocating and closing are collective. An array that is still open is closed with the runtime; give it to
 * {@link Scope#own} to have it closed with a scope.
 *
 * @param <A> the Java array that holds such elements, such as {@code long[]}
 */
public abstract sealed class SymArray<A> implements AutoCloseable
        permits SymBytes, SymShorts, SymChars, SymIntegers, SymFloats, SymDoubles {
    final Allocation allocation;
    final NativeContext channel;
    final long address;
    final Element element;
    /** The number of elements if a single put or get on the shortcut is a store or load, else 0. */
    private final long directCount;
    /** The number of elements if such a put is a {@link Prompt} call, else 0. */
    private final long promptCount;

    /** The number of elements if an atomic may take the shortcut, else 0. */
    final long atomicCount;
    /** The number of elements if anything may take the shortcut, else 0. */
    private final long shortcutCount;

    private final int width;
    private final long count;
    private final Type<A> type;
    private final boolean owner;

    /** For the {@link SameHostPath}, from the last single value that went the long way. */
    long ticket = Lane.NO_TICKET;

    SymArray(ArrayPlace place, Element element, Type<A> type) {
        this.allocation = place.allocation();
        this.channel = place.channel();
        this.address = place.address();
        this.count = place.count();
        this.owner = place.owner();
        this.shortcutCount = allocation.heap.shortcuts && channel.equals(allocation.heap.standard) ? count : 0;
        this.directCount = allocation.heap.sameHost ? shortcutCount : 0;
        this.atomicCount = allocation.heap.abilities.sandia() ? 0 : shortcutCount;
        this.promptCount = !allocation.heap.sameHost && element.width == Long.BYTES ? atomicCount : 0;
        this.width = element.width;
        this.element = element;
        this.type = type;
    }

    /** Returns the number of elements on each PE. */
    public final long count() {
        return count;
    }

    /** Returns a view of {@code count} elements from index {@code from}. This is not collective. */
    public abstract SymArray<A> slice(long from, long count);

    /** Returns a view whose remote operations belong to a context, and number PEs as the context's team does. */
    public abstract SymArray<A> on(Context context);

    /** Returns this PE's elements, in place. The buffer and its segment die when the array is closed. */
    public final Buf<A> local() {
        allocation.checkOpen();
        return Buf.of(allocation.segment(address, byteSize()), type);
    }

    /**
     * Returns a PE's elements for plain loads and stores, if it shares memory with this one ({@code shmem_ptr}). The
     * segment dies when the array is closed.
     */
    public final Optional<MemorySegment> neighbour(int pe) {
        try (Call call = enter()) {
            long mapped = shmem_ptr.call(at(call, 0, 0), channel.worldPe(pe));
            return mapped == 0 ? Optional.empty() : Optional.of(allocation.segment(mapped, byteSize()));
        }
    }

    /**
     * Copies a whole buffer to a PE ({@code shmem_putmem}). The buffer may be reused at once; the PE is sure to have
     * the data after the next quiet or barrier.
     */
    public final void put(long index, Buf<A> source, int pe) {
        try (Call call = enter()) {
            Region<?> data = elementsOf(source);
            Transfers.put(call, channel, at(call, index, data.count()), data, pe);
        }
    }

    /** Fills a whole buffer from a PE ({@code shmem_getmem}). */
    public final void get(long index, Buf<A> into, int pe) {
        try (Call call = enter()) {
            Region<?> data = elementsOf(into);
            Transfers.get(call, channel, at(call, index, data.count()), data, pe);
        }
    }

    /** Starts a put ({@code shmem_putmem_nbi}). Leave the buffer unchanged until the next quiet or barrier. */
    public final void putNbi(long index, Buf<A> source, int pe) {
        try (Call call = enter()) {
            Region<?> data = elementsOf(source);
            Transfers.putNbi(call, channel, at(call, index, data.count()), data, pe);
        }
    }

    /** Starts a get ({@code shmem_getmem_nbi}). The buffer is filled by the end of the next quiet or barrier. */
    public final void getNbi(long index, Buf<A> into, int pe) {
        try (Call call = enter()) {
            Region<?> data = elementsOf(into);
            Transfers.getNbi(call, channel, at(call, index, data.count()), data, pe);
        }
    }

    /**
     * Puts {@code count} elements: {@code source[i * sourceStride]} goes to {@code index + i * stride}
     * ({@code shmem_iput64} and its kin). Strides are at least 1.
     */
    public final void putStrided(long index, long stride, Buf<A> source, long sourceStride, long count, int pe) {
        try (Call call = enter()) {
            long target = at(call, index, StridedTransfer.span(count, stride));
            Region<?> span = spanOf(source, sourceStride, count);
            new StridedTransfer(element.width, stride, sourceStride, count).put(call, channel, target, span, pe);
        }
    }

    /**
     * Gets {@code count} elements: that at {@code index + i * stride} goes to {@code into[i * intoStride]}
     * ({@code shmem_iget64} and its kin). Strides are at least 1.
     */
    public final void getStrided(long index, long stride, Buf<A> into, long intoStride, long count, int pe) {
        try (Call call = enter()) {
            long source = at(call, index, StridedTransfer.span(count, stride));
            Region<?> span = spanOf(into, intoStride, count);
            new StridedTransfer(element.width, stride, intoStride, count).get(call, channel, source, span, pe);
        }
    }

    /**
     * Puts a buffer, and then updates {@code signals[signalIndex]} on the same PE ({@code shmem_putmem_signal}). Once
     * that PE sees the signal, it sees the data.
     */
    public final void putSignal(
            long index, Buf<A> source, SymLongs signals, long signalIndex, SignalOp op, long value, int pe) {
        Objects.requireNonNull(op, "op");
        try (Call call = enter()) {
            Region<?> data = elementsOf(source);
            long target = at(call, index, data.count());
            long signal = signals.at(call, signalIndex);
            if (Signals.libraryCanPut(channel, pe)) {
                Signals.put(call, channel, target, data, signal, value, op, pe);
            } else {
                Transfers.put(call, channel, target, data, pe);
                Signals.follow(channel, signal, value, op, pe);
            }
        }
    }

    /**
     * Starts a {@link #putSignal} ({@code shmem_putmem_signal_nbi}). Leave the buffer unchanged until the next quiet or
     * barrier.
     */
    public final void putSignalNbi(
            long index, Buf<A> source, SymLongs signals, long signalIndex, SignalOp op, long value, int pe) {
        Objects.requireNonNull(op, "op");
        try (Call call = enter()) {
            Region<?> data = elementsOf(source);
            long target = at(call, index, data.count());
            long signal = signals.at(call, signalIndex);
            if (Signals.libraryCanStart(channel, pe)) {
                Signals.start(call, channel, target, data, signal, value, op, pe);
            } else {
                // A fence need not order nonblocking puts.
                Transfers.put(call, channel, target, data, pe);
                Signals.follow(channel, signal, value, op, pe);
            }
        }
    }

    /**
     * Completes this PE's transfers and frees the array, together with all other PEs ({@code shmem_free}). Closing
     * again, or closing a view, does nothing.
     *
     * <p>If an exception is passing, this does not wait for the others. The array is freed at this PE's next call.
     */
    @Override
    public final void close() {
        if (owner) {
            allocation.close();
        }
    }

    @Override
    public final String toString() {
        return operand().toString();
    }

    final Operand operand() {
        return new Operand(allocation, element, address, count);
    }

    final long byteSize() {
        return count * element.width;
    }

    final ArrayPlace sliced(long from, long length) {
        allocation.checkOpen();
        return new ArrayPlace(allocation, channel, addressOf(from, length), length, false);
    }

    final ArrayPlace joining(Context context) {
        NativeContext other = (NativeContext) Objects.requireNonNull(context, "context");
        allocation.checkOpen();
        other.checkOpen();
        return new ArrayPlace(allocation, other, address, count, false);
    }

    final ArrayPlace retyped(Element other) {
        allocation.checkOpen();
        if (address % other.width != 0 || byteSize() % other.width != 0) {
            throw refuse(byteSize() + " bytes from offset " + (address - allocation.address) + " cannot be seen as "
                    + other + "s: both numbers must be multiples of " + other.width);
        }
        return new ArrayPlace(allocation, channel, address, byteSize() / other.width, false);
    }

    /** Keeps the array open for a call, and returns the address of an element. */
    final long at(Call call, long index) {
        call.use(allocation);
        call.use(channel);
        if (!has(index)) {
            throw outside(index);
        }
        if (shortcutCount > 0) {
            ticket = SameHostPath.ticket();
        }
        return address + index * element.width;
    }

    private boolean has(long index) {
        return Long.compareUnsigned(index, count) < 0;
    }

    private IndexOutOfBoundsException outside(long index) {
        return new IndexOutOfBoundsException("Index " + index + " is outside the " + this + onThisPe());
    }

    /** Keeps the array open for a call, and returns the address of a range. */
    final long at(Call call, long index, long length) {
        call.use(allocation);
        call.use(channel);
        return addressOf(index, length);
    }

    private long addressOf(long index, long length) {
        if (index < 0 || length < 0 || index > count - length) {
            throw new IndexOutOfBoundsException(
                    length + " elements from index " + index + " do not fit the " + this + onThisPe());
        }
        return address + index * element.width;
    }

    private Region<?> elementsOf(Buf<A> buffer) {
        Region<?> elements = Region.of(buffer).elements();
        elements.requireHost("OpenSHMEM");
        if (!elements.type().equals(type)) {
            throw refuse("A buffer of " + elements.type() + " does not match the " + this);
        }
        return elements;
    }

    private Region<?> spanOf(Buf<A> buffer, long stride, long length) {
        Region<?> elements = elementsOf(buffer);
        long span = StridedTransfer.span(length, stride);
        if (span > elements.count()) {
            throw new IndexOutOfBoundsException(
                    length + " elements at stride " + stride + " do not fit the buffer " + elements + onThisPe());
        }
        return Region.of(elements.slice(0, span));
    }

    final long getBits(long index, int pe) {
        if (Long.compareUnsigned(index, directCount) >= 0 || !SameHostPath.enterToRead(ticket, pe)) {
            return getInCall(index, pe);
        }
        try {
            long at = address + SameHostPath.shift(pe);
            return width == Long.BYTES ? Mem.getLong(at + index * Long.BYTES) : element.load(at + index * width);
        } finally {
            SameHostPath.leave();
        }
    }

    private long getInCall(long index, int pe) {
        try (Call call = enter()) {
            long source = at(call, index);
            long shift = channel.shift(pe);
            channel.read();
            if (shift != Heap.FAR) {
                long bits = element.load(source + shift);
                // This also keeps the JIT from lifting the load out of a polling loop.
                VarHandle.acquireFence();
                return bits;
            }
            return channel.handle == DEFAULT_CONTEXT
                    ? element.get(source, channel.worldPe(pe))
                    : element.get(channel.handle, source, channel.worldPe(pe));
        }
    }

    final void putBits(long index, long bits, int pe) {
        if (Long.compareUnsigned(index, promptCount) < 0 && SameHostPath.enter(ticket, pe)) {
            try {
                Prompt.put(address + index * Long.BYTES, bits, pe);
            } finally {
                SameHostPath.leave();
            }
        } else if (Long.compareUnsigned(index, directCount) < 0 && SameHostPath.enter(ticket, pe)) {
            try {
                element.store(address + SameHostPath.shift(pe) + index * width, bits);
            } finally {
                SameHostPath.leave();
            }
        } else {
            putInCall(index, bits, pe);
        }
    }

    private void putInCall(long index, long bits, int pe) {
        try (Call call = enter()) {
            long target = at(call, index);
            long shift = channel.shift(pe);
            if (shift != Heap.FAR) {
                element.store(target + shift, bits);
                VarHandle.releaseFence();
            } else if (channel.handle == DEFAULT_CONTEXT) {
                element.put(target, bits, channel.worldPe(pe));
            } else {
                element.put(channel.handle, target, bits, channel.worldPe(pe));
            }
        }
    }

    final long fetching(FetchingAtomic atomic, long index, long bits, int pe) {
        try (Call call = enter()) {
            return fetching(call, atomic, index, bits, pe);
        }
    }

    private long fetching(Call call, FetchingAtomic atomic, long index, long bits, int pe) {
        long target = at(call, index);
        channel.read();
        if (atomic.isBitwise() && !channel.heap.fetchesBitwise()) {
            return CompareSwap.bitwise(atomic, element, channel, target, bits, channel.worldPe(pe));
        }
        return atomic.apply(element, channel.handle, target, bits, channel.worldPe(pe));
    }

    final void updating(UpdatingAtomic atomic, long index, long bits, int pe) {
        try (Call call = enter()) {
            atomic.apply(element, channel.handle, at(call, index), bits, channel.worldPe(pe));
            channel.posted(pe);
        }
    }

    /** Open MPI's nonblocking atomics log a line and do nothing, so there these complete at once. */
    final void fetchingInto(Buf<A> fetched, FetchingAtomic atomic, long index, long bits, int pe) {
        try (Call call = enter()) {
            if (channel.heap.abilities.sandia() && (!atomic.isBitwise() || channel.heap.fetchesBitwise())) {
                MemorySegment cell = cellOf(call.lastingFrame(), fetched);
                NonblockingAtomic.start(
                        atomic,
                        element,
                        channel.explicitHandle(),
                        cell.address(),
                        at(call, index),
                        bits,
                        channel.worldPe(pe));
                channel.posted(pe);
                channel.keep(call);
            } else {
                fill(call, cellOf(call, fetched), fetching(call, atomic, index, bits, pe));
            }
        }
    }

    /** Checks the buffer for an atomic's result, before the atomic takes effect. */
    final MemorySegment cellOf(Frame frame, Buf<A> fetched) {
        Region<?> cell = elementsOf(fetched);
        if (cell.count() != 1) {
            throw refuse("The result of an atomic needs a buffer of one element, not " + cell);
        }
        MemorySegment memory = frame.out(cell);
        // Blocking calls leave the check of a segment's lifetime to its first use.
        memory.get(JAVA_BYTE, 0);
        return memory;
    }

    final void fill(Call call, MemorySegment cell, long bits) {
        element.store(call.word(), bits);
        MemorySegment.copy(Mem.ALL, call.word(), cell, 0, element.width);
        call.copyBack();
    }
}
