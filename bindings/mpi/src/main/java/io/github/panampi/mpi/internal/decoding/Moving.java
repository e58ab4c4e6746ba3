package io.github.panampi.mpi.internal.decoding;

import static io.github.panampi.raw.neutral.Constants.MPI_MESSAGE_NO_PROC;
import static io.github.panampi.raw.neutral.Constants.MPI_STATUS_IGNORE;
import static io.github.panampi.tool.Invocation.NONE;

import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.lifecycle.tools.CallFrame;
import io.github.panampi.lifecycle.tools.LibraryFamily.Decoder;
import io.github.panampi.lifecycle.tools.Prototype;
import io.github.panampi.lifecycle.tools.TransferList;
import io.github.panampi.raw.neutral.Handles;
import io.github.panampi.raw.neutral.Statuses;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Decodes any function that does not act on requests or handles: what it names, moves and starts. */
final class Moving implements Decoder {
    private final Flow[] flows;
    /** The last flow, if it needs a status. */
    private final @Nullable Flow awaited;

    private final boolean persistent;
    private final int comm;
    private final int window;
    private final int peer;
    private final int tag;
    private final int status;
    private final int request;
    private final int flag;
    private final int newMessage;
    private final int message;

    Moving(Prototype function, List<Roles.Role> roles) {
        flows = roles.stream().map(role -> new Flow(function, role)).toArray(Flow[]::new);
        awaited = flows.length > 0 && flows[flows.length - 1].byStatus ? flows[flows.length - 1] : null;
        persistent = function.name().contains("_init");
        comm = function.typed("MPI_Comm");
        window = function.typed("MPI_Win");
        peer = window >= 0 ? function.named("target_rank", "rank") : function.named("dest", "source", "root");
        tag = function.named("tag", "sendtag");
        status = function.typed("MPI_Status*");
        request = function.types().lastIndexOf("MPI_Request*") == function.named("request")
                ? function.named("request")
                : -1;
        flag = function.named("flag");
        newMessage = comm >= 0 ? function.typed("MPI_Message*") : -1;
        message = comm < 0 ? function.typed("MPI_Message*") : -1;
    }

    @Override
    public boolean followsHandles() {
        return request >= 0 || newMessage >= 0;
    }

    @Override
    public boolean canWait() {
        return flows.length > 0 && awaited == null && !followsHandles();
    }

    @Override
    public void before(CallFrame call) {
        if (!call.seen() && newMessage < 0) {
            return;
        }
        Peers peers = peers(call);
        call.describe(
                peer < 0 ? NONE : peers.inWorld((int) call.get(peer)),
                tag < 0 ? NONE : Flow.neutralTag(call.get(tag)),
                peers.label);
        if (message >= 0 && (call.get(message) == 0 || Handles.read(call.get(message)) == MPI_MESSAGE_NO_PROC)) {
            return;
        }
        for (Flow flow : flows) {
            flow.describe(call, peers);
        }
        if (awaited != null || followsHandles()) {
            Workspace.of(call).remember(peers);
        }
        if (awaited != null && status >= 0 && call.get(status) == MPI_STATUS_IGNORE) {
            call.lend(status, Statuses.SIZE);
        }
    }

    private Peers peers(CallFrame call) {
        if (comm >= 0) {
            return Peers.ofCommunicator(call.get(comm));
        }
        if (window >= 0) {
            return Peers.ofWindow(call.get(window));
        }
        return message >= 0 && call.get(message) != 0
                ? Objects.requireNonNullElse(Peers.MESSAGES.get(Handles.read(call.get(message))), Peers.NOBODY)
                : Peers.NOBODY;
    }

    @Override
    public void after(CallFrame call) {
        TransferList transfers = call.ledger();
        if (call.result() != 0) {
            transfers.truncate(0);
            return;
        }
        int last = transfers.size() - 1;
        boolean open = awaited != null && last >= 0 && transfers.get(last).kind() == awaited.kind;
        if (request >= 0) {
            Requests.created(Handles.read(call.get(request)), call, Workspace.of(call).peers, open, persistent);
            transfers.truncate(persistent ? 0 : open ? last : last + 1);
        } else if (open) {
            Workspace workspace = Workspace.of(call);
            workspace.settleLast(transfers, workspace.peers, call.get(status));
        } else if (newMessage >= 0 && (flag < 0 || Mem.getInt(call.get(flag)) != 0)) {
            Peers.MESSAGES.put(Handles.read(call.get(newMessage)), Workspace.of(call).peers);
        }
    }
}
