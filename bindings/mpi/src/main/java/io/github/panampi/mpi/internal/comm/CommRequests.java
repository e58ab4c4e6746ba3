package io.github.panampi.mpi.internal.comm;

import static io.github.panampi.mpi.internal.core.Native.check;
import static io.github.panampi.mpi.internal.core.Native.onThisRank;
import static io.github.panampi.raw.neutral.Constants.MPI_COMM_NULL;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.os.Libc;
import io.github.panampi.mpi.Request;
import io.github.panampi.mpi.internal.core.Native;
import io.github.panampi.mpi.internal.faults.Fault;
import io.github.panampi.mpi.internal.request.CompletionAction;
import io.github.panampi.mpi.internal.request.NativePersistent;
import io.github.panampi.mpi.internal.request.NativeRequest;
import io.github.panampi.mpi.internal.request.OpenRequests;
import io.github.panampi.mpi.internal.vendor.UnreceivedMessages;
import io.github.panampi.raw.neutral.Calls.MPI_Comm_free;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The requests that need a communicator to stay alive: collective operations, buffered sends and persistent receives.
 *
 * <p>The standard lets a program free it beneath them. But Open MPI then works on freed memory, and {@link UnreceivedMessages}
 * would take a persistent receive's messages. So the last of them to end frees it.
 */
public final class CommRequests {
    private static final boolean DUPLICATES_ALONE = Fault.IDUP_MIXES_WITH_COLLECTIVES.present();
    private static final boolean KEPT_FOR_MESSAGES = Fault.LAST_MESSAGE_CRASHES.present();
    /** Only the communicators that have some. Its lock guards the fields below too. */
    private static final Map<Communicator, CommRequests> ALL = new HashMap<>();

    private final Communicator comm;
    /** Each one's operation, and the request that the program has. */
    private final Map<NativeRequest, Request> requests = new HashMap<>();

    private int messages;
    private long closedHandle = MPI_COMM_NULL;
    private @Nullable NativeRequest duplication;

    private CommRequests(Communicator comm) {
        this.comm = comm;
    }

    /** Keeps a communicator for a request that has just been made and has no epilogue. */
    public static <R extends Request> R add(Communicator comm, R request) {
        NativeRequest operation = operationOf(request);
        operation.then(join(comm, operation, request));
        return request;
    }

    private static NativeRequest operationOf(Request request) {
        return request instanceof NativePersistent persistent ? persistent.operation() : (NativeRequest) request;
    }

    /** Does so for a send or a receive, where the library needs that: MPICH 4.1 to 4.3 would drive UCX from within UCX. */
    public static <R extends Request> R addMessage(Communicator comm, R request) {
        if (keptForMessages(comm)) {
            operationOf(request).then(joinMessages(comm, _ -> {}));
        }
        return request;
    }

    /** Tells whether {@link #addMessage} has anything to do. */
    public static boolean keptForMessages(Communicator comm) {
        return KEPT_FOR_MESSAGES && !comm.isPredefined();
    }

    /** Does what {@link #addMessage} does for messages that have an epilogue. The result takes its place, and must be told of their release. */
    public static CompletionAction joinMessages(Communicator comm, CompletionAction epilogue) {
        if (!keptForMessages(comm)) {
            return epilogue;
        }
        CommRequests dependents;
        synchronized (ALL) {
            dependents = ALL.computeIfAbsent(comm, CommRequests::new);
            dependents.messages++;
        }
        return new CompletionAction() {
            @Override
            public void completed(Call call) {
                epilogue.completed(call);
            }

            @Override
            public void released(Call call) {
                epilogue.released(call);
                dependents.leave(call, null);
            }
        };
    }

    /** Keeps a communicator for a request, until the result is told that it is released. */
    public static CompletionAction join(Communicator comm, NativeRequest operation, Request request) {
        CommRequests dependents;
        synchronized (ALL) {
            dependents = ALL.computeIfAbsent(comm, CommRequests::new);
            dependents.requests.put(operation, request);
        }
        return new CompletionAction() {
            @Override
            public void completed(Call call) {}

            @Override
            public void released(Call call) {
                dependents.leave(call, operation);
            }
        };
    }

    /** Notes the latest {@code MPI_Comm_idup}, for {@link #awaitDuplication}. */
    static void duplicating(Communicator comm, NativeRequest operation) {
        synchronized (ALL) {
            CommRequests dependents = ALL.get(comm);
            if (dependents != null && DUPLICATES_ALONE) {
                dependents.duplication = operation;
            }
        }
    }

    /**
     * Must precede a nonblocking collective operation. Open MPI's {@code MPI_Comm_idup} starts some of its own whenever
     * it makes progress, and those would be matched with the program's: the job hangs, or gets wrong results.
     */
    public static void awaitDuplication(Communicator comm) {
        NativeRequest latest;
        synchronized (ALL) {
            CommRequests dependents = ALL.get(comm);
            latest = dependents == null ? null : dependents.duplication;
        }
        if (latest != null && latest.active()) {
            comm.checkOpen();
            OpenRequests.await(latest);
        }
    }

    /** Returns the handle for making a communicator, window or file, which takes such operations too. */
    public static long parent(Call call, Communicator comm) {
        awaitDuplication(comm);
        return comm.handle(call);
    }

    /**
     * Frees a communicator that is closed, now or after its last dependent.
     *
     * @param unseen whether no tool need hear of it, which spares a job the milliseconds of linking the function
     */
    static void free(Call call, Communicator comm, long handle, boolean unseen) {
        synchronized (ALL) {
            CommRequests dependents = ALL.get(comm);
            if (dependents != null) {
                dependents.closedHandle = handle;
                return;
            }
        }
        freeNow(call, handle, unseen);
    }

    /** Refuses a disconnect that a request could be started after. Unlike a free, it cannot be left for later. */
    static void requireNoPersistent(Communicator comm) {
        if (of(comm).values().stream().anyMatch(request -> request instanceof NativePersistent it && !it.released())) {
            throw new IllegalStateException(
                    "Cannot disconnect " + comm + ": close its persistent requests first" + onThisRank());
        }
    }

    /** Waits for those in flight. A request that fails keeps its failure for whoever awaits it. */
    static void awaitAll(Communicator comm) {
        of(comm).keySet().forEach(OpenRequests::await);
    }

    private static Map<NativeRequest, Request> of(Communicator comm) {
        synchronized (ALL) {
            CommRequests dependents = ALL.get(comm);
            return dependents == null ? Map.of() : Map.copyOf(dependents.requests);
        }
    }

    private static void freeNow(Call call, long handle, boolean unseen) {
        UnreceivedMessages.discard(handle);
        long cell = Native.handles(call, handle);
        check(
                unseen
                        ? (int) Libc.call(Native.RUNTIME.function("PMPI_Comm_free"), cell, 0, 0)
                        : MPI_Comm_free.call(cell));
    }

    /** Lets go of one of the requests, or with null of one of the messages. */
    private void leave(Call call, @Nullable NativeRequest operation) {
        long handle;
        synchronized (ALL) {
            if (operation == null) {
                messages--;
            } else {
                requests.remove(operation);
            }
            if (!requests.isEmpty() || messages > 0) {
                return;
            }
            ALL.remove(comm);
            handle = closedHandle;
        }
        if (handle != MPI_COMM_NULL) {
            freeNow(call, handle, false);
        }
    }
}
