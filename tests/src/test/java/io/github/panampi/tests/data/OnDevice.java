package io.github.panampi.tests.data;

import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.panampi.lifecycle.loader.NativeLibrary;
import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.lifecycle.os.Libc;
import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.Batch;
import io.github.panampi.mpi.Datatype;
import io.github.panampi.mpi.Epoch;
import io.github.panampi.mpi.Feature;
import io.github.panampi.mpi.Mpi;
import io.github.panampi.mpi.MpiAbi;
import io.github.panampi.mpi.MpiFile;
import io.github.panampi.mpi.Op;
import io.github.panampi.mpi.Packer;
import io.github.panampi.mpi.PersistentRequest;
import io.github.panampi.mpi.Pieces;
import io.github.panampi.mpi.Request;
import io.github.panampi.mpi.SendMode;
import io.github.panampi.mpi.Window;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.function.Executable;

/** Two ranks on the GPU-aware library that {@code device.c} stands in for. Any access of Java's to its memory is a crash. */
final class OnDevice extends Cases {
    private static final long TO_HOST = 1L << 32;

    private final boolean openMpi;
    private long free = Libc.call(MemorySegment.ofAddress(NativeLibrary.global("device_base")), 0, 0, 0);

    private OnDevice(Mpi mpi) {
        join(mpi.world(), mpi.scope());
        openMpi = mpi.library().abi() == MpiAbi.OPEN_MPI;
    }

    static void main() {
        Mpi.run(mpi -> {
            assertThat(mpi.supports(Feature.DEVICE_MEMORY)).isTrue();
            OnDevice rank = new OnDevice(mpi);
            rank.messages(3);
            rank.messages(40_000);
            rank.collectives();
            rank.asInTheManual();
            rank.windows();
            rank.whatJavaWouldTouch();
            rank.whatDependsOnTheLibrary();
            IO.println("done");
        });
    }

    /** Longs on the device, with the second mapping through which the test fills and reads them. */
    private record Longs(Buf<long[]> buf, MemorySegment host) {
        void holds(long... expected) {
            assertThat(host.toArray(JAVA_LONG)).isEqualTo(expected);
            host.fill((byte) 0);
        }
    }

    private Longs upload(long... values) {
        MemorySegment memory = allocate((long) values.length * Long.BYTES);
        MemorySegment host = Mem.ALL.asSlice(memory.address() + TO_HOST, memory.byteSize());
        host.copyFrom(MemorySegment.ofArray(values));
        return new Longs(Buf.onDevice(memory, Type.LONG), host);
    }

    private MemorySegment allocate(long bytes) {
        MemorySegment memory = Mem.ALL.asSlice(free, bytes);
        free += bytes;
        return memory;
    }

    private static long[] of(int rank, int count) {
        return LongStream.range(0, count).map(i -> 100L * rank + i).toArray();
    }

    private void messages(int count) {
        Buf<long[]> data = upload(of(me, count)).buf;
        Longs into = upload(new long[count]);
        long[] expected = of(previous, count);

        pass(data, into.buf);
        into.holds(expected);

        Request receive = world.irecv(into.buf, previous, 0);
        world.send(data, next, 0, SendMode.SYNCHRONOUS);
        assertThat(receive.await().bytes()).isEqualTo(into.buf.byteSize());
        into.holds(expected);

        Request send = world.isend(data, next, 0);
        world.mprobe(previous, 0).recv(into.buf);
        send.await();
        into.holds(expected);

        try (Batch batch = world.batch()) {
            batch.irecv(into.buf, previous, 0);
            batch.isend(data, next, 0);
            batch.awaitAll();
        }
        into.holds(expected);

        try (PersistentRequest in = world.recvInit(into.buf, previous, 0);
                PersistentRequest out = world.sendInit(data, next, 0)) {
            for (int round = 0; round < 2; round++) {
                in.start();
                out.start();
                Request.awaitAll(List.of(in, out));
                into.holds(expected);
            }
        }

        long[] onHost = new long[count];
        try (Datatype whole = Datatype.of(Type.LONG).contiguous(count)) {
            pass(whole.over(data, 1).zeroCopy(), Buf.of(onHost));
        }
        assertThat(onHost).isEqualTo(expected);
    }

    private void collectives() {
        Buf<long[]> data = upload(of(me, 2)).buf;
        Longs two = upload(0, 0);
        Longs five = upload(0, 0, 0, 0, 0);

        world.broadcast(me == 1 ? data : two.buf, 1);
        two.holds(me == 1 ? new long[2] : of(1, 2));
        world.allGather(data, five.buf.slice(1, 4));
        five.holds(0, 0, 1, 100, 101);
        world.allGatherV(data, Pieces.of(five.buf, new long[] {2, 2}, new long[] {3, 0}));
        five.holds(100, 101, 0, 0, 1);
        world.allToAll(data, two.buf);
        two.holds(me, 100 + me);
        world.allReduce(data, two.buf, Op.SUM);
        two.holds(100, 102);
        world.scan(data, two.buf, Op.MAX);
        two.holds(of(me, 2));
        world.reduceScatter(data, two.buf.slice(0, 1), Op.SUM);
        two.holds(100 + 2 * me, 0);
        try (Datatype pair = Datatype.of(Type.LONG).contiguous(2)) {
            world.allReduce(pair.over(data, 1), pair.over(two.buf, 1), Op.MIN);
        }
        two.holds(0, 1);
    }

