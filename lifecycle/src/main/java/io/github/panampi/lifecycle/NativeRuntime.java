package io.github.panampi.lifecycle;

import io.github.panampi.lifecycle.ending.Unwinding;
import io.github.panampi.lifecycle.loader.LibcPatching;
import io.github.panampi.lifecycle.loader.NativeEnvironment;
import io.github.panampi.lifecycle.loader.NativeLibrary;
import io.github.panampi.lifecycle.loader.RankScript;
import io.github.panampi.lifecycle.loader.SignalHandlers;
import io.github.panampi.lifecycle.memory.Witness;
import io.github.panampi.lifecycle.os.Libc;
import io.github.panampi.lifecycle.os.OperatingSystem;
import io.github.panampi.memory.Scope;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The lifecycle manager: the one life of a native parallel library in this process.
 *
 * <p>It is loaded, started, and closed in this order: pending operations, handles and scopes (newest first), tools, the
 * native finalize, the symbols, the library.
 */
public final class NativeRuntime {
    private static final Map<String, NativeRuntime> FAMILIES = new HashMap<>();

    private enum State {
        NEW,
        LOADED,
        OPEN,
        /** Closed for the program, with the steps that wait for other ranks still to come. */
        LEFT,
        CLOSED
    }

    private record Loaded(NativeLibrary library, String abi, String name) {}

    final CallGate gate;
    /** The resources of the kind {@link Resource.Release#COLLECTIVE_AND_VISIBLE} that are not yet released. */
    final Set<Resource> visibleResources = ConcurrentHashMap.newKeySet();

    /** Whether a close has begun and can no longer be refused. */
    boolean closing;

    private final String family;
    private final OwnedResources owned = new OwnedResources();
    private final OwnedResources ownedByTools = new OwnedResources();
    private final CriticalCalls criticalCalls;
    private final PendingList pending = new PendingList();
    private final Background background = new Background(this);
    private volatile State state = State.NEW;
    private @Nullable Interposer interposer;
    private Downcalls downcalls = new Downcalls(this, null);
    private @Nullable Loaded loaded;
    private @Nullable Protocol protocol;
    /** The operating system's thread. After {@code main} has ended, that one goes on to shut the JVM down. */
    private long opener;

    private NativeRuntime(String family) {
        this.family = family;
        this.gate = new CallGate(family, family + " is not open: open its runtime before any call");
        this.criticalCalls = new CriticalCalls(gate);
    }

    /** Returns the process's runtime for a family of libraries, such as "MPI", whether or not it is open. */
    public static NativeRuntime of(String family) {
        synchronized (FAMILIES) {
            NativeRuntime runtime = FAMILIES.get(family);
            if (runtime == null) {
                runtime = new NativeRuntime(family);
                FAMILIES.put(family, runtime);
            }
            return runtime;
        }
    }

    /** Throws unless this runtime can still be opened, on this system and by this thread. */
    public void checkNew() {
        OperatingSystem _ = OperatingSystem.current();
        gate.checkPlatformThread();
        switch (state) {
            case NEW -> Finalization.checkNotFinished(family);
            case OPEN -> throw new IllegalStateException(family + " is already open: share the one runtime");
            case LOADED -> throw new IllegalStateException(family + " failed to start and cannot be opened again");
            case LEFT, CLOSED ->
                throw new IllegalStateException(
                        family + " was closed and cannot be opened again: the library starts only once in a process");
        }
    }

    /**
     * Takes over a library and starts it.
     *
     * @param abi which bindings fit the library
     * @param name what users call it, with its version
     * @param initializer runs the native init, with functions linked through this runtime
     */
    public synchronized void open(NativeLibrary library, String abi, String name, Supplier<Protocol> initializer) {
        checkNew();
        loaded = new Loaded(library, abi, name);
        state = State.LOADED;
        JobEnd.prepare();
        RankScript.opening();
        Protocol started;
        try (SignalHandlers _ = SignalHandlers.save()) {
            started = initializer.get();
            LibcPatching.settle(library);
        } finally {
            NativeEnvironment.withdraw();
        }
        RankScript.opened();
        protocol = started;
        opener = nativeThread();
        state = State.OPEN;
        gate.open(started.threading());
        Finalization.opened(this);
        JobEnd.watch(started);
    }

    /** Tells the tools that the program is about to get the runtime, as this object of the typed API. */
    public void announceOpen(Object typed) {
        if (interposer != null) {
            interposer.opened(typed, protocol().rank(), protocol().size());
        }
    }

    /** Returns the file of the library, if one was loaded. */
    public Optional<Path> libraryPath() {
        return loaded == null ? Optional.empty() : Optional.of(loaded.library.path());
    }

    /** Returns this process's number in the job, once the library has started. */
    public OptionalInt rank() {
        return protocol == null ? OptionalInt.empty() : OptionalInt.of(protocol.rank());
    }

