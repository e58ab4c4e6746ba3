package io.github.panampi.tests.mpj;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import mpi.Datatype;
import mpi.MPI;
import mpi.Request;
import mpi.Status;
import mpjbuf.Buffer;
import mpjbuf.BufferException;
import mpjbuf.BufferFactory;
import mpjbuf.RawBuffer;
import org.junit.jupiter.api.Test;

abstract class MessageCases extends OnThreeRanks {
    @Test
    void everyPrimitiveTravelsBetweenOffsets() {
        Map<Datatype, Object> samples = new LinkedHashMap<>();
        samples.put(MPI.BYTE, new byte[] {1, -2, 3});
        samples.put(MPI.CHAR, new char[] {'a', '\uffff', 'c'});
        samples.put(MPI.SHORT, new short[] {1, -2, 3});
        samples.put(MPI.BOOLEAN, new boolean[] {false, true, true});
        samples.put(MPI.INT, of(1, -2, 3));
        samples.put(MPI.LONG, new long[] {1, Long.MIN_VALUE, 3});
        samples.put(MPI.FLOAT, new float[] {1, -2.5f, 3});
        samples.put(MPI.DOUBLE, new double[] {1, Double.NaN, 3});
        samples.forEach((type, out) -> {
            Object in = Array.newInstance(out.getClass().componentType(), 5);
            Object expected = Array.newInstance(out.getClass().componentType(), 5);
            System.arraycopy(out, 1, expected, 2, 2);
            Status status = world.Sendrecv(out, 1, 2, type, next, 7, in, 2, 3, type, MPI.ANY_SOURCE, MPI.ANY_TAG);
            assertThat(in).isEqualTo(expected);
            assertThat(of(status.source, status.tag, status.count, status.numEls, status.Get_count(type)))
                    .containsExactly(previous, 7, 2, 2, 2);
            assertThat(status.countInBytes).isEqualTo(2 * type.getByteSize());
            status.free();
        });
        world.Barrier();
    }

    @Test
    void eachModeOfSendingDelivers() {
        MPI.Buffer_attach(ByteBuffer.allocateDirect(world.Pack_size(1, INT) + MPI.BSEND_OVERHEAD));
        int[] in = new int[8];
        Request[] all = new Request[12];
        Arrays.setAll(all, i -> i < 8 ? world.Irecv(in, i, 1, INT, previous, i) : null);
        int[] out = of(10, 11, 12, 13, 14, 15, 16, 17);
        world.Send(out, 0, 1, INT, next, 0);
        world.Ssend(out, 1, 1, INT, next, 1);
        world.Bsend(out, 2, 1, INT, next, 2);
        world.Rsend(out, 3, 1, INT, next, 3);
        all[8] = world.Isend(out, 4, 1, INT, next, 4);
        all[9] = world.Issend(out, 5, 1, INT, next, 5);
        all[10] = world.Ibsend(out, 6, 1, INT, next, 6);
        all[11] = world.Irsend(out, 7, 1, INT, next, 7);
        Request.Waitall(all);
        MPI.Buffer_detach();
        assertThat(in).isEqualTo(out);
    }

    @Test
    void aSynchronousSendWaitsForItsReceive() {
        Request send = world.Issend(of(me), 0, 1, INT, next, 0);
        assertThat(send.Test()).isNull();
        world.Barrier();
        world.Recv(new int[1], 0, 1, INT, previous, 0);
        send.Wait();
    }

    @Test
    void aBufferedSendReturnsBeforeItsReceiveAndNeedsRoom() {
        int[] data = new int[300_000];
        assertError("Buffer_attach", () -> world.Bsend(data, 0, 1, INT, next, 0));
        MPI.Buffer_attach(ByteBuffer.allocate(4 * data.length - 4));
        assertError("does not fit", () -> world.Bsend(data, 0, data.length, INT, next, 0));
        Arrays.fill(data, me);
        world.Bsend(data, 0, data.length - 1, INT, next, 0);
        MPI.Buffer_detach();
        Arrays.fill(data, previous + 10);
        world.Barrier();
        world.Recv(data, 0, data.length, INT, previous, 0);
        assertThat(Arrays.stream(data).filter(value -> value == previous).count())
                .isEqualTo(data.length - 1);
        assertError("Buffer_attach", () -> world.Ibsend(data, 0, 1, INT, next, 0));
    }

