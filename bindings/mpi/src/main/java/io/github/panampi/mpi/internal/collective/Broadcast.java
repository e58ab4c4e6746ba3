package io.github.panampi.mpi.internal.collective;

import static io.github.panampi.mpi.internal.core.Native.enter;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.memory.Frame;
import io.github.panampi.lifecycle.memory.Region;
import io.github.panampi.memory.Buf;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.internal.comm.Communicator;
import io.github.panampi.mpi.internal.datatype.LargeCounts;
import io.github.panampi.mpi.internal.datatype.PackedType;
import io.github.panampi.mpi.internal.faults.Fault;
import io.github.panampi.raw.neutral.Forms;
import io.github.panampi.raw.neutral.Forms.Kind;
import java.lang.foreign.MemorySegment;

/** Barrier and broadcast. */
public final class Broadcast {
    private Broadcast() {}

    public static <R> R barrier(Form<R> form, Communicator comm) {
        try (Call call = enter()) {
            long on = comm.handle(call);
            int code = Forms.MPI_Barrier(form.kind, on, form.info(call), call.word());
            return form.finish(call, form.frame(call), code);
        }
    }

    public static <R> R broadcast(Form<R> form, Communicator comm, Buf<?> buf, int root) {
        Region<?> data = Region.of(buf);
        try (Call call = enter()) {
            long on = comm.handle(call);
            int at = comm.root(root);
            long count = LargeCounts.count(data);
            long type = count == PackedType.count(data)
                    ? Form.datatype(call, data, false)
                    : form.keep(call, LargeCounts.datatype(call, data));
            Frame frame = form.frame(call);
            MemorySegment memory = comm.isRoot(root) || root == Comm.PROC_NULL ? frame.in(data) : frame.refill(data);
            if (needsScatter(form, comm, root, count)) {
                return form.finish(call, frame, Scatter.toEach(call, form, comm, memory, count, type, at));
            }
            int code = Forms.MPI_Bcast(form.kind, memory, count, type, at, on, form.info(call), call.word());
            return form.finish(call, frame, code);
        }
    }

    /**
     * Tells whether a request must broadcast across an intercommunicator by a scatter. The libraries skip an empty broadcast,
     * which an idle rank may pass, and then number that rank's later collectives differently from the others'. And MPICH sends
     * to rank 0 of the other group, which then passes on the buffer of its rank that has the root's number.
     */
    private static boolean needsScatter(Form<?> form, Communicator comm, int root, long count) {
        if (form.kind == Kind.BLOCKING || !comm.isInter()) {
            return false;
        }
        if (count == 0) {
            return comm.allJava();
        }
        boolean passedOn = root == Comm.ROOT ? comm.rank() > 0 && comm.peerCount() > 1 : root > 0 && comm.size() > 1;
        return passedOn && Fault.INTER_BROADCAST_MISROUTED.present();
    }
}