    /** Returns the number of processes in the job. The library must have started. */
    public int size() {
        return protocol().size();
    }

    /** Returns the ABI of the loaded library. */
    public String abi() {
        return loaded().abi;
    }

    /** Returns the loaded library's name and file, for messages. */
    public String describe() {
        return loaded().name + " (" + library().path() + ")";
    }

    /** Tells whether the loaded library has a symbol. */
    public boolean has(String symbol) {
        return addressOrZero(symbol) != 0;
    }

    /** Returns the address of a symbol, or 0 if the loaded library lacks it. */
    public long addressOrZero(String symbol) {
        return library().find(symbol);
    }

    /** Returns the address of a function, for a call past the Java tools, or a null address if the library lacks it. */
    public MemorySegment function(String name) {
        return MemorySegment.ofAddress(addressOrZero(name));
    }

    /** Returns an address as a segment that dies when the library is released. */
    public MemorySegment scoped(long address) {
        return library().scoped(address);
    }

    /** Returns the exception for a symbol that the loaded library lacks. */
    public UnsupportedOperationException lacking(String symbol) {
        return new UnsupportedOperationException(describe() + " does not have " + symbol);
    }

    /** Tells whether several threads may be in calls at once. */
    public boolean concurrent() {
        return gate.concurrent();
    }

    /** Tells whether Java tools are attached. */
    public boolean interposed() {
        return interposer != null;
    }

    /** Tells whether a Java tool stands in front of a function. */
    public boolean interposed(String function) {
        return interposer != null && interposer.wraps(function);
    }

    /** Tells whether a preloaded tool stands in front of one of the library's functions. */
    public boolean wrapped(String function) {
        return library().find(function) != library().own(function);
    }

    /** Puts the tools on the path of every function. This must come before {@link #open}. */
    public void interpose(Interposer tools) {
        checkNew();
        interposer = tools;
        downcalls = new Downcalls(this, tools);
        criticalCalls.forbid();
    }

    /**
     * Links a function, with the tools on its path. Raw and typed calls all get their handles here. The handle checks
     * nothing, so use it only inside a {@link Call}; if the library lacks the function, calling it throws.
     */
    public MethodHandle link(String function, FunctionDescriptor descriptor, Linker.Option... options) {
        return link(function, descriptor, descriptor.toMethodType(), options);
    }

    /** Does the same for a caller whose type has a long in some places where the descriptor has an int. */
    public MethodHandle link(
            String function, FunctionDescriptor descriptor, MethodType type, Linker.Option... options) {
        return downcalls.link(function, descriptor, type, options);
    }

    /** Puts the Java tools in front of a substitute for a function that the library lacks or gets wrong. */
    public MethodHandle linkForTools(String function, MethodHandle substitute) {
        return downcalls.substitute(function, substitute);
    }

    /**
     * Lets virtual threads call, if the library grants {@link Threading#MULTIPLE}. This must come before {@link #open}.
     *
     * @param returnsAtOnce tells the functions that never wait for another process
     */
    public void admitVirtualThreads(Predicate<String> returnsAtOnce) {
        gate.virtual = new VirtualCallers(gate, returnsAtOnce);
    }

    /** Returns the runtime's own thread. */
    public Background background() {
        return background;
    }

    /**
     * Begins a call.
     *
     * @throws IllegalStateException if the runtime is not open, or the thread level forbids this thread
     */
    public Call enter() {
        return gate.enter();
    }

    /** Returns the lane, which exists once the runtime has been opened. */
    public Lane lane() {
        return gate.lane();
    }

    /** Has calls from within this thread's present call throw with a reason, until it is set to null. For callbacks. */
    public void refuseNested(@Nullable String reason) {
        gate.refuseNested(reason);
    }

    /** Throws unless the runtime is open. For methods that answer without the library, and so on any thread. */
    public void checkOpen() {
        gate.checkOpen();
    }

    /** Tells whether clean-up may still call the library: it is open, and this rank is not failing. */
    public boolean usable() {
        return state == State.OPEN && !JobEnd.failing();
    }

    /** Returns what must be told of every callback that the library is given. */
    public CriticalCalls criticalCalls() {
        return criticalCalls;
    }

    /** Tells whether a call may be a critical one. */
    public boolean mayBeCritical(Call call) {
        return !call.caller.concurrent && criticalCalls.allowed(pending);
    }

    /** Tells the same for a call on the lane. */
    public boolean mayBeCriticalOnLane() {
        return criticalCalls.allowed(pending);
    }

    /** Returns the operations in flight. */
    public PendingList pending() {
        return pending;
    }

    /** Returns a new scope, which is closed with this runtime at the latest. */
    public Scope newScope() {
        checkOpen();
        Scope scope = new ManagedScope(this);
        adopt(scope);
        return scope;
    }

