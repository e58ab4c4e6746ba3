package io.github.panampi.lifecycle.tools;

import static java.lang.invoke.MethodType.methodType;

import io.github.panampi.tool.CallObserver;
import io.github.panampi.tool.NativeFunction;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Turns a function's handle inside out. The arguments go into the thread's {@link CallFrame}, which the tools pass
 * along, and come out of it again at the library. Nothing is boxed on the way.
 */
final class ToolSplice {
    private static final MethodHandle BEGIN = find(CallFrame.class, "begin", CallFrame.class);
    private static final MethodHandle RUN = find(CallFrame.class, "run", CallFrame.class);
    private static final MethodHandle PUT = find(CallFrame.class, "put", CallFrame.class, int.class, long.class);
    private static final MethodHandle GET = find(CallFrame.class, "get", long.class, int.class);
    private static final MethodHandle PUT_SEGMENT =
            find(CallFrame.class, "putSegment", CallFrame.class, int.class, MemorySegment.class);
    private static final MethodHandle GET_SEGMENT = find(CallFrame.class, "getSegment", MemorySegment.class, int.class);
    private static final MethodHandle PUT_REAL =
            find(CallFrame.class, "putReal", CallFrame.class, int.class, double.class);
    private static final MethodHandle GET_REAL = find(CallFrame.class, "getReal", double.class, int.class);

    private static final MethodHandle OBSERVED =
            find(CallFrame.class, "observed", CallFrame.class, CallObserver.class, long.class, long.class);
    private static final MethodHandle ENTERING =
            find(CallObserver.class, "entering", void.class, NativeFunction.class, long.class);
    private static final MethodHandle NOW = findStatic(System.class, "nanoTime", long.class);
    private static final MethodHandle IN_TOOL = findStatic(ToolThread.class, "runsTool", boolean.class);

    private static final AtomicInteger MADE = new AtomicInteger();

    final int number = MADE.getAndIncrement();
    final WrappedFunction site;
    /** The number of arguments. The result takes the slot after them. */
    final int arity;

    private final MethodType type;
    private final MethodHandle target;
    private final MethodHandle library;
    private final Supplier<MethodHandle> linkTwin;
    private @Nullable MethodHandle twin;

    ToolSplice(WrappedFunction site, MethodHandle target, Supplier<MethodHandle> linkTwin) {
        this.site = site;
        this.type = target.type();
        this.arity = type.parameterCount();
        this.target = target;
        this.library = onFrame(target);
        this.linkTwin = linkTwin;
    }

    private static MethodHandle find(Class<?> owner, String name, Class<?> result, Class<?>... parameters) {
        try {
            return MethodHandles.lookup().findVirtual(owner, name, methodType(result, parameters));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(name, e);
        }
    }

    private static MethodHandle findStatic(Class<?> owner, String name, Class<?> result) {
        try {
            return MethodHandles.lookup().findStatic(owner, name, methodType(result));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(name, e);
        }
    }

    /** Returns {@code read(begin().put(0, a).put(1, b).run())}, of the function's own type. */
    MethodHandle handle() {
        // The thread that links a function is likely the only one to call it, so its frame is tried first.
        MethodHandle filled = BEGIN.bindTo(ToolThread.current().frameFor(this));
        for (int i = 0; i < arity; i++) {
            filled = MethodHandles.collectArguments(writer(i, type.parameterType(i)), 0, filled);
        }
        MethodHandle wrapped = result(MethodHandles.filterReturnValue(filled, RUN));
        return site.observer == null || !site.decodesOnDemand
                ? wrapped
                : MethodHandles.guardWithTest(IN_TOOL, wrapped, observed(filled, site.observer));
    }

    /** Turns a handle that returns a frame into one that returns the frame's result. */
    private MethodHandle result(MethodHandle frame) {
        return type.returnType() == void.class
                ? MethodHandles.dropReturn(frame)
                : MethodHandles.filterReturnValue(frame, reader(arity, type.returnType()));
    }

    /** Returns {@code start = now(); r = target(a, b); end = now(); read(filled(a, b).put(2, r).observed(start, end))}. */
    private MethodHandle observed(MethodHandle filled, CallObserver observer) {
        boolean returns = type.returnType() != void.class;
        MethodHandle frame =
                returns ? MethodHandles.collectArguments(writer(arity, type.returnType()), 0, filled) : filled;
        // Its parameters are the arguments, the result, the start and the end. Each fold supplies one.
        MethodHandle rest =
                result(MethodHandles.collectArguments(MethodHandles.insertArguments(OBSERVED, 1, observer), 0, frame));
        rest = MethodHandles.foldArguments(rest, rest.type().parameterCount() - 1, NOW);
        int count = rest.type().parameterCount();
        int[] order = new int[count];
        for (int i = 0; i < count; i++) {
            order[i] = i < arity ? count - arity + i : i - arity;
        }
        MethodType turned =
                type.insertParameterTypes(0, rest.type().parameterList().subList(arity, count));
        rest = MethodHandles.permuteArguments(rest, turned, order);
        MethodHandle timed = MethodHandles.foldArguments(rest, MethodHandles.dropArguments(target, 0, long.class));
        MethodHandle entering = MethodHandles.insertArguments(ENTERING, 0, observer, site.function);
        return MethodHandles.foldArguments(MethodHandles.foldArguments(timed, entering), NOW);
    }

    /** Calls the function with a frame's arguments; for a tool's own call, its profiling entry point. */
    void invoke(CallFrame frame, boolean own) throws Throwable {
        (own ? twin() : library).invokeExact(frame);
    }

    private synchronized MethodHandle twin() {
        if (twin == null) {
            twin = onFrame(linkTwin.get());
        }
        return twin;
    }

    /** Returns {@code frame -> frame.put(arity, target(frame.get(0), frame.get(1)))}. */
    private MethodHandle onFrame(MethodHandle target) {
        MethodHandle[] readers = new MethodHandle[arity];
        for (int i = 0; i < arity; i++) {
            readers[i] = reader(i, type.parameterType(i));
        }
        MethodHandle call = MethodHandles.filterArguments(target, 0, readers);
        if (type.returnType() != void.class) {
            call = MethodHandles.collectArguments(MethodHandles.dropReturn(writer(arity, type.returnType())), 1, call);
        }
        return MethodHandles.permuteArguments(
                call,
                methodType(void.class, CallFrame.class),
                new int[call.type().parameterCount()]);
    }

    private static MethodHandle writer(int slot, Class<?> kind) {
        MethodHandle put = MethodHandles.insertArguments(choose(kind, PUT, PUT_SEGMENT, PUT_REAL), 1, slot);
        return MethodHandles.explicitCastArguments(put, put.type().changeParameterType(1, kind));
    }

    private static MethodHandle reader(int slot, Class<?> kind) {
        MethodHandle get = MethodHandles.insertArguments(choose(kind, GET, GET_SEGMENT, GET_REAL), 1, slot);
        return MethodHandles.explicitCastArguments(get, get.type().changeReturnType(kind));
    }

    private static MethodHandle choose(Class<?> kind, MethodHandle whole, MethodHandle segment, MethodHandle real) {
        if (kind == MemorySegment.class) {
            return segment;
        }
        return kind == double.class || kind == float.class ? real : whole;
    }
}
