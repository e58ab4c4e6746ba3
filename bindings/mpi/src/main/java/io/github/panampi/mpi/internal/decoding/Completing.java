package io.github.panampi.mpi.internal.decoding;

import static io.github.panampi.raw.neutral.Constants.MPI_ERR_IN_STATUS;
import static io.github.panampi.raw.neutral.Constants.MPI_ERR_PENDING;
import static io.github.panampi.raw.neutral.Constants.MPI_STATUSES_IGNORE;
import static io.github.panampi.raw.neutral.Constants.MPI_STATUS_IGNORE;
import static io.github.panampi.tool.Invocation.NONE;

import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.lifecycle.tools.DecodedCall;
import io.github.panampi.lifecycle.tools.LibraryFamily.Decoder;
import io.github.panampi.lifecycle.tools.Prototype;
import io.github.panampi.lifecycle.tools.TransferList;
import io.github.panampi.raw.neutral.Statuses;
import io.github.panampi.tool.CommInfo;
import io.github.panampi.tool.NativeFunction.Kind;
import org.jspecify.annotations.Nullable;

/** Decodes the waits and tests, in which nonblocking receives get their source and size. */
final class Completing implements Decoder {
    private final Kind kind;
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
        kind = function.name().contains("_Test")
                ? Kind.TEST
                : index >= 0 || indices >= 0 ? Kind.WAIT_ANY : Kind.WAIT_ALL;
    }

    @Override
    public Kind kind() {
        return kind;
    }

    @Override
    public boolean followsHandles() {
        return true;
    }

    @Override
    public void before(DecodedCall call) {
        call.describe(NONE, NONE, CommInfo.NONE);
        Workspace workspace = Workspace.of(call);
        int given = call.get(requests) == 0 ? 0 : count < 0 ? 1 : (int) call.get(count);
        Requests.hold(workspace, call.get(requests), given, true);
        boolean needsStatus = false;
        for (int i = 0; i < given; i++) {
            Requests.Entry entry = workspace.held[i];
            if (entry != null) {
                call.addRequest(entry.number);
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
    public void after(DecodedCall call) {
        call.ledger().truncate(0);
        call.clearRequests();
        Workspace workspace = Workspace.of(call);
        boolean partly = manyStatuses && call.result() == MPI_ERR_IN_STATUS;
        if (!partly && call.result() != 0) {
            endFailed(call, workspace);
            return;
        }
        if (!partly && flag >= 0 && Mem.getInt(call.get(flag)) == 0) {
            return;
        }
        // MPI_UNDEFINED, as an index or a count, is negative.
        int done = index >= 0 ? 1 : outcount >= 0 ? Mem.getInt(call.get(outcount)) : workspace.heldCount;
        boolean told = call.get(statuses) != (manyStatuses ? MPI_STATUSES_IGNORE : MPI_STATUS_IGNORE);
        for (int i = 0; i < done; i++) {
            int position =
                    index >= 0 ? Mem.getInt(call.get(index)) : indices >= 0 ? Decoders.intAt(call.get(indices), i) : i;
            Requests.Entry entry = held(workspace, position);
            long status = call.get(statuses) + (long) i * Statuses.SIZE;
            int code = !partly ? 0 : told ? Statuses.error(status) : MPI_ERR_PENDING;
            if (entry == null || code == MPI_ERR_PENDING) {
                continue;
            }
            if (code == 0 && entry.open && !(entry.doubtful && workspace.cancelled(status))) {
                call.ledger().append(entry.transfers.get(entry.transfers.size() - 1));
                workspace.settleLast(call.ledger(), entry.peers, status);
            }
            end(call, entry);
        }
    }

    private static Requests.@Nullable Entry held(Workspace workspace, int position) {
        return position >= 0 && position < workspace.heldCount ? workspace.held[position] : null;
    }

    /** A call with one status returns the error of the request that it has ended. */
    private void endFailed(DecodedCall call, Workspace workspace) {
        int position = index < 0 ? 0 : call.get(index) == 0 ? -1 : Mem.getInt(call.get(index));
        Requests.Entry entry = manyStatuses ? null : held(workspace, position);
        if (entry != null) {
            end(call, entry);
        }
    }

    private static void end(DecodedCall call, Requests.Entry entry) {
        call.addRequest(entry.number);
        entry.active = false;
        for (int i = 0; !entry.persistent && i < entry.transfers.size(); i++) {
            entry.transfers.get(i).from(null, false);
        }
    }

    @Override
    public void release(DecodedCall call) {
        Requests.release(Workspace.of(call));
    }
}
