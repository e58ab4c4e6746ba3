package io.github.panampi.mpi.internal.comm;

import static io.github.panampi.mpi.internal.core.Native.RUNTIME;
import static io.github.panampi.mpi.internal.core.Native.check;
import static io.github.panampi.mpi.internal.core.Native.onThisRank;
import static io.github.panampi.mpi.internal.core.Native.refuse;
import static io.github.panampi.raw.neutral.Constants.MPI_ANY_SOURCE;
import static io.github.panampi.raw.neutral.Constants.MPI_COMM_NULL;
import static io.github.panampi.raw.neutral.Constants.MPI_COMM_SELF;
import static io.github.panampi.raw.neutral.Constants.MPI_COMM_WORLD;
import static io.github.panampi.raw.neutral.Constants.MPI_ERRORS_RETURN;
import static io.github.panampi.raw.neutral.Constants.MPI_PROC_NULL;
import static io.github.panampi.raw.neutral.Constants.MPI_ROOT;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.Resource;
import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.internal.core.Attributes;
import io.github.panampi.mpi.internal.core.SessionOrigin;
import io.github.panampi.raw.neutral.Calls.MPI_Comm_disconnect;
import io.github.panampi.raw.neutral.Calls.PMPI_Comm_rank;
import io.github.panampi.raw.neutral.Calls.PMPI_Comm_remote_size;
import io.github.panampi.raw.neutral.Calls.PMPI_Comm_set_errhandler;
import io.github.panampi.raw.neutral.Calls.PMPI_Comm_size;
import io.github.panampi.raw.neutral.Calls.PMPI_Comm_test_inter;
import io.github.panampi.raw.neutral.Handles;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A communicator's native handle, and the ranks that are valid in it. */
public final class Communicator extends Resource implements Comm {
    private static volatile boolean everInter;

    private final long handle;
    private final int rank;
    private final int size;
    private final boolean inter;
    private final int peerCount;
    private final String label;
    private final boolean predefined;
    private final SessionOrigin origin;
    /** Null unless other code owns the handle. */
    private final @Nullable AdoptedComm loan;

    private volatile @Nullable NeighborCounts degrees;
    private @Nullable Boolean allJava;
    private @Nullable Attributes attributes;
    private boolean disconnecting;
    private boolean ofTool;

    private Communicator(
            Call call, long handle, Release release, String label, SessionOrigin origin, @Nullable AdoptedComm loan) {
        super(RUNTIME, release);
        this.handle = handle;
        this.label = label;
        this.origin = origin;
        this.loan = loan;
        predefined = false;
        long result = call.alloc(Integer.BYTES);
        check(PMPI_Comm_test_inter.call(handle, result));
        inter = Mem.getInt(result) != 0;
        check(PMPI_Comm_rank.call(handle, result));
        rank = Mem.getInt(result);
        check(PMPI_Comm_size.call(handle, result));
        size = Mem.getInt(result);
        if (inter) {
            noteInter();
            check(PMPI_Comm_remote_size.call(handle, result));
        }
        peerCount = Mem.getInt(result);
    }

    /** Its rank and size are known, which spares every job the linking of two functions. */
    private Communicator(long handle, Release release, String label, int rank, int size) {
        super(RUNTIME, release);
        this.handle = handle;
        this.label = label;
        this.rank = rank;
        this.size = size;
        origin = SessionOrigin.WORLD;
        loan = null;
        predefined = release == Release.NEVER;
        inter = false;
        peerCount = size;
    }

    private static void noteInter() {
        everInter = true;
    }

    /** Tells whether this rank has had an intercommunicator, and so may be connected to another job. */
    public static boolean everInter() {
        return everInter;
    }

    /** Returns the communicators that the program has made and not closed. */
    public static List<Comm> allOpen() {
        return RUNTIME.resources(Communicator.class).stream()
                .filter(comm -> comm.loan == null)
                .map(Comm.class::cast)
                .toList();
    }

    public static Comm world() {
        return new Communicator(
                MPI_COMM_WORLD, Release.NEVER, "MPI_COMM_WORLD", RUNTIME.rank().orElseThrow(), RUNTIME.size());
    }

    public static Comm self() {
        return new Communicator(MPI_COMM_SELF, Release.NEVER, "MPI_COMM_SELF", 0, 1);
    }

    /** Takes over a tool's duplicate of the world, which has inherited its error handler. */
    public static Communicator copyOfWorld(long handle) {
        Communicator copy = new Communicator(
                handle, Release.LOCAL, "this communicator", RUNTIME.rank().orElseThrow(), RUNTIME.size());
        copy.ofTool = true;
        return copy;
    }

    /** Takes over a handle that the library has just made, which is not {@code MPI_COMM_NULL}. */
    public static Communicator created(Call call, long handle) {
        return created(call, handle, SessionOrigin.WORLD);
    }

    public static Communicator created(Call call, long handle, SessionOrigin origin) {
        check(PMPI_Comm_set_errhandler.call(handle, MPI_ERRORS_RETURN));
        Communicator comm = new Communicator(call, handle, Release.LOCAL, "this communicator", origin, null);
        origin.add(comm);
        return comm;
    }

    static Communicator borrowed(Call call, long handle, AdoptedComm loan) {
        return new Communicator(call, handle, Release.LOCAL, "this borrowed communicator", SessionOrigin.WORLD, loan);
    }

    /** Takes over the handle that the library has made from this one and written to an address. */
    public Communicator derive(Call call, long cell) {
        return created(call, Handles.read(cell), origin);
    }

    public Optional<Comm> deriveIfMember(Call call, long cell) {
        return Handles.read(cell) == MPI_COMM_NULL ? Optional.empty() : Optional.of(derive(call, cell));
    }

