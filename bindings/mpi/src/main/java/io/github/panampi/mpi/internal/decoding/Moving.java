package io.github.panampi.mpi.internal.decoding;

import static io.github.panampi.raw.neutral.Constants.MPI_MESSAGE_NO_PROC;
import static io.github.panampi.raw.neutral.Constants.MPI_STATUS_IGNORE;
import static io.github.panampi.tool.Invocation.NONE;

import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.lifecycle.tools.DecodedCall;
import io.github.panampi.lifecycle.tools.LibraryFamily.Decoder;
import io.github.panampi.lifecycle.tools.LibraryFamily.Likeness;
import io.github.panampi.lifecycle.tools.Notes;
import io.github.panampi.lifecycle.tools.Prototype;
import io.github.panampi.lifecycle.tools.Toolbox;
import io.github.panampi.lifecycle.tools.TransferList;
import io.github.panampi.raw.neutral.Handles;
import io.github.panampi.raw.neutral.Statuses;
import io.github.panampi.tool.NativeFunction.Form;
import io.github.panampi.tool.NativeFunction.Kind;
import io.github.panampi.tool.Operator;
import io.github.panampi.tool.Transfer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decodes any function that does not act on requests or handles: what it names, moves and starts. */
final class Moving implements Decoder {
    /** Each message that a probe has matched. */
    private static final HandleMap<Matched> MESSAGES = new HandleMap<>();

    private record Matched(Peers peers, long number) {}

    private final Kind kind;
    private final @Nullable Making making;
    private final Flow[] flows;
    /** The last flow, if it needs a status. */
    private final @Nullable Flow awaited;

    private final boolean persistent;
    private final int comm;
    private final int window;
    private final int file;
    private final int op;
    private final int datatype;
    private final boolean rooted;
    private final int peer;
    private final int tag;
    private final int status;
    private final int request;
    private final int flag;
    private final int newMessage;
    private final int message;
    private final @Nullable Likeness likeness;

    Moving(Prototype function, Kind kind, List<Roles.Role> roles) {
        this.kind = kind;
        making = Making.of(function);
        flows = roles.stream().map(role -> new Flow(function, role)).toArray(Flow[]::new);
        awaited = flows.length > 0 && flows[flows.length - 1].byStatus ? flows[flows.length - 1] : null;
        persistent = function.name().contains("_init");
        comm = function.typed("MPI_Comm");
        window = function.typed("MPI_Win");
        file = function.typed("MPI_File");
        op = kind == Kind.OTHER ? -1 : function.typed("MPI_Op");
        datatype = function.typed("MPI_Datatype");
        rooted = function.named("root") >= 0;
        peer = window >= 0 ? function.named("target_rank", "rank") : function.named("dest", "source", "root");
        tag = function.named("tag", "sendtag");
        status = function.typed("MPI_Status*");
        request = function.types().lastIndexOf("MPI_Request*") == function.named("request")
                ? function.named("request")
                : -1;
        flag = function.named("flag");
        newMessage = comm >= 0 ? function.typed("MPI_Message*") : -1;
        message = comm < 0 ? function.typed("MPI_Message*") : -1;
        likeness = comm >= 0 && (kind == Kind.MESSAGE || kind == Kind.COLLECTIVE) ? CallLikeness.of(function) : null;
    }

    @Override
    public boolean followsHandles() {
        return request >= 0 || newMessage >= 0 || making != null;
    }

    @Override
    public Kind kind() {
        return kind;
    }

    @Override
    public Form form() {
        return request < 0 ? Form.BLOCKING : persistent ? Form.PERSISTENT : Form.NONBLOCKING;
    }

    @Override
    public boolean canWait() {
        return flows.length > 0 && awaited == null && !followsHandles();
    }

    @Override
    public boolean canWait(DecodedCall call) {
        return likeness != null && (status < 0 || call.get(status) != MPI_STATUS_IGNORE);
    }

    @Override
    public @Nullable Likeness likeness() {
        return likeness;
    }

