package io.github.panampi.lifecycle;

import io.github.panampi.lifecycle.ending.Unwinding;
import io.github.panampi.lifecycle.loader.Launcher;
import io.github.panampi.lifecycle.loader.NativeLibrary;
import io.github.panampi.lifecycle.loader.RankScript;
import io.github.panampi.lifecycle.loader.SignalHandlers;
import io.github.panampi.memory.Scope;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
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
        CLOSED
    }

    private record Loaded(NativeLibrary library, String abi, String name) {}

    final Gate gate;
    private final String family;
    private final Owned owned = new Owned();
    private final Owned ownedByTools = new Owned();
    private final Pinning pinning;
    private final PendingList pending = new PendingList();
    private volatile State state = State.NEW;
    private @Nullable Interposer interposer;
    private @Nullable Loaded loaded;
    private @Nullable Protocol protocol;

    private NativeRuntime(String family) {
        this.family = family;
        this.gate = new Gate(family, family + " is not open: open its runtime before any call");
        this.pinning = new Pinning(gate);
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

    /** Throws unless this runtime can still be opened, by this thread. */
    public void checkNew() {
        gate.checkPlatformThread();
        switch (state) {
            case NEW -> {
                Finalization.checkNotFinished(family);
                Launcher.refuseChildOfRank(family);
            }
            case OPEN -> throw new IllegalStateException(family + " is already open: share the one runtime");
            case LOADED -> throw new IllegalStateException(family + " failed to start and cannot be opened again");
            case CLOSED ->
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
        }
        RankScript.opened();
        protocol = started;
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

    /** Returns the exception for a symbol that the loaded library lacks. */
    public UnsupportedOperationException lacking(String symbol) {
        return new UnsupportedOperationException(describe() + " does not have " + symbol);
    }

    /** Tells whether Java tools are attached. */
    public boolean interposed() {
        return interposer != null;
    }

    /** Tells whether a preloaded tool stands in front of one of the library's functions. */
    public boolean wrapped(String function) {
        return library().find(function) != library().own(function);
    }

    /** Puts the tools on the path of every function. This must come before {@link #open}. */
    public void interpose(Interposer tools) {
        checkNew();
        interposer = tools;
        pinning.forbid();
    }

    /**
     * Links a function, with the tools on its path. Raw and typed calls all get their handles here. The handle checks
     * nothing, so use it only inside a {@link Call}; if the library lacks the function, calling it throws.
     */
    public MethodHandle link(String function, FunctionDescriptor descriptor, Linker.Option... options) {
        long address = addressOrZero(function);
        if (address == 0) {
            return throwing(function, descriptor.toMethodType());
        }
        return interposer == null
                ? downcall(address, descriptor, options)
                : interposer.link(function, name -> downcall(addressOrZero(name), descriptor, options));
    }

    /** Puts the Java tools in front of a substitute for a function that the library lacks or gets wrong. */
    public MethodHandle linkForTools(String function, MethodHandle substitute) {
        return interposer == null ? substitute : interposer.link(function, _ -> substitute);
    }

    private static MethodHandle downcall(long address, FunctionDescriptor descriptor, Linker.Option... options) {
        return Linker.nativeLinker().downcallHandle(MemorySegment.ofAddress(address), descriptor, options);
    }

    private MethodHandle throwing(String function, MethodType type) {
        Class<UnsupportedOperationException> thrown = UnsupportedOperationException.class;
        MethodHandle make = Combinators.method(NativeRuntime.class, "lacking", thrown, String.class);
        MethodHandle fail = MethodHandles.collectArguments(
                MethodHandles.throwException(type.returnType(), thrown),
                0,
                MethodHandles.insertArguments(make, 0, this, function));
        return MethodHandles.dropArguments(fail, 0, type.parameterList());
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
    public Pinning pinning() {
        return pinning;
    }

    /** Tells whether a call may be a critical one, and so give the library a Java array in place. */
    public boolean mayPin(Call call) {
        return pinning.allowed(call, pending);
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

    void adopt(AutoCloseable resource) {
        (interposer != null && interposer.inTool() ? ownedByTools : owned).add(resource);
    }

    void forget(AutoCloseable resource) {
        owned.remove(resource);
        ownedByTools.remove(resource);
    }

    /** Closes as the program's {@code close()} does: if an exception is passing, the job ends instead. */
    public void close() {
        if (usable() && Unwinding.exceptionIsPassing()) {
            JobEnd.abandon(family);
        }
        closeInOrder();
    }

    /** Closes in order. Does nothing the second time, nor on a rank that is failing. */
    public synchronized void closeInOrder() {
        if (usable()) {
            ShutdownHook.awaitVerdict();
        }
        if (!usable()) {
            return;
        }
        gate.checkPlatformThread();
        gate.reserve(family + " is closed");
        // Ranks may differ in what fails here. The others wait in finalize, so this one must get there too.
        try {
            try {
                concludePending();
            } finally {
                owned.closeAll();
            }
        } finally {
            try {
                if (interposer != null) {
                    interposer.closing(ownedByTools::closeAll);
                }
            } finally {
                state = State.CLOSED;
                gate.refuse(family + " is closed");
                gate.freeOwnMemory();
                Finalization.closed(this);
            }
        }
    }

    private void concludePending() {
        try {
            // Entering runs the clean-ups that were put off, which may throw.
            enter().close();
        } finally {
            try (Call call = enter()) {
                pending.concludeAll(call);
            }
        }
    }

    /** Stops all further calls on a rank that is failing. */
    void fail() {
        if (state == State.OPEN) {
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
