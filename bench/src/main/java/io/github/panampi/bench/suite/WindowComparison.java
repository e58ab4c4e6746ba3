package io.github.panampi.bench.suite;

import static java.lang.foreign.ValueLayout.ADDRESS;

import io.github.panampi.bench.harness.Comparison;
import io.github.panampi.bench.harness.Rival;
import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.Window;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.function.IntConsumer;
import org.openjdk.jmh.annotations.Param;

/** Rank 0 works on rank 1's part of an allocated window, under a shared lock, and flushes each transfer. */
public abstract class WindowComparison extends Comparison {
    static final int TARGET = 1;

    /** The size of a transfer. */
    @Param("8")
    public int bytes;

    WindowComparison() {}

    /** Returns the name of the loop in {@code mpi.c}. */
    abstract String baseline();

    /** Returns the traffic between a rank's own memory and its part of a window. */
    abstract Traffic traffic(Buf<byte[]> own, Buf<byte[]> exposed);

    /** Tells whether the window is one of shared memory. */
    boolean shared() {
        return false;
    }

    /** Runs the same loop on the typed API. */
    abstract void typed(Window<byte[]> window, Buf<byte[]> own, int repeats);

    @Override
    protected final List<Rival> rivals() {
        Window<byte[]> window = scope.own(
                shared() ? Window.allocateShared(world, Type.BYTE, bytes) : Window.allocate(world, Type.BYTE, bytes));
        scope.own(window.lockAll());
        // A window begins just past a page, and some processors copy ten times slower to there from the start of one.
        Buf<byte[]> memory =
                Buf.bytes(scope.allocate(bytes + Traffic.PAGE / 2, Traffic.PAGE).asSlice(Traffic.PAGE / 2));
        Buf<byte[]> heap = Buf.of(new byte[bytes]);
        return List.of(
                rival("C", C.loop(baseline(), memory.segment(), memory.segment(), bytes), traffic(memory, windowOfC())),
                rival("native", repeats -> typed(window, memory, repeats), traffic(memory, window.local())),
                rival("heap", repeats -> typed(window, heap, repeats), traffic(heap, window.local())));
    }

    /** Has C allocate and lock a window of its own, and returns this rank's part. */
    private Buf<byte[]> windowOfC() {
        MemorySegment base = scope.allocate(ADDRESS);
        C.loop(shared() ? "open_shared_window" : "open_window", base, MemorySegment.NULL, bytes)
                .accept(1);
        scope.own(() -> C.loop("close_window", MemorySegment.NULL, MemorySegment.NULL, 0)
                .accept(1));
        return Buf.bytes(base.get(ADDRESS, 0).reinterpret(bytes));
    }

    /** The target waits inside the library, since some libraries move nothing otherwise. */
    private Rival rival(String name, IntConsumer work, Traffic traffic) {
        return new Rival(
                name,
                repeats -> {
                    if (world.rank() != TARGET) {
                        work.accept(repeats);
                    }
                    world.barrier();
                },
                traffic);
    }
}