    @Override
    public void before(DecodedCall call) {
        if (!call.seen() && newMessage < 0) {
            if (request >= 0) {
                Workspace.of(call).request = Requests.nextNumber();
            }
            return;
        }
        long handle = message < 0 || call.get(message) == 0 ? MPI_MESSAGE_NO_PROC : Handles.read(call.get(message));
        Matched matched = handle == MPI_MESSAGE_NO_PROC ? null : MESSAGES.get(handle);
        Peers peers = matched == null ? peers(call) : matched.peers;
        int named = peer < 0 ? NONE : (int) call.get(peer);
        call.describe(
                peer < 0 ? NONE : rooted ? peers.rootInWorld(named) : peers.inWorld(named),
                tag < 0 ? NONE : Flow.neutralTag(call.get(tag)),
                peers.info);
        if (op >= 0) {
            call.describe(operator(call));
        }
        if (message < 0 || handle != MPI_MESSAGE_NO_PROC) {
            for (Flow flow : flows) {
                flow.describe(call, peers);
            }
        }
        boolean needsStatus = awaited != null || kind == Kind.PROBE;
        if (needsStatus || followsHandles()) {
            Workspace.of(call).remember(peers);
        }
        if (request >= 0 || matched != null) {
            number(call, matched == null ? Requests.nextNumber() : matched.number);
        }
        if (needsStatus && status >= 0 && call.get(status) == MPI_STATUS_IGNORE) {
            call.lend(status, Statuses.SIZE);
        }
    }

    private void number(DecodedCall call, long number) {
        Workspace.of(call).request = number;
        if (request >= 0) {
            call.addRequest(number);
        }
        for (int i = 0; i < call.ledger().size(); i++) {
            call.ledger().get(i).setRequest(number);
        }
    }

    private Operator operator(DecodedCall call) {
        Notes notes = call.notes();
        Notes.Reduction reduction = notes == null ? null : notes.reduction();
        return reduction == null ? WireTypes.operator(call.get(op), call.get(datatype)) : reduction.operator();
    }

    private Peers peers(DecodedCall call) {
        if (comm >= 0) {
            return Peers.ofCommunicator(call.get(comm));
        }
        if (window >= 0) {
            return Peers.ofWindow(call.get(window));
        }
        return file >= 0 ? Peers.ofFile(call.get(file)) : Peers.NOBODY;
    }

    @Override
    public void after(DecodedCall call) {
        TransferList transfers = call.ledger();
        if (call.result() != 0) {
            transfers.truncate(0);
            return;
        }
        if (making != null) {
            making.register(call);
        }
        int last = transfers.size() - 1;
        boolean open = awaited != null && last >= 0 && transfers.get(last).kind() == awaited.kind;
        if (request >= 0) {
            Workspace workspace = Workspace.of(call);
            if (Toolbox.inspected() && call.seen() && mayShareItsHandle(transfers)) {
                DistinctRequests.ensure(call.get(request), workspace.scratch());
            }
            Requests.created(Handles.read(call.get(request)), call, workspace, open, persistent);
            transfers.truncate(persistent ? 0 : open ? last : last + 1);
        } else if (open) {
            Workspace workspace = Workspace.of(call);
            workspace.settleLast(transfers, workspace.peers, call.get(status));
        } else if (kind == Kind.PROBE
                && (call.seen() || newMessage >= 0)
                && (flag < 0 || Mem.getInt(call.get(flag)) != 0)) {
            found(call, Workspace.of(call));
        }
    }

    private boolean mayShareItsHandle(TransferList transfers) {
        boolean sends = kind == Kind.MESSAGE && awaited == null && !transfers.isEmpty();
        return !persistent && (sends || (kind == Kind.COLLECTIVE && file < 0));
    }

    private void found(DecodedCall call, Workspace workspace) {
        long number = newMessage < 0 ? 0 : Requests.nextNumber();
        if (newMessage >= 0) {
            MESSAGES.put(Handles.read(call.get(newMessage)), new Matched(workspace.peers, number));
        }
        call.findings()
                .append(Transfer.Kind.RECEIVE, call.function(), workspace.peers.info, NONE, NONE, 0)
                .setRequest(number);
        workspace.settleLast(call.findings(), workspace.peers, call.get(status));
    }
}
