package io.github.panampi.tests.data;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Datatype;
import io.github.panampi.mpi.Epoch;
import io.github.panampi.mpi.Op;
import io.github.panampi.mpi.Pieces;
import io.github.panampi.mpi.Window;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

/** Device memory on libraries that are not GPU-aware, as none of the matrix is. {@link OnDevice} has one that is. */
abstract class DeviceRefusalCases extends Cases {
    /** Linux maps nothing so low, so any access faults. */
    private static final MemorySegment UNMAPPED = Mem.ALL.asSlice(4096, 4096);

    private static Buf<long[]> device(int index, int count) {
        return Buf.onDevice(UNMAPPED, Type.LONG).slice(index, count);
    }

    @Test
    void aLibraryThatIsNotGpuAwareIsNeverGivenDeviceMemory() {
        Buf<long[]> one = device(0, 1);
        Buf<long[]> each = device(8, ranks);
        Buf<long[]> host = Buf.of(new long[1]);
        try (Window<long[]> window = Window.allocate(world, Type.LONG, 1);
                Window<byte[]> dynamic = Window.dynamic(world);
                Datatype pair = Datatype.of(Type.LONG).contiguous(2);
                Epoch _ = window.lockAll()) {
            List<Executable> calls = List.of(
                    () -> world.send(one, next, 0),
                    () -> world.send(pair.over(device(0, 4), 2), next, 0),
                    () -> world.recv(one, Comm.ANY_SOURCE, 0),
                    () -> world.isend(one, next, 0),
                    () -> world.irecv(device(0, 512), previous, 0),
                    () -> pass(host, one),
                    () -> world.isendRecv(host, next, 0, one, previous, 0),
                    () -> world.sendInit(one, next, 0),
                    () -> world.recvInit(one, previous, 0),
                    () -> world.broadcast(one, 0),
                    () -> world.allGather(host, each),
                    () -> world.allGatherV(one, Pieces.of(each, world.allGather(1L))),
                    () -> world.allReduce(one, host, Op.SUM),
                    () -> world.nonblocking().allReduceInPlace(one, Op.SUM),
                    () -> Window.create(world, one),
                    () -> window.put(one, next, 0),
                    () -> window.get(one, next, 0));
            for (Executable call : calls) {
                assertThat(fails(UnsupportedOperationException.class, "] in device memory", call))
                        .hasMessageContainingAll("MPI", "Feature.DEVICE_MEMORY");
            }
            fails(UnsupportedOperationException.class, "device memory", () -> dynamic.attach(one));
        }
        assertThat(world.iprobe(Comm.ANY_SOURCE, Comm.ANY_TAG)).isEmpty();
        world.barrier();
    }

    @Test
    void whatCannotBeDeviceMemoryIsRefusedWhenTheBufferIsMade() {
        fails(
                IllegalArgumentException.class,
                "Java array",
                () -> Buf.onDevice(MemorySegment.ofArray(new int[1]), Type.INT));
        fails(IllegalArgumentException.class, "padding", () -> Buf.onDevice(UNMAPPED, Type.of(Point.class)));
        fails(IllegalArgumentException.class, "aligned", () -> Buf.onDevice(UNMAPPED.asSlice(2, 8), Type.LONG));
        fails(IllegalArgumentException.class, "whole", () -> Buf.onDevice(UNMAPPED.asSlice(0, 9), Type.LONG));
        fails(IllegalArgumentException.class, "address 0", () -> Buf.onDevice(Mem.ALL.asSlice(0, 8), Type.LONG));
    }

    @Test
    void deviceMemoryWhoseArenaHasClosedIsRefused() {
        Buf<long[]> freed;
        try (Arena arena = Arena.ofConfined()) {
            freed = Buf.onDevice(UNMAPPED.reinterpret(arena, null), Type.LONG);
        }
        fails(IllegalStateException.class, "closed", () -> world.isend(freed, next, 0));
    }
}
