package io.github.panampi.mpi;

import static io.github.panampi.mpi.internal.core.Native.RUNTIME;
import static io.github.panampi.mpi.internal.core.Native.check;
import static io.github.panampi.mpi.internal.core.Native.enter;
import static io.github.panampi.mpi.internal.core.Native.refuse;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.Resource;
import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.mpi.internal.comm.CommRequests;
import io.github.panampi.mpi.internal.comm.Communicator;
import io.github.panampi.mpi.internal.core.CStrings;
import io.github.panampi.mpi.internal.core.CloseAll;
import io.github.panampi.mpi.internal.core.Features;
import io.github.panampi.mpi.internal.core.Hints;
import io.github.panampi.raw.neutral.Calls.MPI_Close_port;
import io.github.panampi.raw.neutral.Calls.MPI_Comm_accept;
import io.github.panampi.raw.neutral.Calls.MPI_Comm_connect;
import io.github.panampi.raw.neutral.Calls.MPI_Lookup_name;
import io.github.panampi.raw.neutral.Calls.MPI_Open_port;
import io.github.panampi.raw.neutral.Calls.MPI_Publish_name;
import io.github.panampi.raw.neutral.Calls.MPI_Unpublish_name;
import io.github.panampi.raw.neutral.Handles;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * An address at which another group can {@linkplain Comm#connect connect} to this process. One that is not closed is
 * closed with the runtime.
 */
public final class Port implements AutoCloseable {
    /** MPICH 5's own names outgrow its {@code MPI_MAX_PORT_NAME} on UCX, unless a hint tells it of more room. */
    private static final int ROOM = 4096;

    private static final String ROOM_HINT = "port_name_size";
    private static final Set<String> OPEN = ConcurrentHashMap.newKeySet();
    /** Open MPI's limit for a key of its name server is the lowest. */
    private static final int SERVICE_ROOM = 256;

    private final Owner owner;

    private static final class Owner extends Resource {
        private final String name;
        private final Map<String, Map<String, String>> services = new ConcurrentHashMap<>();

        Owner(String name) {
            super(RUNTIME, Release.LOCAL);
            this.name = name;
            OPEN.add(name);
        }

        void unpublish(Call call, String service) {
            Map<String, String> hints = services.remove(service);
            if (hints == null) {
                throw refuse("This port is not published as " + service);
            }
            try (Hints info = Hints.of(call, hints)) {
                check(MPI_Unpublish_name.call(call.string(service), info.handle(), call.string(name)));
            }
        }

        @Override
        protected void release(Call call) {
            OPEN.remove(name);
            try {
                CloseAll.newestFirst(List.copyOf(services.keySet()), service -> unpublish(call, service));
            } finally {
                check(MPI_Close_port.call(call.string(name)));
            }
        }

        @Override
        public String toString() {
            return "This port";
        }
    }

    private Port(String name) {
        owner = new Owner(name);
    }

    static Port open(Map<String, String> hints) {
        Features.require(Feature.PORTS);
        try (Call call = enter();
                Hints info = withRoom(call, hints)) {
            long name = call.alloc(ROOM);
            check(MPI_Open_port.call(info.handle(), name));
            return new Port(Mem.getString(name));
        }
    }

    static Optional<String> lookUp(String service, Map<String, String> hints) {
        Features.require(Feature.PORTS);
        try (Call call = enter();
                Hints info = withRoom(call, hints)) {
            long name = call.alloc(ROOM);
            check(MPI_Lookup_name.call(service(call, service), info.handle(), name));
            return Optional.of(Mem.getString(name));
        } catch (MpiException e) {
            if (e.errorClass() == ErrorClass.NAME) {
                return Optional.empty();
            }
            throw e;
        }
    }

    private static Hints withRoom(Call call, Map<String, String> hints) {
        Map<String, String> all = new HashMap<>(hints);
        all.put(ROOM_HINT, Integer.toString(ROOM));
        return Hints.of(call, all);
    }

    private static long service(Call call, String service) {
        return CStrings.of(call, "A service's name", service, SERVICE_ROOM);
    }

    static Comm accept(Communicator comm, String port, int root, Map<String, String> hints) {
        Features.require(Feature.PORTS);
        if (comm.rank() == root && !OPEN.contains(port)) {
            throw refuse("The root has no open port named '" + port + "', so nobody could connect");
        }
        return meet(comm, port, root, hints, MPI_Comm_accept::call);
    }

    static Comm connect(Communicator comm, String port, int root, Map<String, String> hints) {
        Features.require(Feature.PORTS);
        return meet(comm, port, root, hints, MPI_Comm_connect::call);
    }

    private interface Meeting {
        int call(long port, long info, int root, long comm, long result);
    }

    private static Comm meet(Communicator comm, String port, int root, Map<String, String> hints, Meeting meeting) {
        comm.requireIntra("A connection");
        try (Call call = enter();
                Hints info = Hints.of(call, hints)) {
            boolean atRoot = comm.member("root", root) == comm.rank();
            long name = atRoot ? CStrings.of(call, "A port's name", port, ROOM) : call.string("");
            long cell = call.alloc(Handles.SIZE);
            check(meeting.call(name, info.handle(), root, CommRequests.parent(call, comm), cell));
            return comm.derive(call, cell);
        }
    }

    /** Returns the text that the other side needs, which may be sent in any way. */
    public String name() {
        owner.checkOpen();
        return owner.name;
    }

    /** Lets others find the port with {@link Mpi#lookUpPort}, until it closes ({@code MPI_Publish_name}). */
    public void publish(String service, Map<String, String> hints) {
        try (Call call = enter();
                Hints info = Hints.of(call, hints)) {
            call.use(owner);
            if (owner.services.containsKey(service)) {
                throw refuse("This port is already published as " + service);
            }
            check(MPI_Publish_name.call(service(call, service), info.handle(), call.string(owner.name)));
            owner.services.put(service, Map.copyOf(hints));
        }
    }

    /** Takes back a {@link #publish} ({@code MPI_Unpublish_name}). */
    public void unpublish(String service) {
        try (Call call = enter()) {
            call.use(owner).unpublish(call, service);
        }
    }

    /** Unpublishes the port and closes it ({@code MPI_Close_port}). Connections that were made live on. */
    @Override
    public void close() {
        owner.close();
    }
}