    @Test
    void aProbeTellsTheSizeAndLeavesTheMessage() {
        assertThat(world.Iprobe(previous, 3)).isNull();
        world.Barrier();
        Request send = world.Isend(of(1, 2, 3), 0, 3, INT, next, 3);
        Status found = world.Probe(previous, MPI.ANY_TAG);
        assertThat(of(found.source, found.tag, found.Get_count(INT), found.Get_elements(MPI.INT2)))
                .containsExactly(previous, 3, 3, 3);
        assertThat(of(found.Get_count(MPI.INT2), found.count)).containsOnly(MPI.UNDEFINED);
        assertThat(world.Iprobe(MPI.ANY_SOURCE, 3).source).isEqualTo(previous);
        assertThat(world.Recv(new int[9], 0, 9, INT, previous, 3).count).isEqualTo(3);
        send.Wait();
    }

    @Test
    void oneArrayBothSendsAndReceives() {
        int[] data = of(me, me, -1);
        world.Sendrecv_replace(data, 0, 2, INT, next, 0, previous, 0);
        world.Sendrecv(data, 0, 2, INT, me, 0, data, 1, 2, INT, me, 0);
        assertThat(data).containsOnly(previous);
    }

    @Test
    void nothingGoesToOrComesFromProcNull() {
        String[] text = {"kept"};
        world.Send(of(1), 0, 1, INT, MPI.PROC_NULL, 0);
        Status status = world.Sendrecv_replace(text, 0, 1, OBJECT, MPI.PROC_NULL, 0, MPI.PROC_NULL, 0);
        assertThat(of(status.source, status.tag, status.count)).containsExactly(MPI.PROC_NULL, MPI.ANY_TAG, 0);
        assertThat(text).containsExactly("kept");
        assertThat(pass(null, 0, INT, null, 0, INT).count).isZero();
    }

    @Test
    void aBufferThatDoesNotFitItsCallIsRefusedByName() {
        assertError(
                "double[][] is wrong for MPI.DOUBLE", () -> world.Send(new double[2][2], 0, 2, MPI.DOUBLE, next, 0));
        assertError("Integer[] is wrong for MPI.INT", () -> world.Isend(new Integer[] {1}, 0, 1, INT, next, 0));
        assertError("long[] is wrong for MPI.INT", () -> world.Recv(new long[1], 0, 1, INT, previous, 0));
        assertError("int[] is wrong for MPI.OBJECT", () -> world.Irecv(of(1), 0, 1, OBJECT, previous, 0));
        assertError("String is wrong for MPI.OBJECT", () -> world.Send("text", 0, 1, OBJECT, next, 0));
        assertError("is null (on rank " + me + ")", () -> world.Send(null, 0, 1, INT, next, 0));
        assertError("past the end of an array of 2", () -> world.Send_init(of(1, 2), 1, 2, INT, next, 0));
        assertError("past the end of any", () -> world.Send(of(1), 0, Integer.MAX_VALUE, MPI.INT2, next, 0));
        assertError("past the start", () -> world.Send(of(1), -1, 1, INT, next, 0));
        assertError("negative", () -> world.Send(of(1), 0, -1, INT, next, 0));
        assertError("3 is not a rank", () -> world.Send(of(1), 0, 1, INT, 3, 0));
        assertError("tag -5", () -> world.Send(of(1), 0, 1, INT, next, -5));
    }

