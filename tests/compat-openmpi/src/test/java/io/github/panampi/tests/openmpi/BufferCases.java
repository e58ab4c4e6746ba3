package io.github.panampi.tests.openmpi;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import java.util.List;
import mpi.Count;
import mpi.Datatype;
import mpi.DoubleComplex;
import mpi.FloatComplex;
import mpi.MPI;
import mpi.MPIException;
import org.junit.jupiter.api.Test;

abstract class BufferCases extends OnTwoRanks {
    private Object[] sendTo(Object out, Datatype type) throws MPIException {
        Object in = Array.newInstance(
                switch (out) {
                    case ByteBuffer _ -> byte.class;
                    case CharBuffer _ -> char.class;
                    case ShortBuffer _ -> short.class;
                    case IntBuffer _ -> int.class;
                    case LongBuffer _ -> long.class;
                    case FloatBuffer _ -> float.class;
                    case DoubleBuffer _ -> double.class;
                    default -> boolean.class;
                },
                1);
        world.sendRecv(out, 1, type, peer, 0, in, 1, type, peer, 0);
        return new Object[] {Array.get(in, 0)};
    }

    @Test
    void slicesOfArraysStartAtTheirOffset() throws MPIException {
        assertThat(sendTo(MPI.slice(new byte[] {1, 2}, 1), MPI.BYTE)).containsExactly((byte) 2);
        assertThat(sendTo(MPI.slice(new char[] {1, 'b'}, 1), MPI.CHAR)).containsExactly('b');
        assertThat(sendTo(MPI.slice(new short[] {1, 2}, 1), MPI.SHORT)).containsExactly((short) 2);
        assertThat(sendTo(MPI.slice(new int[] {1, 2}, 1), INT)).containsExactly(2);
        assertThat(sendTo(MPI.slice(new long[] {1, 2}, 1), MPI.LONG)).containsExactly(2L);
        assertThat(sendTo(MPI.slice(new float[] {1, 2}, 1), MPI.FLOAT)).containsExactly(2f);
        assertThat(sendTo(MPI.slice(new double[] {1, 2}, 1), MPI.DOUBLE)).containsExactly(2d);
        assertThat(sendTo(new boolean[] {true}, MPI.BOOLEAN)).containsExactly(true);
    }

    @Test
    void slicesOfDirectBuffersStartAtTheirOffset() throws MPIException {
        assertThat(sendTo(MPI.slice(MPI.newByteBuffer(2).put(1, (byte) 2), 1), MPI.BYTE))
                .containsExactly((byte) 2);
        assertThat(sendTo(MPI.slice(MPI.newCharBuffer(2).put(1, 'b'), 1), MPI.CHAR))
                .containsExactly('b');
        assertThat(sendTo(MPI.slice(MPI.newShortBuffer(2).put(1, (short) 2), 1), MPI.SHORT))
                .containsExactly((short) 2);
        assertThat(sendTo(MPI.slice(MPI.newIntBuffer(2).put(1, 2), 1), INT)).containsExactly(2);
        assertThat(sendTo(MPI.slice(MPI.newLongBuffer(2).put(1, 2), 1), MPI.LONG))
                .containsExactly(2L);
        assertThat(sendTo(MPI.slice(MPI.newFloatBuffer(2).put(1, 2), 1), MPI.FLOAT))
                .containsExactly(2f);
        assertThat(sendTo(MPI.slice(MPI.newDoubleBuffer(2).put(1, 2), 1), MPI.DOUBLE))
                .containsExactly(2d);
    }

    @Test
    void aBuffersPositionDoesNotCountButItsOrderDoes() throws MPIException {
        assertThat(sendTo(MPI.newIntBuffer(2).put(5).put(6), INT)).containsExactly(5);
        IntBuffer bigEndian =
                ByteBuffer.allocateDirect(4).order(ByteOrder.BIG_ENDIAN).asIntBuffer();
        assertThat(sendTo(bigEndian.put(5), INT)).containsExactly(5);
    }

    @Test
    void whatIsNoFlatBufferOfTheDatatypeIsRefused() {
        assertError(MPI.ERR_BUFFER, "double[][]", () -> world.send(new double[2][2], 4, MPI.DOUBLE, peer, 0));
        assertError(MPI.ERR_BUFFER, "Integer[]", () -> world.send(new Integer[] {1}, 1, INT, peer, 0));
        assertError(MPI.ERR_BUFFER, "null", () -> world.send(null, 1, INT, peer, 0));
        assertError(MPI.ERR_TYPE, "buffer of int", () -> world.send(of(0, 1), 1, MPI.FLOAT, peer, 0));
        assertError(MPI.ERR_TYPE, "buffer of byte", () -> world.recv(new byte[8], 1, INT, peer, 0));
        assertError(MPI.ERR_TYPE, "buffer of double", () -> world.iSend(MPI.newDoubleBuffer(1), 1, INT, peer, 0));
    }

