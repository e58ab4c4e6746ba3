package io.github.panampi.lifecycle.os;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;

/**
 * Calls C functions that take at most six integers or pointers.
 *
 * <p>Each distinct signature costs the linker milliseconds at start-up, so all such functions share one: on 64-bit
 * Linux a function ignores the registers it does not declare. So does the first {@code get} or {@code set} of each type
 * on a segment, and for that reason what runs before the library's init reads and writes through a {@link #view}.
 */
public final class Libc {
    /** Takes a function's address and six longs, and returns a long. */
    public static final MethodHandle CALL = Linker.nativeLinker()
            .downcallHandle(
                    FunctionDescriptor.of(JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG));

    private static final MemorySegment STRLEN = function("strlen");
    private static final MemorySegment USLEEP = function("usleep");
    private static final int PAUSE_MICROS = 100;

    private Libc() {}

    /** Returns the address of a function of the C library. */
    public static MemorySegment function(String name) {
        return Linker.nativeLinker().defaultLookup().findOrThrow(name);
    }

    /** Calls a function. Cast the result to {@code int} where C returns one. */
    public static long call(MemorySegment function, long first, long second, long third) {
        return call(function, first, second, third, 0, 0, 0);
    }

    /** Calls a function of four arguments. */
    public static long call(MemorySegment function, long first, long second, long third, long fourth) {
        return call(function, first, second, third, fourth, 0, 0);
    }

    /** Calls a function of five or six arguments. */
    public static long call(
            MemorySegment function, long first, long second, long third, long fourth, long fifth, long sixth) {
        try {
            return (long) CALL.invokeExact(function, first, second, third, fourth, fifth, sixth);
        } catch (RuntimeException | Error e) {
            throw e;
        } catch (Throwable e) {
            throw new AssertionError(e);
        }
    }

    /** Sleeps between two polls of a long wait. Java's own ways to sleep return at once on an interrupted thread. */
    public static void pause() {
        call(USLEEP, PAUSE_MICROS, 0, 0);
    }

    /** Reads the C string at an address. */
    public static String string(long address) {
        byte[] text = new byte[(int) call(STRLEN, address, 0, 0)];
        view(address, text.length).get(text);
        return new String(text, StandardCharsets.UTF_8);
    }

    /** Makes a C string in an arena, and returns its address. */
    public static long string(Arena arena, String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        long address = arena.allocate(bytes.length + 1L).address();
        view(address, bytes.length).put(bytes);
        return address;
    }

    /** Returns the memory at an address, in the machine's byte order. */
    public static ByteBuffer view(long address, long bytes) {
        return MemorySegment.ofAddress(address)
                .reinterpret(bytes)
                .asByteBuffer()
                .order(ByteOrder.nativeOrder());
    }
}
