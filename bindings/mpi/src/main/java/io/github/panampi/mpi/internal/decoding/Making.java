package io.github.panampi.mpi.internal.decoding;

import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.lifecycle.tools.DecodedCall;
import io.github.panampi.lifecycle.tools.Prototype;
import io.github.panampi.raw.neutral.Handles;
import org.jspecify.annotations.Nullable;

/** Gives a new communicator, window or file its {@link Lineage}. */
final class Making {
    private final String type;
    private final int made;
    /** The communicator that it is made from, or -1. */
    private final int parent;

    private final boolean duplicates;
    private final int tag;
    private final int stringTag;

    private Making(Prototype function, String type) {
        this.type = type;
        made = function.typed(type + "*");
        parent = function.typed("MPI_Comm");
        duplicates = function.name().contains("dup");
        tag = function.named("tag");
        stringTag = function.named("stringtag");
    }

    /** Returns null for a function that makes none. */
    static @Nullable Making of(Prototype function) {
        for (String type : new String[] {"MPI_Comm", "MPI_Win", "MPI_File"}) {
            if (function.typed(type + "*") >= 0 && !function.name().endsWith("_get_parent")) {
                return new Making(function, type);
            }
        }
        return null;
    }

    /** Follows a call that has succeeded. */
    void register(DecodedCall call) {
        Peers from = parent < 0 ? Peers.NOBODY : Peers.ofCommunicator(call.get(parent));
        long cell = call.get(made);
        Peers child;
        if (type.equals("MPI_Win")) {
            child = from.child("a window of");
            Peers.WINDOWS.put(Handles.read(cell), child);
        } else if (type.equals("MPI_File")) {
            child = from.child("a file of");
            Peers.FILES.put(Handles.readFile(cell), child);
        } else {
            // A duplicate is known without asking the library, which may not be asked until a request for one is
            // complete.
            child = duplicates ? from.duplicate() : from.child(Handles.read(cell), tag(call));
            Peers.COMMUNICATORS.put(Handles.read(cell), child.localSize == 0 ? null : child);
        }
        if (child.localSize > 0) {
            call.setMade(child.info);
        }
    }

    private long tag(DecodedCall call) {
        if (stringTag >= 0) {
            return Mem.getString(call.get(stringTag)).hashCode();
        }
        return tag >= 0 ? call.get(tag) : 0;
    }
}