    @Test
    void aMessageThatDoesNotFitItsReceiveIsAnError() {
        assertError("TRUNCATE", () -> pass(of(1, 2), 2, INT, new int[2], 1, INT));
        assertError("not sent as MPI.DOUBLE", () -> pass(of(1), 1, INT, new double[1], 1, MPI.DOUBLE));
    }

    @Test
    void threadsCallAtOnce() throws InterruptedException {
        int[] in = {-1};
        Thread receiver = Thread.ofPlatform().start(() -> world.Recv(in, 0, 1, INT, me, 0));
        world.Ssend(of(5), 0, 1, INT, me, 0);
        receiver.join();
        assertThat(in).containsExactly(5);
        assertThat(MPI.queryThread()).isEqualTo(MPI.THREAD_MULTIPLE);
    }

    @Test
    void packedDataOfMixedTypesTravelsAndIsBroadcast() throws BufferException {
        RawBuffer room = BufferFactory.create(300 + MPI.SEND_OVERHEAD);
        Buffer out = new Buffer(room, MPI.SEND_OVERHEAD, room.getCapacity());
        int position = world.Pack(new boolean[] {true}, 0, 1, MPI.BOOLEAN, out, 0);
        position = world.Pack(of(me, -1, 7), 0, 1, Datatype.Vector(2, 1, 2, INT), out, position);
        assertThat(position)
                .isEqualTo(world.Pack_size(1, MPI.BOOLEAN) + world.Pack_size(2, INT))
                .isEqualTo(9);
        position = world.Pack(new String[] {"from " + me}, 0, 1, OBJECT, out, position);
        out.commit();
        Buffer in = new Buffer(300);
        assertThat(pass(out, position, MPI.PACKED, in, 0, MPI.PACKED).count)
                .isEqualTo(position)
                .isEqualTo(in.getSize());
        assertUnpacks(in, previous);
        world.Bcast(out, 0, position, MPI.PACKED, 1);
        assertUnpacks(out, 1);

        out.clear();
        assertError("past the end of the 0 packed", () -> world.Unpack(out, 0, new int[1], 0, 1, INT));
        assertError("position 4", () -> world.Pack(of(1), 0, 1, INT, out, 4));
        assertThat(of(out.offset(), out.getCapacity())).containsExactly(0, 300);
        assertThat(out.getStaticBuffer()).isSameAs(room);
        BufferFactory.destroy(room);
        room.free();
        in.setDynamicBuffer(new byte[] {4, 5});
        in.setSize(1);
        byte[] first = new byte[1];
        assertThat(world.Unpack(in, 0, first, 0, 1, MPI.BYTE)).isEqualTo(in.getSize());
        assertThat(first).containsExactly(4);
        in.free();
        assertThat(in.getDynamicBuffer()).isEmpty();
    }

    private void assertUnpacks(Buffer packed, int sender) {
        boolean[] flag = new boolean[1];
        int[] numbers = new int[2];
        String[] text = new String[1];
        int position = world.Unpack(packed, 0, flag, 0, 1, MPI.BOOLEAN);
        position = world.Unpack(packed, position, numbers, 0, 2, INT);
        assertThat(world.Unpack(packed, position, text, 0, 1, OBJECT)).isEqualTo(packed.getSize());
        assertThat(flag).containsExactly(true);
        assertThat(numbers).containsExactly(sender, 7);
        assertThat(text).containsExactly("from " + sender);
    }

    @Test
    void aReceivesCountMayPassTheArraysEndButAMessageMayNot() {
        int[] room = new int[3];
        mpjdev.Status status = world.Sendrecv(of(me, 5), 0, 2, INT, next, 0, room, 1, room.length, INT, previous, 0);
        assertThat(room).containsExactly(0, previous, 5);
        assertThat(status.source).isEqualTo(previous);
        assertError("TRUNCATE", () -> world.Sendrecv(of(1, 2, 3), 0, 3, INT, me, 0, room, 1, 3, INT, me, 0));
        assertError("is not a rank of MPI.COMM_WORLD", () -> world.Send(room, 0, 1, INT, 3, 0));
    }
}
