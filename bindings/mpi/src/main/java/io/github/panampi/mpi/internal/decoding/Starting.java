package io.github.panampi.mpi.internal.decoding;

import static io.github.panampi.tool.Invocation.NONE;

import io.github.panampi.lifecycle.tools.DecodedCall;
import io.github.panampi.lifecycle.tools.LibraryFamily.Decoder;
import io.github.panampi.lifecycle.tools.Prototype;
import io.github.panampi.tool.CommInfo;
import io.github.panampi.tool.NativeFunction;
import io.github.panampi.tool.Transfer;

/** Decodes {@code MPI_Start} and {@code MPI_Startall}, which move what the requests' creators have described. */
final class Starting implements Decoder {
    private final int count;
    private final int requests;

    Starting(Prototype function) {
        count = function.named("count");
        requests = function.typed("MPI_Request*");
    }

    @Override
    public NativeFunction.Kind kind() {
        return NativeFunction.Kind.START;
    }

    @Override
    public boolean followsHandles() {
        return true;
    }

    private int count(DecodedCall call) {
        return call.get(requests) == 0 ? 0 : count < 0 ? 1 : (int) call.get(count);
    }

    @Override
    public void before(DecodedCall call) {
        call.describe(NONE, NONE, CommInfo.NONE);
        Workspace workspace = Workspace.of(call);
        Requests.hold(workspace, call.get(requests), count(call), false);
        for (int i = 0; i < count(call); i++) {
            Requests.Entry entry = workspace.held[i];
            if (entry != null) {
                call.addRequest(entry.number);
            }
            int counted = entry == null ? 0 : entry.transfers.size() - (entry.open ? 1 : 0);
            for (int j = 0; entry != null && j < counted; j++) {
                if (entry.transfers.get(j).kind() != Transfer.Kind.NO_DATA) {
                    call.ledger().append(entry.transfers.get(j));
                }
            }
        }
    }

    @Override
    public void after(DecodedCall call) {
        if (call.result() != 0) {
            call.ledger().truncate(0);
            return;
        }
        for (int i = 0; i < count(call); i++) {
            Requests.Entry entry = Workspace.of(call).held[i];
            if (entry != null) {
                Requests.started(entry, Decoders.handleAt(call.get(requests), i));
            }
        }
    }

    @Override
    public void release(DecodedCall call) {
        Requests.release(Workspace.of(call));
    }
}