    /** Returns the program's open resources of a type. */
    public <R extends Resource> List<R> resources(Class<R> type) {
        return owned.list(type);
    }

    void adopt(AutoCloseable resource) {
        (interposer != null && interposer.inTool() ? ownedByTools : owned).add(resource);
    }

    void forget(AutoCloseable resource) {
        owned.remove(resource);
        ownedByTools.remove(resource);
    }

    /**
     * Closes as the program's {@code close()} does. This rank may be failing, so what would wait for the other ranks is
     * left for the end of the program unless they are closing too.
     */
    public void close() {
        if (usable()) {
            // The exception that may follow must be seen, even if the program has set a handler of its own by now.
            UncaughtExceptions.watchThisThread();
            List<Throwable> older = new ArrayList<>();
            for (Resource resource : visibleResources) {
                older.addAll(resource.olderExceptions);
            }
            Unwinding unwinding = Unwinding.ofThisThread(older);
            if (unwinding.certain()) {
                JobEnd.abandon(family);
            } else {
                Finalization.close(this, unwinding);
            }
        }
    }

    /** Closes after the program's part has ended well. Does nothing the second time, nor on a rank that is failing. */
    public void closeInOrder() {
        if (usable()) {
            Finalization.closeInOrder(this);
        }
    }

    boolean openedOnThisThread() {
        return opener == nativeThread();
    }

    private static long nativeThread() {
        return Libc.call(Libc.function("pthread_self"), 0, 0, 0);
    }

    boolean mayEndOnThisThread() {
        return protocol().endsOnAnyThread() || openedOnThisThread();
    }

    /** Refuses the calls of all other threads. The runtime stays open if this throws. */
    void reserve() {
        gate.checkPlatformThread();
        if (!mayEndOnThisThread()) {
            throw new IllegalStateException("Thread \"" + Thread.currentThread().getName() + "\" cannot close " + family
                    + ": the library was started at a thread level that allows only the thread that opened it.");
        }
        gate.reserve(family + " is closed");
    }

    /** Ends the pending operations, and closes the program's handles and scopes. This may wait for the other ranks. */
    void releaseAll() {
        gate.releases.setTiming(Releases.Timing.NOW);
        // Ranks may differ in what fails here. The others wait in finalize, so this one must get there too.
        try (var _ = Witness.cleaningUp(Witness.CleanUp.RUNTIME)) {
            try {
                // Entering runs the releases that were put off, which may throw.
                enter().close();
            } finally {
                try {
                    concludePending();
                } finally {
                    owned.closeAll();
                }
            }
        }
    }

    private void concludePending() {
        try (Call call = enter()) {
            pending.concludeAll(call);
        }
    }

    /** Closes everything for the program, and leaves to {@link #windUp} whatever would wait for another rank. */
    void leave() {
        if (usable()) {
            try (var _ = Witness.cleaningUp(Witness.CleanUp.RUNTIME)) {
                leaveAll();
            }
        }
    }

    private void leaveAll() {
        Releases releases = gate.releases;
        releases.setTiming(Releases.Timing.AT_THE_END);
        try (Call call = enter()) {
            pending.abandonAll(call);
        } finally {
            if (!pending.isEmpty()) {
                // An operation that goes on may need any handle, and this keeps them all.
                releases.postpone(this::concludePending);
            }
            try {
                owned.closeAll();
            } finally {
                state = State.LEFT;
                gate.refuse(family + " is closed");
            }
        }
    }

    void idled(long nanos) {
        if (interposer != null) {
            interposer.idled(Duration.ofNanos(nanos));
        }
    }

    /** Does all that must come before the native finalize and has not been done. */
    void windUp() {
        if (state == State.LEFT) {
            reserve();
            state = State.OPEN;
        }
        try {
            releaseAll();
        } finally {
            try {
                if (interposer != null) {
                    interposer.closing(ownedByTools::closeAll);
                }
            } finally {
                state = State.CLOSED;
                gate.refuse(family + " is closed");
                gate.freeOwnMemory();
            }
        }
    }

    /** Stops all further calls on a rank that is failing. */
    void fail() {
        if (state == State.OPEN || state == State.LEFT) {
            gate.refuse(family + " cannot be used: this rank has failed, and the job is ending");
            if (interposer != null) {
                interposer.failing();
            }
        }
    }

    String family() {
        return family;
    }

    NativeLibrary library() {
        return loaded().library;
    }

    Protocol protocol() {
        if (protocol == null) {
            throw new IllegalStateException(family + " is not open");
        }
        return protocol;
    }

    private Loaded loaded() {
        if (loaded == null) {
            throw new IllegalStateException(family + " is not open");
        }
        return loaded;
    }
}
