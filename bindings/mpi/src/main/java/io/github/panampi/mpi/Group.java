package io.github.panampi.mpi;

import static io.github.panampi.mpi.Native.RUNTIME;
import static io.github.panampi.mpi.Native.check;
import static io.github.panampi.mpi.Native.enter;
import static io.github.panampi.raw.neutral.Constants.MPI_GROUP_EMPTY;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.Resource;
import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.raw.neutral.Calls.MPI_Comm_group;
import io.github.panampi.raw.neutral.Calls.MPI_Group_free;
import io.github.panampi.raw.neutral.Calls.MPI_Group_size;
import io.github.panampi.raw.neutral.Handles;

/**
 * An ordered set of processes, from which communicators are made. Nothing here communicates.
 *
 * <p>Each method that returns a group returns a new one. A group that is not closed is freed with the runtime.
 */
public final class Group implements AutoCloseable {
    private final Owner owner;

    private static final class Owner extends Resource {
        private final long handle;

        Owner(long handle) {
            super(RUNTIME, Release.LOCAL);
            this.handle = handle;
        }

        @Override
        protected void release(Call call) {
            if (handle != MPI_GROUP_EMPTY) {
                long cell = call.alloc(Handles.SIZE);
                Handles.write(cell, handle);
                check(MPI_Group_free.call(cell));
            }
        }

        @Override
        public String toString() {
            return "This group";
        }
    }

    private Group(long handle) {
        owner = new Owner(handle);
    }

    /** Takes over the handle that the library has just written to an address. */
    static Group created(long cell) {
        return new Group(Handles.read(cell));
    }

    static Group of(Communicator comm) {
        try (Call call = enter()) {
            long cell = call.alloc(Handles.SIZE);
            check(MPI_Comm_group.call(comm.handle(call), cell));
            return created(cell);
        }
    }

    /** Returns the native handle, which stays valid for the length of the call. */
    long handle(Call call) {
        return call.use(owner).handle;
    }

    /** Returns the number of members ({@code MPI_Group_size}). */
    public int size() {
        try (Call call = enter()) {
            long size = call.alloc(Integer.BYTES);
            check(MPI_Group_size.call(handle(call), size));
            return Mem.getInt(size);
        }
    }

    /** Frees the group ({@code MPI_Group_free}). What was made from it lives on. Closing again does nothing. */
    @Override
    public void close() {
        owner.close();
    }
}
