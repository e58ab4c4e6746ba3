package io.github.panampi.lifecycle.memory;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import io.github.panampi.lifecycle.os.Libc;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/**
 * Calls the JVM's own JNI functions as foreign functions, since only JNI can hold an array still while the collector goes on.
 * No code of ours is native. One thread at a time may use this class.
 *
 * <p>A local reference dies as soon as any native method returns on its thread, as one does whenever the JVM links a call.
 * So each becomes a lasting reference within one method handle, which has been run until it has nothing left to link.
 */
final class Jni {
    // Indexes into the function tables, which the JNI specification fixes.
    private static final int GET_ENV_OF_VM = 6;
    private static final int FIND_CLASS = 6;
    private static final int EXCEPTION_OCCURRED = 15;
    private static final int EXCEPTION_CLEAR = 17;
    private static final int PUSH_LOCAL_FRAME = 19;
    private static final int POP_LOCAL_FRAME = 20;
    private static final int NEW_GLOBAL_REF = 21;
    private static final int GET_METHOD_ID = 33;
    private static final int CALL_OBJECT_METHOD_A = 36;
    private static final int GET_STATIC_METHOD_ID = 113;
    private static final int CALL_STATIC_OBJECT_METHOD_A = 116;
    private static final int GET_STATIC_FIELD_ID = 144;
    private static final int GET_STATIC_OBJECT_FIELD = 145;
    private static final int NEW_STRING_UTF = 167;
    private static final int GET_PRIMITIVE_ARRAY_CRITICAL = 222;
    private static final int RELEASE_PRIMITIVE_ARRAY_CRITICAL = 223;
    private static final int NEW_WEAK_GLOBAL_REF = 226;
    private static final int DELETE_WEAK_GLOBAL_REF = 227;
    private static final int JNI_VERSION_1_8 = 0x10008;

    /** A method handle is compiled anew, once, after at most 127 calls. */
    private static final int CALLS_TO_SETTLE = 130;

    /** Gives a function's result to a second: {@code (second, env, function, env, first, second, third, 0, 0)}. */
    private static final MethodHandle CALL_AND_KEEP =
            MethodHandles.collectArguments(MethodHandles.insertArguments(Libc.CALL, 3, 0L, 0L, 0L, 0L), 2, Libc.CALL);

    private static final long CELL = new Block(2 * Long.BYTES).address;
    private static final long VM = findVm();
    private static final MemorySegment GET_ENV = function(VM, GET_ENV_OF_VM);
    private static final MemorySegment PIN = function(env(), GET_PRIMITIVE_ARRAY_CRITICAL);
    private static final MemorySegment UNPIN = function(env(), RELEASE_PRIMITIVE_ARRAY_CRITICAL);

    /** The thread whose interface is in the cell. */
    private static long lastThread;

    /** Where JNI finds the array that it is to refer to. */
    @SuppressWarnings("UnusedVariable")
    private static @Nullable Object handed;

    private static final long THIS_CLASS = findThisClass();
    private static final long HANDED = member(GET_STATIC_FIELD_ID, THIS_CLASS, "handed", "Ljava/lang/Object;");

    private Jni() {}

    /** Returns the calling thread's interface. A virtual thread's is its carrier's, and so is good only until it blocks. */
    static long env() {
        Thread thread = Thread.currentThread();
        if (thread.threadId() != lastThread || thread.isVirtual()) {
            Libc.call(GET_ENV, VM, CELL, JNI_VERSION_1_8);
            lastThread = thread.threadId();
        }
        return Mem.getLong(CELL);
    }

    /** Returns a reference that does not keep an array alive, or 0. */
    static long refer(long env, Object array) {
        handed = array;
        long reference = keep(NEW_WEAK_GLOBAL_REF, GET_STATIC_OBJECT_FIELD, env, THIS_CLASS, HANDED, 0);
        handed = null;
        return reference;
    }

    static void forget(long env, long reference) {
        call(DELETE_WEAK_GLOBAL_REF, env, reference, 0, 0);
    }

