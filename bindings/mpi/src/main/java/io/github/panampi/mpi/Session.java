package io.github.panampi.mpi;

import static io.github.panampi.mpi.internal.core.Native.RUNTIME;
import static io.github.panampi.mpi.internal.core.Native.check;
import static io.github.panampi.mpi.internal.core.Native.enter;
import static io.github.panampi.mpi.internal.core.Native.refuse;
import static io.github.panampi.raw.neutral.Constants.MPI_ERRORS_RETURN;
import static io.github.panampi.raw.neutral.Constants.MPI_INFO_NULL;
import static io.github.panampi.raw.neutral.Constants.MPI_MAX_PSET_NAME_LEN;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.Resource;
import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.mpi.internal.comm.NativeGroup;
import io.github.panampi.mpi.internal.core.Features;
import io.github.panampi.mpi.internal.core.Hints;
import io.github.panampi.mpi.internal.core.Native;
import io.github.panampi.mpi.internal.core.SessionOrigin;
import io.github.panampi.raw.neutral.Calls.MPI_Group_from_session_pset;
import io.github.panampi.raw.neutral.Calls.MPI_Session_finalize;
import io.github.panampi.raw.neutral.Calls.MPI_Session_get_info;
import io.github.panampi.raw.neutral.Calls.MPI_Session_get_nth_pset;
import io.github.panampi.raw.neutral.Calls.MPI_Session_get_num_psets;
import io.github.panampi.raw.neutral.Calls.MPI_Session_get_pset_info;
import io.github.panampi.raw.neutral.Calls.MPI_Session_init;
import io.github.panampi.raw.neutral.Handles;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * A library's own way into MPI, which shares no communicator with the rest of the program. It names sets of processes,
 * from which groups and then communicators are made.
 *
 * {@snippet :
 * try (Session session = mpi.session(Map.of())) {
 *     Comm all = session.group(Session.WORLD).createComm("org.example.solver", Map.of());
 * }
 * }
 */
public final class Session implements AutoCloseable {
    /** The set of all the processes that were launched together. */
    public static final String WORLD = "mpi://WORLD";
    /** The set of this process alone. */
    public static final String SELF = "mpi://SELF";

    private final Owner owner;

    private static final class Owner extends Resource {
        private final long handle;
        private final SessionOrigin origin = SessionOrigin.ofSession();

        Owner(long handle) {
            super(RUNTIME, Release.COLLECTIVE);
            this.handle = handle;
        }

        @Override
        protected void release(Call call) {
            origin.closeDescendants();
            long cell = Native.handles(call, handle);
            check(MPI_Session_finalize.call(cell));
        }

        @Override
        public String toString() {
            return "This session";
        }
    }

    private Session(long handle) {
        owner = new Owner(handle);
    }

    static Session open(Map<String, String> hints) {
        Features.require(Feature.SESSIONS);
        try (Call call = enter();
                Hints info = Hints.of(call, hints)) {
            long cell = call.alloc(Handles.SIZE);
            check(MPI_Session_init.call(info.handle(), MPI_ERRORS_RETURN, cell));
            return new Session(Handles.read(cell));
        }
    }

    /** Returns the names of the process sets ({@code MPI_Session_get_num_psets}, {@code MPI_Session_get_nth_pset}). */
    public List<String> processSets() {
        try (Call call = enter()) {
            long handle = call.use(owner).handle;
            check(MPI_Session_get_num_psets.call(handle, MPI_INFO_NULL, call.word()));
            List<String> names = new ArrayList<>();
            for (int i = 0, count = Mem.getInt(call.word()); i < count; i++) {
                long name = call.alloc(MPI_MAX_PSET_NAME_LEN + 1L);
                check(MPI_Session_get_nth_pset.call(handle, MPI_INFO_NULL, i, call.ints(MPI_MAX_PSET_NAME_LEN), name));
                names.add(Mem.getString(name));
            }
            return List.copyOf(names);
        }
    }

    /** Describes a process set; "mpi_size" is always there ({@code MPI_Session_get_pset_info}). */
    public Map<String, String> describe(String processSet) {
        try (Call call = enter()) {
            long cell = call.alloc(Handles.SIZE);
            check(MPI_Session_get_pset_info.call(call.use(owner).handle, known(call, processSet), cell));
            return Hints.take(call, cell);
        }
    }

    /** Returns the members of a process set ({@code MPI_Group_from_session_pset}). */
    public Group group(String processSet) {
        try (Call call = enter()) {
            long cell = call.alloc(Handles.SIZE);
            check(MPI_Group_from_session_pset.call(call.use(owner).handle, known(call, processSet), cell));
            return NativeGroup.created(cell, owner.origin);
        }
    }

    private long known(Call call, String processSet) {
        List<String> names = processSets();
        if (names.stream().noneMatch(processSet::equalsIgnoreCase)) {
            throw refuse("There is no process set " + processSet + ", only " + names);
        }
        return call.string(processSet);
    }

    /** Returns the hints that the library is using ({@code MPI_Session_get_info}). */
    public Map<String, String> hints() {
        try (Call call = enter()) {
            long cell = call.alloc(Handles.SIZE);
            check(MPI_Session_get_info.call(call.use(owner).handle, cell));
            return Hints.take(call, cell);
        }
    }

    /**
     * Closes the groups, communicators, windows and files that descend from the session, and ends it
     * ({@code MPI_Session_finalize}). This may wait for the processes that share its communicators.
     */
    @Override
    public void close() {
        owner.close();
    }
}
