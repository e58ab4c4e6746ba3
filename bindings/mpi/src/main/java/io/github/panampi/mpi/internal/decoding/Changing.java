package io.github.panampi.mpi.internal.decoding;

import static io.github.panampi.tool.Invocation.NONE;

import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.lifecycle.tools.DecodedCall;
import io.github.panampi.lifecycle.tools.LibraryFamily.Decoder;
import io.github.panampi.lifecycle.tools.Prototype;
import io.github.panampi.raw.neutral.Handles;
import io.github.panampi.tool.CommInfo;
import io.github.panampi.tool.NativeFunction.Kind;
import org.jspecify.annotations.Nullable;

/** Decodes a function that frees, renames or cancels its first argument, so that what is known of it is outdated. */
final class Changing implements Decoder {
    private final String type;
    private final boolean byAddress;
    private final int newName;
    private final Kind kind;

    Changing(Prototype function) {
        type = function.types().getFirst().replace("*", "");
        byAddress = function.types().getFirst().endsWith("*");
        newName = function.typed("char*");
        kind = switch (function.name().substring(function.name().indexOf('_') + 1)) {
            case "Cancel" -> Kind.CANCEL;
            case "Request_free", "Comm_free" -> Kind.FREE;
            case "Comm_disconnect", "Win_free", "File_close" -> Kind.COLLECTIVE;
            default -> Kind.OTHER;
        };
    }

    @Override
    public Kind kind() {
        return kind;
    }

    @Override
    public void before(DecodedCall call) {
        long handle = call.get(0);
        if (byAddress && handle != 0) {
            handle = type.equals("MPI_File") ? Handles.readFile(handle) : Handles.read(handle);
        }
        Workspace workspace = Workspace.of(call);
        // This may run again for the same call, by when the handle is forgotten.
        if (workspace.changing != handle) {
            workspace.changing = handle;
            workspace.peers = call.seen() || newName >= 0 ? peers(handle) : Peers.NOBODY;
        }
        call.describe(NONE, NONE, workspace.peers.info);
        if (type.equals("MPI_Request")) {
            Requests.doubt(handle, call);
        } else if (newName < 0) {
            // Another thread may get this handle for a new object before the call has returned.
            put(handle, null);
        }
    }

    private Peers peers(long handle) {
        return switch (handle == 0 ? "" : type) {
            case "MPI_Comm" -> Peers.ofCommunicator(handle);
            case "MPI_Win" -> Peers.ofWindow(handle);
            case "MPI_File" -> Peers.ofFile(handle);
            default -> Peers.NOBODY;
        };
    }

    @Override
    public void after(DecodedCall call) {
        Workspace workspace = Workspace.of(call);
        if (newName >= 0) {
            if (call.result() == 0) {
                put(workspace.changing, workspace.peers.named(Mem.getString(call.get(newName))));
            }
        } else if (call.result() != 0) {
            put(workspace.changing, workspace.peers.localSize == 0 ? null : workspace.peers);
        } else if (type.equals("MPI_Datatype")) {
            TypeSizes.forget(workspace.changing);
        } else if (type.equals("MPI_Comm")) {
            // A callback from the call may have looked the handle up again.
            Peers now = Peers.COMMUNICATORS.get(workspace.changing);
            if (now != null && now.info.id() == CommInfo.UNKNOWN) {
                put(workspace.changing, null);
            }
        }
    }

    @Override
    public void release(DecodedCall call) {
        Workspace.of(call).changing = 0;
    }

    private void put(long handle, @Nullable Peers peers) {
        switch (type) {
            case "MPI_Comm" -> Peers.COMMUNICATORS.put(handle, peers);
            case "MPI_Win" -> Peers.WINDOWS.put(handle, peers);
            case "MPI_File" -> Peers.FILES.put(handle, peers);
            case "MPI_Datatype" -> TypeSizes.forget(handle);
            default -> {}
        }
    }

    @Override
    public boolean followsHandles() {
        return true;
    }
}
