package io.github.panampi.shmem.internal.startup;

import static io.github.panampi.shmem.internal.core.Native.RUNTIME;
import static io.github.panampi.shmem.internal.core.Native.enter;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.lifecycle.os.OperatingSystem;
import io.github.panampi.lifecycle.tools.Interception;
import io.github.panampi.lifecycle.tools.LibraryFamily;
import io.github.panampi.lifecycle.tools.Prototype;
import io.github.panampi.lifecycle.tools.Toolbox;
import io.github.panampi.shmem.Shmem;
import io.github.panampi.shmem.internal.decoding.RoutineDecoder;
import io.github.panampi.shmem.raw.neutral.Calls.pshmem_barrier_all;
import io.github.panampi.shmem.raw.neutral.Calls.pshmem_free;
import io.github.panampi.shmem.raw.neutral.Calls.pshmem_getmem;
import io.github.panampi.shmem.raw.neutral.Calls.pshmem_malloc;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_pcontrol;
import io.github.panampi.shmem.raw.neutral.Prototypes;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Connects the Java tools to OpenSHMEM. */
public final class ToolSupport implements LibraryFamily {
    private ToolSupport() {}

    /** Puts the tools, if there are any, on the path of the runtime that is about to start. */
    public static void attach() {
        if (!Toolbox.isEmpty()) {
            Interception.attach(RUNTIME, new ToolSupport());
        }
    }

    /**
     * Tells whether a tool, in Java or preloaded, would miss an access that went round the library. Ask it once, after
     * the library is loaded: with {@code LD_PRELOAD} set, it looks every function up.
     */
    public static boolean attached() {
        if (!Toolbox.isEmpty()) {
            return true;
        }
        if (!OperatingSystem.current().mayHavePreload()) {
            return false;
        }
        String prototypes = Prototypes.read();
        for (int end = prototypes.indexOf('('); end >= 0; end = prototypes.indexOf('(', end + 1)) {
            String name = prototypes.substring(prototypes.lastIndexOf(' ', end) + 1, end);
            if (name.startsWith("shmem_") && RUNTIME.wrapped(name)) {
                return true;
            }
        }
        return false;
    }

    public static void pcontrol(int level) {
        try (Call _ = enter()) {
            if (shmem_pcontrol.available()) {
                shmem_pcontrol.call(level);
            } else {
                EmulatedControl.call(level);
            }
        }
    }

    /** OpenSHMEM 1.4 has no {@code shmem_pcontrol}. */
    private static final class EmulatedControl {
        private static final MethodHandle HANDLE = RUNTIME.linkForTools(
                "shmem_pcontrol", MethodHandles.empty(MethodType.methodType(void.class, int.class)));

        static void call(int level) {
            try {
                HANDLE.invokeExact(level);
            } catch (RuntimeException | Error e) {
                throw e;
            } catch (Throwable checked) {
                throw new AssertionError(checked);
            }
        }
    }

    @Override
    public String prototypes() {
        return Prototypes.read();
    }

    @Override
    public @Nullable String twin(String function) {
        return function.startsWith("p") ? null : "p".concat(function);
    }

    @Override
    public Decoder decoder(Prototype function) {
        return new RoutineDecoder(function);
    }

    @Override
    public Channel openChannel(Object shmem) {
        return new Window(((Shmem) shmem).myPe(), List.of(shmem));
    }

    /** Passes data through a piece of symmetric memory, which it holds only meanwhile. */
    private record Window(int me, List<Object> typed) implements Channel {
        private static final int BYTES = 1 << 16;

        @Override
        public void barrier() {
            try (Call _ = enter()) {
                pshmem_barrier_all.call();
            }
        }

        @Override
        public byte[] broadcast(byte[] data) {
            return pass(0, data, true);
        }

        @Override
        public byte[] gatherEqual(byte[] data) {
            byte[] result = new byte[me == 0 ? Math.multiplyExact(RUNTIME.size(), data.length) : 0];
            try (Call _ = enter();
                    Arena arena = Arena.ofConfined()) {
                long window = allocate(data.length);
                MemorySegment.copy(data, 0, Mem.ALL, JAVA_BYTE, window, data.length);
                pshmem_barrier_all.call();
                MemorySegment copy = arena.allocate(data.length);
                for (int pe = 0; me == 0 && pe < RUNTIME.size(); pe++) {
                    pshmem_getmem.call(copy, window, data.length, pe);
                    MemorySegment.copy(copy, JAVA_BYTE, 0, result, pe * data.length, data.length);
                }
                pshmem_barrier_all.call();
                pshmem_free.call(window);
                return result;
            }
        }

        private static long allocate(int bytes) {
            long window = pshmem_malloc.call(bytes);
            if (window == 0) {
                throw new IllegalStateException("The symmetric heap has no room for a tool's " + bytes + " bytes");
            }
            return window;
        }

        @Override
        public byte[] fetch(int from, byte[] data) {
            return pass(from, data, me == 0);
        }

        private byte[] pass(int from, byte[] data, boolean wanted) {
            try (Call _ = enter();
                    Arena arena = Arena.ofConfined()) {
                long window = allocate(BYTES);
                MemorySegment copy = arena.allocate(BYTES, Long.BYTES);
                Mem.putLong(window, data.length);
                show(window, copy, Long.BYTES, from);
                int length = (int) copy.get(JAVA_LONG, 0);
                byte[] result = new byte[wanted ? length : 0];
                for (long done = 0; done < length; done += BYTES) {
                    int piece = (int) Math.min(BYTES, length - done);
                    if (me == from) {
                        MemorySegment.copy(data, (int) done, Mem.ALL, JAVA_BYTE, window, piece);
                    }
                    show(window, copy, wanted ? piece : 0, from);
                    if (wanted) {
                        MemorySegment.copy(copy, JAVA_BYTE, 0, result, (int) done, piece);
                    }
                }
                pshmem_free.call(window);
                return result;
            }
        }

        private static void show(long window, MemorySegment copy, int bytes, int from) {
            pshmem_barrier_all.call();
            if (bytes > 0) {
                pshmem_getmem.call(copy, window, bytes, from);
            }
            pshmem_barrier_all.call();
        }
    }
}