    @Test
    void anIntArrayOfZerosStandsForAnyTypeAndNeverCarriesAnythingElse() throws MPIException {
        int[] blank = new int[4];
        for (Datatype type : List.of(MPI.BYTE, MPI.BOOLEAN, MPI.CHAR, MPI.FLOAT, MPI.DOUBLE, MPI.PACKED)) {
            if (me == 0) {
                world.send(blank, 2, type, peer, 0);
            } else {
                assertThat(world.recv(blank, 2, type, peer, 0).getCount(type)).isEqualTo(2);
            }
        }
        if (me == 0) {
            world.sSend(blank, 2, MPI.DOUBLE, peer, 0);
            world.send(new double[] {0, 0.5}, 2, MPI.DOUBLE, peer, 0);
        } else {
            double[] in = {1, 1};
            world.recv(in, 2, MPI.DOUBLE, peer, 0);
            assertThat(in).containsOnly(0);
            assertError(MPI.ERR_TYPE, "buffer of int", () -> world.recv(blank, 2, MPI.DOUBLE, peer, 0));
        }
        assertThat(blank).containsOnly(0);
        assertError(MPI.ERR_TYPE, "buffer of int", () -> world.recv(of(0, 1), 1, MPI.FLOAT, peer, 0));
        assertError(MPI.ERR_TYPE, "buffer of int", () -> world.send(blank, 3, MPI.DOUBLE, peer, 0));
        assertError(MPI.ERR_TYPE, "buffer of int", () -> world.bcast(blank, 1, MPI.FLOAT, 0));
        assertError(MPI.ERR_TYPE, "buffer of long", () -> world.send(new long[1], 1, MPI.DOUBLE, peer, 0));
    }

    @Test
    void countsPastTheEndAreRefused() throws MPIException {
        Datatype strided = Datatype.createVector(2, 1, 3, INT);
        assertError(MPI.ERR_COUNT, "buffer of 2 int", () -> world.send(new int[2], 3, INT, peer, 0));
        assertError(MPI.ERR_COUNT, "buffer of 1 int", () -> world.iSend(MPI.slice(direct(1, 2), 1), 2, INT, peer, 0));
        assertError(MPI.ERR_COUNT, "buffer of 1 int", () -> world.recv(new int[1], 2, INT, peer, 0));
        assertError(MPI.ERR_COUNT, "buffer of 3 int", () -> world.send(new int[3], 1, strided, peer, 0));
        assertError(MPI.ERR_COUNT, "negative", () -> world.send(new int[2], -1, INT, peer, 0));
        assertError(MPI.ERR_COUNT, "buffer of 3 int", () -> world.allGather(new int[2], 2, INT, new int[3], 2, INT));
        assertError(MPI.ERR_ARG, "too short", () -> world.allGatherv(new int[2], of(1), of(0, 1), INT));
    }

    @Test
    void aComplexNumberIsTwoElements() {
        float[] floats = {1, 2, 3, 4};
        ByteBuffer bytes = MPI.newByteBuffer(32);
        bytes.asFloatBuffer().put(floats);
        assertThat(List.of(
                        FloatComplex.get(floats), FloatComplex.get(FloatBuffer.wrap(floats)), FloatComplex.get(bytes)))
                .extracting(FloatComplex::getImag)
                .containsOnly(2f);
        assertThat(List.of(
                        FloatComplex.get(floats, 1),
                        FloatComplex.get(FloatBuffer.wrap(floats), 1),
                        FloatComplex.get(bytes, 1)))
                .extracting(FloatComplex::getReal)
                .containsOnly(3f);
        FloatComplex.get(floats, 1).putReal(7);
        FloatComplex.get(floats, 1).putImag(8);
        assertThat(FloatComplex.get(floats, 1).getBuffer()).isEqualTo(FloatBuffer.wrap(new float[] {7, 8}));

        double[] doubles = {5, 6, 7, 8};
        bytes.asDoubleBuffer().put(doubles);
        assertThat(List.of(
                        DoubleComplex.get(doubles),
                        DoubleComplex.get(DoubleBuffer.wrap(doubles)),
                        DoubleComplex.get(bytes)))
                .extracting(DoubleComplex::getImag)
                .containsOnly(6d);
        assertThat(List.of(
                        DoubleComplex.get(doubles, 1),
                        DoubleComplex.get(DoubleBuffer.wrap(doubles), 1),
                        DoubleComplex.get(bytes, 1)))
                .extracting(DoubleComplex::getReal)
                .containsOnly(7d);
        DoubleComplex.get(doubles, 1).putReal(1);
        DoubleComplex.get(doubles, 1).putImag(2);
        assertThat(DoubleComplex.get(doubles, 1).getBuffer()).isEqualTo(DoubleBuffer.wrap(new double[] {1, 2}));
    }

    @Test
    void countsAndExceptionsArePlainValues() {
        Count count = new Count(1);
        count.setCount(Long.MAX_VALUE);
        assertThat(count.equals(new Count(Long.MAX_VALUE))).isTrue();
        assertThat(count).hasSameHashCodeAs(new Count(Long.MAX_VALUE));
        assertThat(count.compareTo(new Count(-5))).isPositive();
        MPIException own = new MPIException("mine");
        assertThat(new MPIException(own)).hasCause(own).hasMessageContaining("mine");
    }

    @Test
    void oneArrayOfADerivedDatatypeBothSendsAndReceives() throws MPIException {
        double[] complex = {1, 2, 3, me};
        world.allReduce(complex, complex, 2, MPI.DOUBLE_COMPLEX, MPI.SUM);
        assertThat(complex).containsExactly(2, 4, 6, 1);

        int[] values = mine();
        Datatype swapped = Datatype.createIndexed(of(1, 1), of(2, 1), INT);
        world.sendRecv(values, 1, swapped, peer, 0, values, 2, INT, peer, 0);
        assertThat(values).isEqualTo(byRank(of(30, 20, 3, 4), of(3, 2, 30, 40)));

        boolean[] flags = {true, me == 1, false, false};
        Datatype two = Datatype.createContiguous(2, MPI.BOOLEAN);
        world.allGather(flags, 1, two, flags, 1, two);
        assertThat(flags).containsExactly(true, false, true, true);
    }
}
