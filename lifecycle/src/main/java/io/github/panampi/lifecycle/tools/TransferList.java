package io.github.panampi.lifecycle.tools;

import io.github.panampi.tool.Invocation;
import io.github.panampi.tool.NativeFunction;
import io.github.panampi.tool.Transfer;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;

/** A list of transfers that is refilled without allocation. To tools it is read-only. */
public final class TransferList extends AbstractList<Transfer> implements RandomAccess {
    private static final NativeFunction UNSET = new NativeFunction(-1, "", List.of());

    private Entry[] entries = {};
    private int size;

    /** One reusable transfer. */
    public static final class Entry implements Transfer {
        private Kind kind = Kind.NO_DATA;
        private NativeFunction function = UNSET;
        private String communicator = "";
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
            return communicator;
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

    /** Adds a transfer. */
    @SuppressWarnings("ReferenceEquality") // Not storing the same reference again saves the collector's write barrier.
    public Entry append(Transfer.Kind kind, NativeFunction function, String comm, int peer, int tag, long bytes) {
        if (size == entries.length) {
            grow();
        }
        Entry entry = entries[size++];
        if (entry.kind != kind || entry.function != function || entry.communicator != comm) {
            entry.kind = kind;
            entry.function = function;
            entry.communicator = comm;
        }
        entry.settle(peer, tag, bytes);
        return entry;
    }

    /** Adds a copy of a transfer. */
    public Entry append(Transfer other) {
        return append(other.kind(), other.function(), other.communicator(), other.peer(), other.tag(), other.bytes());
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
