package io.github.panampi.lifecycle.ending;

import java.lang.StackWalker.Option;
import java.lang.StackWalker.StackFrame;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.util.Iterator;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the local variables of this thread's frames.
 *
 * <p>The JDK's stack walker can do that, but only through an interface that is private to {@code java.lang}. On a JVM
 * where that cannot be reached, every frame seems to have no variables.
 */
final class LiveFrames {
    private static final Object[] NOTHING = {};
    private static final @Nullable Access ACCESS = access();

    /** Its frames know their classes, and can be given to {@link #locals}. */
    static final StackWalker WALKER =
            ACCESS == null ? StackWalker.getInstance(Option.RETAIN_CLASS_REFERENCE) : ACCESS.walker;

    private record Access(StackWalker walker, MethodHandle locals) {}

    private LiveFrames() {}

    private static @Nullable Access access() {
        try {
            Class<?> live = Class.forName("java.lang.LiveStackFrame");
            Lookup inside = lookupIn(live);
            MethodHandle walker =
                    inside.findStatic(live, "getStackWalker", MethodType.methodType(StackWalker.class, Set.class));
            return new Access(
                    (StackWalker) walker.invokeExact(Set.of(Option.RETAIN_CLASS_REFERENCE)),
                    inside.findVirtual(live, "getLocals", MethodType.methodType(Object[].class))
                            .asType(MethodType.methodType(Object[].class, StackFrame.class)));
        } catch (VirtualMachineError exhausted) {
            throw exhausted;
        } catch (Throwable anotherJvm) {
            return null;
        }
    }

    /** The factory is named by a string, since the compiler has a warning for it that cannot be suppressed. */
    private static Lookup lookupIn(Class<?> type) throws ReflectiveOperationException {
        Class<?> factory = Class.forName("sun.reflect.ReflectionFactory");
        Method opening = factory.getMethod("newConstructorForSerialization", Class.class, Constructor.class);
        Constructor<?> constructor = (Constructor<?>) opening.invoke(
                factory.getMethod("getReflectionFactory").invoke(null),
                Lookup.class,
                Lookup.class.getDeclaredConstructor(Class.class));
        return (Lookup) constructor.newInstance(type);
    }

    /** Returns a frame's variables. Compiled code has null for those that it will not use again. */
    static @Nullable Object[] locals(StackFrame frame) {
        if (ACCESS == null) {
            return NOTHING;
        }
        try {
            return (Object[]) ACCESS.locals.invokeExact(frame);
        } catch (RuntimeException | Error e) {
            throw e;
        } catch (Throwable e) {
            throw new AssertionError(e);
        }
    }

    /** Returns the first argument, an int, of a static method that this thread is inside. */
    static OptionalInt intArgument(String className, String method) {
        return WALKER.walk(stack -> intArgument(stack, className, method));
    }

    private static OptionalInt intArgument(Stream<StackFrame> stack, String className, String method) {
        for (Iterator<StackFrame> frames = stack.iterator(); frames.hasNext(); ) {
            StackFrame frame = frames.next();
            if (frame.getClassName().equals(className) && frame.getMethodName().equals(method)) {
                @Nullable Object[] locals = locals(frame);
                // A primitive comes as an object that prints its whole slot, of which an int is the lower half.
                if (locals.length > 0 && String.valueOf(locals[0]).matches("-?\\d+")) {
                    return OptionalInt.of((int) Long.parseLong(String.valueOf(locals[0])));
                }
            }
        }
        return OptionalInt.empty();
    }
}