    public SessionOrigin origin() {
        return origin;
    }

    public synchronized Attributes attributes() {
        RUNTIME.checkOpen();
        checkOpen();
        if (attributes == null) {
            attributes = new Attributes();
        }
        return attributes;
    }

    boolean isPredefined() {
        return predefined;
    }

    /** Returns the attributes for adding one. Those of a predefined communicator must then end with the runtime. */
    public synchronized Attributes attributesToSet() {
        if (predefined) {
            attributes().deleteWithRuntime();
        }
        return attributes();
    }

    /** Returns the native handle, which stays valid for the length of the call. */
    public long handle(Call call) {
        return call.use(this).handle;
    }

    /** Returns the native handle to a thread on the lane, where no other can close it. */
    public long handleOnLane() {
        checkOpen();
        return handle;
    }

    @Override
    public int rank() {
        RUNTIME.checkOpen();
        checkOpen();
        return rank;
    }

    @Override
    public int size() {
        RUNTIME.checkOpen();
        checkOpen();
        return size;
    }

    @Override
    public boolean isInter() {
        RUNTIME.checkOpen();
        checkOpen();
        return inter;
    }

    /** Returns how many ranks this one can address: those of the remote group, if there is one. */
    public int peerCount() {
        return peerCount;
    }

    /** Tells whether all ranks are known to be Java's. They all give the same answer. */
    public boolean allJava() {
        Boolean known = allJava;
        if (known == null) {
            known = JavaMembers.makeUp(this);
            allJava = known;
        }
        return known;
    }

    /** Returns how many pieces a neighbourhood collective receives. Throws if there is no topology. */
    public int inDegree() {
        return degrees().in();
    }

    /** Returns how many pieces a neighbourhood collective sends. Throws if there is no topology. */
    public int outDegree() {
        return degrees().out();
    }

    /** Returns the indices of the neighbours that lie beyond the edge of a grid. */
    public Set<Integer> absentNeighbors() {
        return degrees().absent();
    }

    private NeighborCounts degrees() {
        NeighborCounts known = degrees;
        if (known == null) {
            known = NeighborCounts.of(this);
            degrees = known;
        }
        return known;
    }

    /** Checks a destination, and returns it as the library spells it. */
    public int destination(int peer) {
        if (peer >= 0 && peer < peerCount) {
            return peer;
        }
        if (peer == PROC_NULL) {
            return MPI_PROC_NULL;
        }
        throw noSuchRank("destination", peer);
    }

    /** Checks a source, and returns it as the library spells it. */
    public int source(int peer) {
        if (peer >= 0 && peer < peerCount) {
            return peer;
        }
        return switch (peer) {
            case ANY_SOURCE -> MPI_ANY_SOURCE;
            case PROC_NULL -> MPI_PROC_NULL;
            default -> throw noSuchRank("source", peer);
        };
    }

    /** Checks the root of a collective operation, and returns it as the library spells it. */
    public int root(int root) {
        if (root >= 0 && root < peerCount) {
            return root;
        }
        if (inter && (root == ROOT || root == PROC_NULL)) {
            return root == ROOT ? MPI_ROOT : MPI_PROC_NULL;
        }
        throw noSuchRank("root", root);
    }

    /** Checks a rank that can be neither a wildcard nor nobody. */
    public int member(String role, int peer) {
        if (peer < 0 || peer >= peerCount) {
            throw noSuchRank(role, peer);
        }
        return peer;
    }

    /** Tells whether this process is the root that it has named. */
    public boolean isRoot(int root) {
        return root == (inter ? ROOT : rank);
    }

    /** Throws if this is an intercommunicator, on which an operation is not defined. */
    public void requireIntra(String operation) {
        if (inter) {
            throw new IllegalStateException(
                    operation + " is not defined on an intercommunicator: merge it first" + onThisRank());
        }
    }

    public void requireInter(String operation) {
        if (!isInter()) {
            throw new IllegalStateException(operation + " needs an intercommunicator" + onThisRank());
        }
    }

    private IllegalArgumentException noSuchRank(String role, int peer) {
        String given = switch (peer) {
            case ANY_SOURCE -> "ANY_SOURCE";
            case ANY_TAG -> "ANY_TAG";
            case PROC_NULL -> "PROC_NULL";
            case ROOT -> "ROOT";
            default -> Integer.toString(peer);
        };
        String group = inter ? "the remote group of " + label : label;
        return refuse("The " + role + " " + given + " is not a rank of " + group + ", which has ranks 0 to "
                + (peerCount - 1));
    }

    @Override
    public void disconnect() {
        checkOpen();
        if (predefined || (loan != null && !loan.isParent())) {
            throw new IllegalStateException("Cannot disconnect " + label + ", which Java does not own" + onThisRank());
        }
        CommRequests.requireNoPersistent(this);
        disconnecting = true;
        try {
            close();
        } catch (RuntimeException e) {
            disconnecting = false;
            throw e;
        }
    }

    /** Freeing is collective by the standard, but no library waits in it. An attribute's clean-up may. */
    @Override
    protected boolean waits() {
        return disconnecting || attributes != null;
    }

    @Override
    protected void release(Call call) {
        origin.remove(this);
        try {
            if (attributes != null) {
                attributes.deleteAll();
            }
        } finally {
            if (loan != null) {
                loan.end();
            }
            long cell = call.alloc(Handles.SIZE);
            Handles.write(cell, handle);
            if (disconnecting) {
                CommRequests.awaitAll(this);
                check(MPI_Comm_disconnect.call(cell));
            } else if (loan == null) {
                CommRequests.free(call, this, handle, ofTool);
            }
        }
    }

    @Override
    public String toString() {
        return label;
    }
}
