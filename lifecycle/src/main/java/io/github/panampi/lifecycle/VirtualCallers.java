package io.github.panampi.lifecycle;

import static java.lang.invoke.MethodType.methodType;

import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MutableCallSite;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Lets virtual threads call a runtime. There may be millions, so each borrows its native memory for the length of a call.
 *
 * <p>A virtual thread that blocked in the library would hold its carrier, and the thread that it waits for might never run.
 * So a function that may wait runs on a platform thread, while the virtual one parks.
 */
final class VirtualCallers {
    private static final int MOST_IDLE = 64;

    private final CallGate gate;
    private final Predicate<String> returnsAtOnce;
    private final Thread opener = Thread.currentThread();
    private final ArrayDeque<Caller> idle = new ArrayDeque<>();
    /** The functions that may wait. They are called directly until the first virtual thread comes. */
    private final Queue<MutableCallSite> direct = new ConcurrentLinkedQueue<>();

    private volatile boolean anyHasCome;

    private static final class StandIns {
        static final Executor THREADS = Executors.newCachedThreadPool(
                Thread.ofPlatform().daemon().name("panampi-blocking-", 0).factory());

        private StandIns() {}
    }

    VirtualCallers(CallGate gate, Predicate<String> returnsAtOnce) {
        this.gate = gate;
        this.returnsAtOnce = returnsAtOnce;
    }

    /** Returns a caller that no thread uses, if there is one. */
    synchronized @Nullable Caller borrow() {
        if (!anyHasCome) {
            anyHasCome = true;
            direct.forEach(site -> site.setTarget(byKindOfThread(site.getTarget())));
            MutableCallSite.syncAll(direct.toArray(MutableCallSite[]::new));
            direct.clear();
        }
        return idle.pollLast();
    }

    /** Takes a caller back, and tells whether it is kept. */
    synchronized boolean keep(Caller caller) {
        return idle.size() < MOST_IDLE && idle.add(caller);
    }

    /**
     * Returns a handle of a native function that any thread may call. It takes no lock: it runs in a class's initializer, and
     * virtual threads that wait for that class hold their carriers, so one that is next in line for a lock might never run.
     */
    MethodHandle link(String function, MethodHandle handle) {
        if (returnsAtOnce.test(function)) {
            return handle;
        }
        if (anyHasCome) {
            return byKindOfThread(handle);
        }
        MutableCallSite site = new MutableCallSite(handle);
        direct.add(site);
        // The first virtual thread may have come meanwhile, and missed this site.
        return anyHasCome ? byKindOfThread(handle) : site.dynamicInvoker();
    }

    private MethodHandle byKindOfThread(MethodHandle function) {
        MethodHandle test = OwnMethods.method(VirtualCallers.class, "onVirtualThread", boolean.class);
        MethodHandle away = OwnMethods.method(
                        VirtualCallers.class, "callOnPlatformThread", Object.class, MethodHandle.class, Object[].class)
                .bindTo(this)
                .bindTo(function.asType(function.type().generic())
                        .asSpreader(Object[].class, function.type().parameterCount())
                        .asType(methodType(Object.class, Object[].class)))
                .asCollector(Object[].class, function.type().parameterCount())
                .asType(function.type());
        return MethodHandles.guardWithTest(test.bindTo(this), away, function);
    }

    boolean onVirtualThread() {
        return Thread.currentThread().isVirtual();
    }

    @Nullable
    Object callOnPlatformThread(MethodHandle function, Object[] arguments) throws Throwable {
        for (int i = 0; i < arguments.length; i++) {
            if (arguments[i] instanceof MemorySegment memory && !memory.isAccessibleBy(opener)) {
                if (!memory.scope().isAlive() || !memory.isAccessibleBy(Thread.currentThread())) {
                    return (Object) function.invokeExact(arguments); // The linker refuses it.
                }
                // Only this thread could close that arena, and it stays here until the function returns.
                arguments[i] = MemorySegment.ofAddress(memory.address());
            }
        }
        CompletableFuture<@Nullable Object> result = new CompletableFuture<>();
        StandIns.THREADS.execute(() -> {
            try {
                Object returned;
                try (Call _ = gate.enterForAnother()) {
                    returned = (Object) function.invokeExact(arguments);
                }
                result.complete(returned);
            } catch (Throwable thrown) {
                result.complete(thrown);
            }
        });
        Object outcome = result.join();
        if (outcome instanceof Throwable thrown) {
            throw thrown;
        }
        return outcome;
    }
}
