package io.github.panampi.mpi.internal.p2p;

import static io.github.panampi.mpi.internal.core.Native.check;
import static io.github.panampi.mpi.internal.core.Native.enter;
import static io.github.panampi.mpi.internal.core.Native.onThisRank;
import static io.github.panampi.mpi.internal.core.Native.refuse;
import static io.github.panampi.raw.neutral.Calls.MPI_Request_get_status;
import static io.github.panampi.raw.neutral.Constants.MPI_INFO_NULL;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.lifecycle.memory.Region;
import io.github.panampi.memory.Buf;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Feature;
import io.github.panampi.mpi.PartitionedReceive;
import io.github.panampi.mpi.PartitionedSend;
import io.github.panampi.mpi.Status;
import io.github.panampi.mpi.internal.comm.CommRequests;
import io.github.panampi.mpi.internal.comm.Communicator;
import io.github.panampi.mpi.internal.core.Features;
import io.github.panampi.mpi.internal.core.NativeStatus;
import io.github.panampi.mpi.internal.core.Tags;
import io.github.panampi.mpi.internal.datatype.PackedType;
import io.github.panampi.mpi.internal.request.NativePersistent;
import io.github.panampi.mpi.internal.request.NativeRequest;
import io.github.panampi.raw.neutral.Calls.MPI_Parrived;
import io.github.panampi.raw.neutral.Calls.MPI_Pready;
import io.github.panampi.raw.neutral.Calls.MPI_Pready_list;
import io.github.panampi.raw.neutral.Calls.MPI_Pready_range;
import io.github.panampi.raw.neutral.Calls.MPI_Precv_init;
import io.github.panampi.raw.neutral.Calls.MPI_Psend_init;
import io.github.panampi.raw.neutral.Handles;
import java.lang.foreign.MemorySegment;
import java.util.BitSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Partitioned requests. A buffer that is not used in place is copied one partition at a time. */
public abstract sealed class PartitionedRequest extends NativePersistent {
    final int partitions;
    /** The partitions of this round that are marked, or have been seen to arrive. */
    final BitSet done = new BitSet();

    private final Region<?> buffer;
    private final MemorySegment memory;
    private final boolean copied;

    private PartitionedRequest(Call call, long request, Region<?> buffer, MemorySegment memory, int partitions) {
        copied = call.lastingFrame().hasCopies();
        super(call, NativeRequest.Kind.PARTITIONED, request);
        this.buffer = buffer;
        this.memory = memory;
        this.partitions = partitions;
    }

    public static PartitionedSend send(Communicator comm, Buf<?> buf, int partitions, int destination, int tag) {
        Region<?> data = Region.of(buf);
        long each = partitionLength(data, partitions, destination, tag);
        try (Call call = enter()) {
            long request = call.alloc(Handles.SIZE);
            if (EmulatedPartitions.NEEDED) {
                EmulatedPartitions.Sender whole =
                        EmulatedPartitions.sendInit(call, comm, data, comm.destination(destination), tag, request);
                return new Send(call, request, data, MemorySegment.NULL, partitions, whole);
            }
            MemorySegment memory = call.lastingFrame().in(data);
            check(MPI_Psend_init.call(
                    memory,
                    partitions,
                    each,
                    PackedType.datatype(call, data, false),
                    comm.destination(destination),
                    tag,
                    comm.handle(call),
                    MPI_INFO_NULL,
                    request));
            return CommRequests.addMessage(comm, new Send(call, request, data, memory, partitions, null));
        }
    }

    public static PartitionedReceive receive(Communicator comm, Buf<?> buf, int partitions, int source, int tag) {
        Region<?> into = Region.of(buf);
        long each = partitionLength(into, partitions, source, tag);
        try (Call call = enter()) {
            long request = call.alloc(Handles.SIZE);
            MemorySegment memory = call.lastingFrame().out(into);
            if (EmulatedPartitions.NEEDED) {
                EmulatedPartitions.receiveInit(call, comm, into, memory, comm.source(source), tag, request);
            } else {
                check(MPI_Precv_init.call(
                        memory,
                        partitions,
                        each,
                        PackedType.datatype(call, into, false),
                        comm.source(source),
                        tag,
                        comm.handle(call),
                        MPI_INFO_NULL,
                        request));
            }
            Status whole = new Status(source, tag, into.dataSize(), false);
            return CommRequests.addMessage(comm, new Receive(call, request, into, memory, partitions, whole));
        }
    }

