package io.github.panampi.mpi.internal.op;

import static io.github.panampi.mpi.internal.core.Native.RUNTIME;
import static io.github.panampi.mpi.internal.core.Native.check;
import static io.github.panampi.mpi.internal.core.Native.enter;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.JobEnd;
import io.github.panampi.lifecycle.Resource;
import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.mpi.internal.core.Native;
import io.github.panampi.raw.neutral.Calls;
import io.github.panampi.raw.neutral.Handles;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;

/**
 * A native operation that calls Java. It lasts until the runtime closes. What is closed after it, such
 * as a tool or an attribute, may still reduce, and must then make another.
 */
public final class JavaOp extends Resource {
    /** Replaces each item at {@code right} with its combination with the item at {@code left}. */
    public interface Callback {
        void combine(long left, long right, int count, long datatype);
    }

    private static final FunctionDescriptor USER_FUNCTION =
            FunctionDescriptor.ofVoid(JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG);

    private final long handle;
    private volatile boolean freed;

    private JavaOp(long handle) {
        super(RUNTIME, Release.LOCAL);
        this.handle = handle;
    }

    /** Returns a new operation. If the callback throws, which only a bug can make it, the job ends. */
    public static JavaOp create(Callback callback, boolean commutative) {
        MethodHandle upcall;
        try {
            MethodType type = USER_FUNCTION.toMethodType().insertParameterTypes(0, Callback.class);
            upcall = MethodHandles.lookup().findStatic(JavaOp.class, "upcall", type);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("JavaOp has no upcall", e);
        }
        Native.RUNTIME.criticalCalls().operationsMayCallBack();
        // The stub is never freed: the library may finish an abandoned operation as late as in finalize.
        MemorySegment stub = Linker.nativeLinker().upcallStub(upcall.bindTo(callback), USER_FUNCTION, Arena.global());
        try (Call call = enter()) {
            check(Calls.PMPI_Op_create.call(stub.address(), commutative ? 1 : 0, call.word()));
            return new JavaOp(Handles.read(call.word()));
        }
    }

    @SuppressWarnings("UnusedMethod") // The library calls it.
    private static void upcall(Callback callback, long left, long right, long count, long datatype) {
        try {
            callback.combine(left, right, Mem.getInt(count), Handles.read(datatype));
        } catch (Throwable bug) {
            JobEnd.fail(bug);
        }
    }

    public long handle() {
        return handle;
    }

    public boolean freed() {
        return freed;
    }

    @Override
    protected void release(Call call) {
        freed = true;
        Handles.write(call.word(), handle);
        check(Calls.PMPI_Op_free.call(call.word()));
    }
}
