package io.github.panampi.mpi.internal.decoding;

import static io.github.panampi.tool.Invocation.NONE;

import io.github.panampi.lifecycle.tools.CallFrame;
import io.github.panampi.lifecycle.tools.LibraryFamily.Decoder;
import io.github.panampi.lifecycle.tools.Prototype;
import io.github.panampi.raw.neutral.Handles;

/** Decodes a function that frees, renames or cancels its first argument, so that what is known of it is outdated. */
final class Changing implements Decoder {
    private final String type;
    private final boolean byAddress;

    Changing(Prototype function) {
        type = function.types().getFirst().replace("*", "");
        byAddress = function.types().getFirst().endsWith("*");
    }

    @Override
    public void before(CallFrame call) {
        long handle = byAddress && call.get(0) != 0 ? Handles.read(call.get(0)) : call.get(0);
        Workspace.of(call).changing = handle;
        Peers peers = Peers.NOBODY;
        if (call.seen() && handle != 0 && type.equals("MPI_Comm")) {
            peers = Peers.ofCommunicator(handle);
        } else if (call.seen() && handle != 0 && type.equals("MPI_Win")) {
            peers = Peers.ofWindow(handle);
        }
        call.describe(NONE, NONE, peers.label);
        if (type.equals("MPI_Request")) {
            Requests.doubt(handle);
        }
        // Another thread may get this handle for a new object before the call has returned.
        forget(handle);
    }

    /** A callback from the call may have looked the handle up again. */
    @Override
    public void after(CallFrame call) {
        forget(Workspace.of(call).changing);
    }

    private void forget(long handle) {
        switch (type) {
            case "MPI_Comm" -> Peers.COMMUNICATORS.put(handle, null);
            case "MPI_Win" -> Peers.WINDOWS.put(handle, null);
            case "MPI_Datatype" -> TypeSizes.forget(handle);
            default -> {}
        }
    }

    @Override
    public boolean followsHandles() {
        return true;
    }
}