    private static long partitionLength(Region<?> buffer, int partitions, int peer, int tag) {
        Features.require(Feature.PARTITIONED);
        Tags.toSend(tag);
        if (peer == Comm.ANY_SOURCE || peer == Comm.PROC_NULL) {
            throw refuse("The peer of a partitioned request must be a rank, and neither ANY_SOURCE nor PROC_NULL");
        }
        if (partitions < 1 || buffer.dataSize() == 0 || buffer.count() % partitions != 0) {
            throw refuse("The buffer " + buffer + " does not divide into " + partitions
                    + " equal partitions that hold data");
        }
        return PackedType.count(buffer, buffer.count() / partitions);
    }

    @Override
    protected final void roundBegan() {
        done.clear();
    }

    final void checkPartition(int partition) {
        if (partition < 0 || partition >= partitions) {
            throw refuse("The partition " + partition + " is not between 0 and " + (partitions - 1));
        }
    }

    /** Copies one partition between the program's buffer and the library's, unless they are the same memory. */
    final void copy(int partition, boolean toLibrary) {
        if (copied) {
            long each = buffer.count() / partitions;
            Region<?> part = Region.of(buffer.slice(partition * each, each));
            long address = memory.address() + partition * part.dataSize();
            if (toLibrary) {
                part.copyWholeTo(address);
            } else {
                part.copyFrom(address, part.dataSize());
            }
        }
    }

    public static final class Send extends PartitionedRequest implements PartitionedSend {
        private final EmulatedPartitions.@Nullable Sender whole;

        private Send(
                Call call,
                long request,
                Region<?> data,
                MemorySegment memory,
                int partitions,
                EmulatedPartitions.@Nullable Sender whole) {
            super(call, request, data, memory, partitions);
            this.whole = whole;
        }

        @Override
        public synchronized void ready(int... list) {
            int[] marked = list.clone();
            try (Call call = enter()) {
                long handle = mark(call, marked);
                if (whole != null) {
                    sendIfAllMarked(whole, marked.length);
                } else if (marked.length == 1) {
                    check(MPI_Pready.call(marked[0], handle));
                } else if (marked.length > 1) {
                    check(MPI_Pready_list.call(marked.length, call.ints(marked), handle));
                }
            }
        }

        @Override
        public synchronized void readyRange(int from, int to) {
            if (from < 0 || from > to || to > partitions) {
                throw refuse("The range from " + from + " to " + to + " does not lie in " + partitions + " partitions");
            }
            try (Call call = enter()) {
                long handle = mark(call, IntStream.range(from, to).toArray());
                if (whole != null) {
                    sendIfAllMarked(whole, to - from);
                } else if (from < to) {
                    check(MPI_Pready_range.call(from, to - 1, handle));
                }
            }
        }

        private void sendIfAllMarked(EmulatedPartitions.Sender sender, int justMarked) {
            if (justMarked > 0 && done.nextClearBit(0) == partitions) {
                sender.send();
            }
        }

        @Override
        protected void release(Call call) {
            super.release(call);
            if (whole != null) {
                whole.close();
            }
        }

        private long mark(Call call, int[] list) {
            long handle = handleInFlight(call);
            BitSet marked = new BitSet();
            for (int partition : list) {
                checkPartition(partition);
                if (done.get(partition) || marked.get(partition)) {
                    throw new IllegalStateException(
                            "The partition " + partition + " is marked twice in one round" + onThisRank());
                }
                marked.set(partition);
                if (whole == null) {
                    copy(partition, true);
                }
            }
            done.or(marked);
            return handle;
        }
    }

    public static final class Receive extends PartitionedRequest implements PartitionedReceive {
        private Receive(Call call, long request, Region<?> into, MemorySegment memory, int partitions, Status status) {
            super(call, request, into, memory, partitions);
            operation().alwaysReport(status);
            if (EmulatedPartitions.NEEDED) {
                operation().into(into);
            }
        }

        @Override
        public synchronized boolean arrived(int partition) {
            checkPartition(partition);
            try (Call call = enter()) {
                long handle = handleInFlight(call);
                if (!done.get(partition)) {
                    long flag = call.alloc(Integer.BYTES);
                    long status = NativeStatus.alloc(call, 1);
                    check(
                            EmulatedPartitions.NEEDED
                                    ? MPI_Request_get_status.call(handle, flag, status)
                                    : MPI_Parrived.call(handle, partition, flag));
                    if (Mem.getInt(flag) != 0) {
                        if (EmulatedPartitions.NEEDED) {
                            NativeRequest.checkPartitioned(
                                    call, status, operation().status().bytes());
                        }
                        copy(partition, false);
                        done.set(partition);
                    }
                }
                return done.get(partition);
            }
        }
    }
}
