package io.github.panampi.mpi.internal.decoding;

import static io.github.panampi.raw.neutral.Constants.MPI_ERR_IN_STATUS;
import static io.github.panampi.raw.neutral.Constants.MPI_STATUSES_IGNORE;
import static io.github.panampi.raw.neutral.Constants.MPI_STATUS_IGNORE;
import static io.github.panampi.tool.Invocation.NONE;

import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.lifecycle.tools.CallFrame;
import io.github.panampi.lifecycle.tools.LibraryFamily.Decoder;
import io.github.panampi.lifecycle.tools.Prototype;
import io.github.panampi.lifecycle.tools.TransferList;
import io.github.panampi.raw.neutral.Statuses;

/** Decodes the waits and tests, in which nonblocking receives get their source and size. */
final class Completing implements Decoder {
    private final int count;
    private final int requests;
    private final int statuses;
    private final boolean manyStatuses;
    private final int flag;
    private final int index;
    private final int outcount;
    private final int indices;

    Completing(Prototype function) {
        count = function.named("count", "incount");
        requests = function.typed("MPI_Request*");
        statuses = function.typed("MPI_Status*");
        manyStatuses = function.named("array_of_statuses") >= 0;
        flag = function.named("flag");
        index = function.named("indx");
        outcount = function.named("outcount");
        indices = function.named("array_of_indices");
    }

    @Override
    public boolean followsHandles() {
        return true;
    }

    @Override
    public void before(CallFrame call) {
        call.describe(NONE, NONE, "");
        Workspace workspace = Workspace.of(call);
        int given = call.get(requests) == 0 ? 0 : count < 0 ? 1 : (int) call.get(count);
        Requests.hold(workspace, call.get(requests), given, true);
        boolean needsStatus = false;
        for (int i = 0; i < given; i++) {
            Requests.Entry entry = workspace.held[i];
            if (entry != null) {
                needsStatus |= entry.open;
                list(entry, call.ledger());
            }
        }
        if (needsStatus && call.get(statuses) == (manyStatuses ? MPI_STATUSES_IGNORE : MPI_STATUS_IGNORE)) {
            call.lend(statuses, (manyStatuses ? given : 1L) * Statuses.SIZE);
        }
    }

    private static void list(Requests.Entry entry, TransferList transfers) {
        for (int i = 0; i < entry.transfers.size(); i++) {
            transfers.append(entry.transfers.get(i));
        }
    }

    @Override
    public void after(CallFrame call) {
        call.ledger().truncate(0);
        boolean partly = manyStatuses && call.result() == MPI_ERR_IN_STATUS;
        if (!partly && (call.result() != 0 || (flag >= 0 && Mem.getInt(call.get(flag)) == 0))) {
            return;
        }
        Workspace workspace = Workspace.of(call);
        // MPI_UNDEFINED, as an index or a count, is negative.
        int done = index >= 0 ? 1 : outcount >= 0 ? Mem.getInt(call.get(outcount)) : workspace.heldCount;
        for (int i = 0; i < done; i++) {
            int position =
                    index >= 0 ? Mem.getInt(call.get(index)) : indices >= 0 ? Decoders.intAt(call.get(indices), i) : i;
            Requests.Entry entry = position >= 0 && position < workspace.heldCount ? workspace.held[position] : null;
            long status = call.get(statuses) + (long) i * Statuses.SIZE;
            if (entry == null || (partly && (!entry.open || Statuses.error(status) != 0))) {
                continue;
            }
            entry.active = false;
            if (entry.open && !(entry.doubtful && workspace.cancelled(status))) {
                call.ledger().append(entry.transfers.get(entry.transfers.size() - 1));
                workspace.settleLast(call.ledger(), entry.peers, status);
            }
        }
    }

    @Override
    public void release(CallFrame call) {
        Requests.release(Workspace.of(call));
    }
}
