package io.github.panampi.lifecycle.tools;

import io.github.panampi.tool.BufferInfo;
import io.github.panampi.tool.CommInfo;
import io.github.panampi.tool.Invocation;
import io.github.panampi.tool.NativeFunction;
import io.github.panampi.tool.Transfer;
import io.github.panampi.tool.TypeSignature;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/** A list of transfers that is refilled without allocation. To tools it is read-only. */
public final class TransferList extends AbstractList<Transfer> implements RandomAccess {
    private static final NativeFunction UNSET = new NativeFunction(-1, "", List.of());

    private Entry[] entries = {};
    private int size;

    /** One reusable transfer. */
    public static final class Entry implements Transfer {
        private Kind kind = Kind.NO_DATA;
        private NativeFunction function = UNSET;
        private CommInfo comm = CommInfo.NONE;
        private TypeSignature datatype = TypeSignature.BYTES;
        private @Nullable BufferInfo buffer;
        private boolean buffered;
        private long request;
        private int peer = Invocation.NONE;
        private int tag = Invocation.NONE;
        private long bytes;

        private Entry() {}

        /** Replaces what was expected by what has arrived. */
        public void settle(int truePeer, int trueTag, long trueBytes) {
            peer = truePeer;
            tag = trueTag;
            bytes = trueBytes;
        }

        /** Sets the type of the data. */
        @SuppressWarnings("ReferenceEquality")
        public Entry typed(TypeSignature signature) {
            if (datatype != signature) {
                datatype = signature;
            }
            return this;
        }

        /** Sets the program's buffer, and whether a send is free of its receiver. */
        public void from(@Nullable BufferInfo programs, boolean neverWaits) {
            buffer = programs;
            buffered = neverWaits;
        }

        /** Sets the number of the request. */
        public void setRequest(long number) {
            request = number;
        }

        @Override
        public CommInfo comm() {
            return comm;
        }

        @Override
        public TypeSignature datatype() {
            return datatype;
        }

        @Override
        public long request() {
            return request;
        }

        @Override
        public boolean buffered() {
            return buffered;
        }

        @Override
        public Optional<BufferInfo> buffer() {
            return Optional.ofNullable(buffer);
        }

        @Override
        public Kind kind() {
            return kind;
        }

        @Override
        public NativeFunction function() {
            return function;
        }

        @Override
        public int peer() {
            return peer;
        }

        @Override
        public int tag() {
            return tag;
        }

        @Override
        public String communicator() {
            return comm.name();
        }

        @Override
        public long bytes() {
            return bytes;
        }

        @Override
        public String toString() {
            return function.name() + " " + kind + " " + bytes + " bytes, peer " + peer + ", tag " + tag;
        }
    }

    /** Makes an empty list. */
    public TransferList() {}

    /** Adds a transfer, which then needs its {@linkplain Entry#typed type}. */
    @SuppressWarnings("ReferenceEquality") // Not storing the same reference again saves the collector's write barrier.
    public Entry append(Transfer.Kind kind, NativeFunction function, CommInfo comm, int peer, int tag, long bytes) {
        if (size == entries.length) {
            grow();
        }
        Entry entry = entries[size++];
        if (entry.kind != kind || entry.function != function || entry.comm != comm) {
            entry.kind = kind;
            entry.function = function;
            entry.comm = comm;
        }
        entry.settle(peer, tag, bytes);
        entry.from(null, false);
        entry.request = 0;
        return entry;
    }

    /** Adds a copy of a transfer. */
    public Entry append(Entry other) {
        Entry copy = append(other.kind, other.function, other.comm, other.peer, other.tag, other.bytes);
        copy.typed(other.datatype).from(other.buffer, other.buffered);
        copy.request = other.request;
        return copy;
    }

    private void grow() {
        Entry[] more = Arrays.copyOf(entries, 2 * size + 2);
        for (int i = size; i < more.length; i++) {
            more[i] = new Entry();
        }
        entries = more;
    }

    /** Keeps the first transfers only. */
    public void truncate(int count) {
        for (int i = count; i < size; i++) {
            entries[i].buffer = null;
        }
        size = count;
    }

    @Override
    public Entry get(int index) {
        return entries[Objects.checkIndex(index, size)];
    }

    @Override
    public int size() {
        return size;
    }
}