    private void asInTheManual() {
        long count = 1;
        Longs bits = upload(Double.doubleToRawLongBits(me + 0.25));
        MemorySegment pointer = MemorySegment.ofAddress(bits.host.address() - TO_HOST);
        Buf<double[]> field = Buf.onDevice(pointer.reinterpret(count * Double.BYTES), Type.DOUBLE);
        world.allReduceInPlace(field, Op.SUM);
        bits.holds(Double.doubleToRawLongBits(1.5));
    }

    private void windows() {
        Longs exposed = upload(0, 0);
        Buf<long[]> data = upload(of(me, 2)).buf;
        Longs fetched = upload(0, 0);
        try (Window<long[]> window = Window.create(world, exposed.buf)) {
            try (Epoch _ = window.lock(next)) {
                window.put(data, next, 0);
                window.flush(next);
                window.get(fetched.buf, next, 0);
                window.flush(next);
                fetched.holds(of(me, 2));
                exceptOnOpenMpi("an accumulate", () -> window.accumulate(Buf.of(new long[2]), next, 0, Op.SUM));
                exceptOnOpenMpi(
                        "with a request",
                        () -> window.rget(fetched.buf, next, 0).await());
            }
            world.barrier();
        }
        exposed.holds(of(previous, 2));

        // Within a host, a put of any other memory into this window is a copy made by Java.
        try (Window<long[]> window = Window.allocate(world, Type.LONG, 2);
                Epoch _ = window.lock(next)) {
            fetched.host.fill((byte) 0);
            window.put(data, next, 0);
            window.flush(next);
            window.get(fetched.buf, next, 0);
            window.flush(next);
            fetched.holds(of(me, 2));
        }
    }

    private void whatJavaWouldTouch() {
        Buf<long[]> data = upload(of(me, 2)).buf;
        Buf<long[]> other = upload(0, 0).buf;
        Buf<double[]> reals = Buf.onDevice(allocate(16), Type.DOUBLE);
        Buf<byte[]> bytes = Buf.onDevice(allocate(16), Type.BYTE);
        Buf<long[]> host = Buf.of(new long[2]);

        refused("toArray()", data::toArray);
        refused("copyFrom()", () -> data.copyFrom(new long[2]));
        refused("segment()", data::segment);
        refused("A buffered send", () -> world.send(data, next, 0, SendMode.BUFFERED));
        refused("A nonblocking exchange in place", () -> world.isendRecvInPlace(data, next, 0, previous, 0));
        refused("A Packer", () -> Packer.of(world).pack(data, Buf.of(new byte[16]), 0));
        refused("A Packer", () -> Packer.of(world).unpack(bytes, 0, host));
        refused("Op.ofLongs", () -> world.allReduce(data, host, Op.ofLongs(Long::sum)));
        refused("Op.ofLongs", () -> world.allReduce(host, other, Op.ofLongs(Long::sum)));
        refused(
                "Op.ofLongs",
                () -> world.reduceScatterV(Pieces.of(data, 1, 1), host.slice(0, 1), Op.ofLongs(Long::sum)));
        refused("Op.ofLongs", () -> Op.ofLongs(Long::sum).combine(data, other));
        refused("maximum of floats or doubles", () -> world.allReduceInPlace(reals, Op.MAX));
        refused("separate buffers", () -> world.allToAllWInPlace(List.of(data, other)));
        refused("varying pieces in place", () -> world.nonblocking().allToAllVInPlace(Pieces.of(data, 1, 1)));
        try (Datatype spaced = Datatype.of(Type.BYTE).vector(2, 1, 2)) {
            refused("A datatype with gaps", () -> spaced.over(bytes, 1));
        }
        try (MpiFile file =
                MpiFile.open(world, Path.of("device"), MpiFile.Mode.CREATE, MpiFile.Mode.READ, MpiFile.Mode.WRITE)) {
            refused("A file", () -> file.writeAt(0, bytes));
            refused("A file", () -> file.readAt(0, bytes));
        }
    }

    private void whatDependsOnTheLibrary() {
        Longs data = upload(of(me, 2));
        exceptOnOpenMpi(
                "nonblocking or persistent",
                () -> world.nonblocking().broadcast(data.buf, 0).await());
        exceptOnOpenMpi(
                "persistent reduction",
                () -> world.nonblocking().allReduceInPlace(data.buf, Op.SUM).await());
        exceptOnOpenMpi("local reduction", () -> Op.SUM.combine(upload(1, 1).buf, data.buf));
        exceptOnOpenMpi("exchange in place", () -> world.sendRecvInPlace(data.buf, next, 0, previous, 0));
        data.holds(openMpi ? of(me, 2) : new long[] {1, 3});
    }

    private void exceptOnOpenMpi(String operation, Runnable call) {
        if (openMpi) {
            refused(operation, call::run);
        } else {
            call.run();
        }
    }

    private static void refused(String operation, Executable call) {
        assertThat(fails(UnsupportedOperationException.class, operation, call)).hasMessageContaining("device memory");
    }
}
