package io.github.panampi.mpi.internal.comm;

import static io.github.panampi.mpi.internal.core.Native.RUNTIME;
import static io.github.panampi.mpi.internal.core.Native.check;
import static io.github.panampi.mpi.internal.core.Native.enter;
import static io.github.panampi.mpi.internal.core.Native.refuse;
import static io.github.panampi.raw.neutral.Constants.MPI_COMM_NULL;
import static io.github.panampi.raw.neutral.Constants.MPI_COMM_NULL_COPY_FN;
import static io.github.panampi.raw.neutral.Constants.MPI_ERR_OTHER;
import static io.github.panampi.raw.neutral.Constants.MPI_KEYVAL_INVALID;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.internal.core.Native;
import io.github.panampi.raw.neutral.Calls.MPI_Comm_get_parent;
import io.github.panampi.raw.neutral.Calls.PMPI_Comm_create_keyval;
import io.github.panampi.raw.neutral.Calls.PMPI_Comm_delete_attr;
import io.github.panampi.raw.neutral.Calls.PMPI_Comm_get_parent;
import io.github.panampi.raw.neutral.Calls.PMPI_Comm_set_attr;
import io.github.panampi.raw.neutral.Handles;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * A communicator that other code owns and Java uses. An attribute on it tells when the owner frees it, after which the
 * handle must not be touched, not even to put its error handler back.
 */
public final class AdoptedComm {
    private static final Map<Long, AdoptedComm> BY_HANDLE = new ConcurrentHashMap<>();
    private static int key = MPI_KEYVAL_INVALID;

    private final long handle;
    private final ErrorHandler handler;
    private final Communicator comm;
    private final boolean parent;
    private volatile boolean freed;
    private volatile boolean ended;

    private AdoptedComm(Call call, long handle, boolean parent) {
        this.handle = handle;
        this.parent = parent;
        handler = ErrorHandler.setAside(handle);
        comm = Communicator.borrowed(call, handle, this);
    }

    public static Comm adopt(long handle) {
        try (Call call = enter()) {
            if (!ForeignHandles.isCommunicator(call, handle)) {
                throw refuse("0x" + Long.toHexString(handle) + " is not a communicator of " + RUNTIME.describe());
            }
            check(PMPI_Comm_get_parent.call(call.word()));
            return borrow(call, handle, handle == Handles.read(call.word()));
        }
    }

    /** The parent is the whole process's, and C code may hold it too. */
    public static Optional<Comm> parent() {
        try (Call call = enter()) {
            check(MPI_Comm_get_parent.call(call.word()));
            long handle = Handles.read(call.word());
            return handle == MPI_COMM_NULL ? Optional.empty() : Optional.of(borrow(call, handle, true));
        }
    }

    private static synchronized Comm borrow(Call call, long handle, boolean parent) {
        AdoptedComm loan = BY_HANDLE.get(handle);
        if (loan == null) {
            if (key == MPI_KEYVAL_INVALID) {
                check(PMPI_Comm_create_keyval.call(MPI_COMM_NULL_COPY_FN, onFreeAddress(), call.word(), 0));
                key = Mem.getInt(call.word());
            }
            loan = new AdoptedComm(call, handle, parent);
            BY_HANDLE.put(handle, loan);
            check(PMPI_Comm_set_attr.call(handle, key, handle));
        }
        return loan.comm;
    }

    /** The stub is never freed, since the library keeps the key for as long as it runs. */
    private static long onFreeAddress() {
        Native.RUNTIME.criticalCalls().forbid();
        FunctionDescriptor descriptor = FunctionDescriptor.of(JAVA_INT, JAVA_LONG, JAVA_INT, JAVA_LONG, JAVA_LONG);
        try {
            MethodHandle onFree =
                    MethodHandles.lookup().findStatic(AdoptedComm.class, "onFree", descriptor.toMethodType());
            return Linker.nativeLinker()
                    .upcallStub(onFree, descriptor, Arena.global())
                    .address();
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("onFree", e);
        }
    }

    /** The attribute's delete function. An exception that left it would end the process. */
    static int onFree(long comm, int key, long handle, long state) {
        AdoptedComm loan = BY_HANDLE.remove(handle);
        if (loan == null) {
            return 0;
        }
        loan.freed = true;
        try {
            loan.comm.close();
            return 0;
        } catch (Throwable thrown) {
            // Either a Java attribute's own delete function failed, or this thread may not call and a later close will.
            return loan.ended ? MPI_ERR_OTHER : 0;
        }
    }

    boolean isParent() {
        return parent;
    }

    /** Leaves the communicator as it was found. */
    void end() {
        ended = true;
        if (freed) {
            handler.drop();
        } else {
            BY_HANDLE.remove(handle);
            check(PMPI_Comm_delete_attr.call(handle, key));
            handler.restore();
        }
    }
}
