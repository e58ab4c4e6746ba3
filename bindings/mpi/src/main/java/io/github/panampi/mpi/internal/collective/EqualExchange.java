package io.github.panampi.mpi.internal.collective;

import static io.github.panampi.mpi.internal.core.Native.enter;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.memory.Frame;
import io.github.panampi.lifecycle.memory.Region;
import io.github.panampi.memory.Buf;
import io.github.panampi.mpi.internal.comm.Communicator;
import io.github.panampi.mpi.internal.core.Buffers;
import io.github.panampi.mpi.internal.core.Sentinels;
import io.github.panampi.mpi.internal.datatype.PackedType;
import io.github.panampi.raw.neutral.Forms;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** The operations without a root whose pieces are equal. With null to send, they are in place. */
public enum EqualExchange {
    /** Gives one piece to all peers. */
    ALL_GATHER,
    /** Gives each peer a piece of its own. */
    ALL_TO_ALL;

    public <R> R run(Form<R> form, Communicator comm, Peers peers, @Nullable Region<?> data, Buf<?> received) {
        Region<?> into = Region.of(received);
        if (data == null) {
            comm.requireIntra("An operation in place");
        } else {
            if (peers.includeSelf(comm)) {
                Buffers.checkSizes(data, into, this == ALL_GATHER ? comm.size() : 1);
            }
            Buffers.checkApart(data, into);
        }
        int sources = peers.sources(comm);
        int destinations = peers.destinations(comm);
        long receives = PackedType.count(into, Buffers.pieceCount(into, sources));
        long sends = data == null
                ? receives
                : PackedType.count(data, Buffers.pieceCount(data, this == ALL_GATHER ? 1 : destinations));
        // Open MPI does nothing, or fails, unless both sides have a count. So one without peers repeats the other.
        Region<?> outgoing = data == null || destinations == 0 ? into : data;
        Region<?> incoming = sources == 0 ? outgoing : into;
        long count = destinations == 0 ? receives : sends;
        long each = sources == 0 ? count : receives;
        Buffers.checkCount(Math.max(RootArguments.count(data), PackedType.count(into)));
        try (Call call = enter()) {
            long on = comm.handle(call);
            Frame frame = form.frame(call);
            MemorySegment from = data == null ? Sentinels.IN_PLACE : frame.in(data);
            MemorySegment to =
                    data == null && this == ALL_TO_ALL ? frame.inOut(into) : frame.refill(peers.filled(comm, into));
            long sent = Form.datatype(call, outgoing, true);
            // An all-gather passes on what it has received.
            long got = Form.datatype(call, incoming, this == ALL_GATHER && peers.includeSelf(comm));
            long info = form.info(call);
            long out = call.word();
            int code;
            if (peers == Peers.ALL && this == ALL_GATHER) {
                code = Forms.MPI_Allgather(form.kind, from, count, sent, to, each, got, on, info, out);
            } else if (peers == Peers.ALL) {
                code = Forms.MPI_Alltoall(form.kind, from, count, sent, to, each, got, on, info, out);
            } else if (this == ALL_GATHER) {
                code = Forms.MPI_Neighbor_allgather(form.kind, from, count, sent, to, each, got, on, info, out);
            } else {
                code = Forms.MPI_Neighbor_alltoall(form.kind, from, count, sent, to, each, got, on, info, out);
            }
            return form.finish(call, frame, code);
        }
    }
}