    /** Returns the address of a live array's first element, where it stays until {@link #unpin}. */
    static long pin(long env, long reference) {
        return Libc.call(PIN, env, reference, 0);
    }

    static void unpin(long env, long reference, long address) {
        Libc.call(UNPIN, env, reference, address, 0);
    }

    private static long call(int index, long env, long second, long third, long fourth) {
        return Libc.call(function(env, index), env, second, third, fourth);
    }

    /** Calls a function that returns a local reference, and returns what another function makes of that. */
    private static long keep(int keeper, int function, long env, long first, long second, long third) {
        call(PUSH_LOCAL_FRAME, env, 1, 0, 0);
        try {
            return (long) CALL_AND_KEEP.invokeExact(
                    function(env, keeper), env, function(env, function), env, first, second, third, 0L, 0L);
        } catch (Throwable e) {
            throw new IllegalStateException("A call of the JVM failed", e);
        } finally {
            call(POP_LOCAL_FRAME, env, 0, 0, 0);
        }
    }

    private static MemorySegment function(long table, int index) {
        return MemorySegment.ofAddress(Mem.getLong(Mem.getLong(table) + (long) index * Long.BYTES));
    }

    private static long findVm() {
        MemorySegment list = SymbolLookup.libraryLookup(System.mapLibraryName("jvm"), Arena.global())
                .findOrThrow("JNI_GetCreatedJavaVMs");
        Libc.call(list, CELL, 1, CELL + Long.BYTES);
        return Mem.getLong(CELL);
    }

    /** JNI finds only the JDK's classes from here, so this one comes from its loader, by way of the thread. */
    private static long findThisClass() {
        for (int i = 0; i < CALLS_TO_SETTLE; i++) {
            keep(NEW_GLOBAL_REF, EXCEPTION_OCCURRED, env(), 0, 0, 0);
        }
        Thread thread = Thread.currentThread();
        ClassLoader former = thread.getContextClassLoader();
        thread.setContextClassLoader(Jni.class.getClassLoader());
        try (Arena arena = Arena.ofConfined()) {
            long threads =
                    global(FIND_CLASS, arena.allocateFrom("java/lang/Thread").address(), 0, 0);
            long loaders = global(
                    FIND_CLASS, arena.allocateFrom("java/lang/ClassLoader").address(), 0, 0);
            long current = member(GET_STATIC_METHOD_ID, threads, "currentThread", "()Ljava/lang/Thread;");
            long getLoader = member(GET_METHOD_ID, threads, "getContextClassLoader", "()Ljava/lang/ClassLoader;");
            long load = member(GET_METHOD_ID, loaders, "loadClass", "(Ljava/lang/String;)Ljava/lang/Class;");
            long name = global(
                    NEW_STRING_UTF, arena.allocateFrom(Jni.class.getName()).address(), 0, 0);
            long loader = global(
                    CALL_OBJECT_METHOD_A, global(CALL_STATIC_OBJECT_METHOD_A, threads, current, 0), getLoader, 0);
            return global(
                    CALL_OBJECT_METHOD_A,
                    loader,
                    load,
                    arena.allocateFrom(JAVA_LONG, name).address());
        } finally {
            thread.setContextClassLoader(former);
        }
    }

    private static long global(int function, long first, long second, long third) {
        return found(keep(NEW_GLOBAL_REF, function, env(), first, second, third));
    }

    private static long member(int function, long type, String name, String signature) {
        try (Arena arena = Arena.ofConfined()) {
            return found(call(
                    function,
                    env(),
                    type,
                    arena.allocateFrom(name).address(),
                    arena.allocateFrom(signature).address()));
        }
    }

    private static long found(long result) {
        if (result == 0) {
            call(EXCEPTION_CLEAR, env(), 0, 0, 0);
            throw new IllegalStateException("JNI cannot reach " + Jni.class.getName());
        }
        return result;
    }
}
