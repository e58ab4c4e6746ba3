package io.github.panampi.lifecycle.os;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.util.Arrays;

/**
 * One signature for nearly all functions of a library, as {@link Libc} has for short ones. On 64-bit Linux each integer or pointer
 * takes a whole register or word of the stack, and a function ignores those that it does not declare. A call costs about 2 ns
 * more than with the function's own signature, which takes the linker about 10 ms to make.
 */
public final class SharedDowncall {
    public static final int ARGUMENTS = 12;

    /** The segments among the arguments are passed again behind them, so that the linker checks them and keeps them alive. */
    public static final int SEGMENTS = 2;

    private static final MethodHandle HANDLE = link();

    private SharedDowncall() {}

    private static MethodHandle link() {
        MemoryLayout[] arguments = new MemoryLayout[ARGUMENTS + SEGMENTS];
        Arrays.fill(arguments, 0, ARGUMENTS, JAVA_LONG);
        Arrays.fill(arguments, ARGUMENTS, arguments.length, ADDRESS);
        return Linker.nativeLinker().downcallHandle(FunctionDescriptor.of(JAVA_LONG, arguments));
    }

    /** Tells whether a function of some type can be called here, provided that it is not variadic and takes no struct by value. */
    public static boolean suits(MethodType type) {
        int segments = 0;
        for (Class<?> parameter : type.parameterList()) {
            if (parameter == MemorySegment.class) {
                segments++;
            } else if (!isWord(parameter)) {
                return false;
            }
        }
        return type.parameterCount() <= ARGUMENTS
                && segments <= SEGMENTS
                && (isWord(type.returnType()) || type.returnType() == void.class);
    }

    private static boolean isWord(Class<?> type) {
        return type == int.class || type == long.class;
    }

    /** Calls a function. Cast the result to {@code int} where C returns one. */
    public static long call(MemorySegment function, long[] arguments) {
        return call(function, Arrays.copyOf(arguments, ARGUMENTS), MemorySegment.NULL, MemorySegment.NULL);
    }

    /**
     * Does the same with segments to guard.
     *
     * @param v its arguments, which may be followed by any values, and must make up {@link #ARGUMENTS} at least
     */
    public static long call(MemorySegment function, long[] v, MemorySegment first, MemorySegment second) {
        return call(function, v[0], v[1], v[2], v[3], v[4], v[5], v[6], v[7], v[8], v[9], v[10], v[11], first, second);
    }

    /** Does the same for arguments that are not in an array. */
    public static long call(
            MemorySegment function,
            long a,
            long b,
            long c,
            long d,
            long e,
            long f,
            long g,
            long h,
            long i,
            long j,
            long k,
            long l,
            MemorySegment first,
            MemorySegment second) {
        try {
            return (long) HANDLE.invokeExact(function, a, b, c, d, e, f, g, h, i, j, k, l, first, second);
        } catch (RuntimeException | Error thrown) {
            throw thrown;
        } catch (Throwable checked) {
            throw new AssertionError(checked);
        }
    }
}
