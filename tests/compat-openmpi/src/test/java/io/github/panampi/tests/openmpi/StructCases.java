package io.github.panampi.tests.openmpi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.IntStream;
import mpi.Datatype;
import mpi.DoubleInt;
import mpi.FloatInt;
import mpi.Int2;
import mpi.LongInt;
import mpi.MPI;
import mpi.MPIException;
import mpi.Op;
import mpi.ShortInt;
import mpi.Struct;
import mpi.UserFunction;
import org.junit.jupiter.api.Test;

abstract class StructCases extends OnTwoRanks {
    /** Has one and two of everything. */
    private static final class Everything extends Struct {
        final int[] doubles = {addDouble(), addDouble(2)};
        final int[] longs = {addLong(), addLong(2)};
        final int[] floats = {addFloat(), addFloat(2)};
        final int[] ints = {addInt(), addInt(2)};
        final int[] shorts = {addShort(), addShort(2)};
        final int[] chars = {addChar(), addChar(2)};
        final int[] bytes = {addByte(), addByte(2)};
        final int[] pairs = {setOffset(88).addStruct(MPI.int2), addStruct(MPI.int2, 2)};
        final int[] flags = {addData(MPI.BOOLEAN), addData(MPI.BOOLEAN, 2)};

        Everything() throws MPIException {}

        @Override
        protected Fields newData() {
            return new Fields();
        }

        final class Fields extends Data {
            void fill(byte n) throws MPIException {
                putDouble(doubles[0], n);
                putDouble(doubles[1], 1, n + 1);
                putLong(longs[0], n + 2);
                putLong(longs[1], 1, n + 3);
                putFloat(floats[0], n + 4);
                putFloat(floats[1], 1, n + 5);
                putInt(ints[0], n + 6);
                putInt(ints[1], 1, n + 7);
                putShort(shorts[0], (short) (n + 8));
                putShort(shorts[1], 1, (short) (n + 9));
                putChar(chars[0], (char) (n + 10));
                putChar(chars[1], 1, (char) (n + 11));
                putByte(bytes[0], (byte) (n + 12));
                putByte(bytes[1], 1, (byte) (n + 13));
                this.<Int2, Int2.Data>getData(MPI.int2, pairs[0]).putValue(n + 14);
                this.<Int2, Int2.Data>getData(MPI.int2, pairs[1], 1).putIndex(n + 15);
                getBuffer(MPI.BOOLEAN, flags[0]).put(0, (byte) 1);
                getBuffer(MPI.BOOLEAN, flags[1], 1).put(0, (byte) 1);
            }

            int[] numbers() {
                return of(
                        (int) getDouble(doubles[0]),
                        (int) getDouble(doubles[1], 1),
                        (int) getLong(longs[0]),
                        (int) getLong(longs[1], 1),
                        (int) getFloat(floats[0]),
                        (int) getFloat(floats[1], 1),
                        getInt(ints[0]),
                        getInt(ints[1], 1),
                        getShort(shorts[0]),
                        getShort(shorts[1], 1),
                        getChar(chars[0]),
                        getChar(chars[1], 1),
                        getByte(bytes[0]),
                        getByte(bytes[1], 1),
                        this.<Int2, Int2.Data>getData(MPI.int2, pairs[0]).getValue(),
                        this.<Int2, Int2.Data>getData(MPI.int2, pairs[1], 1).getIndex());
            }
        }
    }

    @Test
    void everyFieldOfAStructTravels() throws MPIException {
        Everything struct = new Everything();
        assertThat(struct.getExtent()).isEqualTo(120);
        ByteBuffer out = MPI.newByteBuffer(struct.getExtent());
        struct.<Everything.Fields>getData(out).fill((byte) (50 * me));
        byte[] in = new byte[2 * struct.getExtent()];
        world.allGather(out, 1, struct.getType(), in, 1, struct.getType());

        Everything.Fields second = struct.getData(in, 1);
        assertThat(struct.<Everything.Fields>getData(in).numbers())
                .isEqualTo(IntStream.range(0, 16).toArray());
        assertThat(second.numbers()).isEqualTo(IntStream.range(50, 66).toArray());
        assertThat(second.getBuffer().slice(112, 3)).isEqualTo(ByteBuffer.wrap(new byte[] {1, 0, 1}));
        assertThatThrownBy(struct::addInt).hasMessageContaining("cannot change");
    }

    @Test
    void aFunctionReducesStructs() throws MPIException {
        Everything struct = new Everything();
        byte[] data = new byte[struct.getExtent()];
        struct.<Everything.Fields>getData(data).fill((byte) (20 + me));
        UserFunction sumOfFirsts = new UserFunction() {
            @Override
            public void call(ByteBuffer in, ByteBuffer inOut, int count, Datatype type) throws MPIException {
                Everything.Fields left = struct.getData(in, count - 1);
                Everything.Fields right = struct.getData(inOut, count - 1);
                right.fill((byte) (left.numbers()[0] + right.numbers()[0]));
            }
        };
        world.allReduce(data, 1, struct.getType(), new Op(sumOfFirsts, true));
        assertThat(struct.<Everything.Fields>getData(data).numbers())
                .isEqualTo(IntStream.range(41, 57).toArray());
    }

    @Test
    void pairsFindWhereTheExtremeIs() throws MPIException {
        byte[] bytes = new byte[16];
        ShortInt.Data shorts = MPI.shortInt.getData(bytes);
        shorts.putValue((short) (5 - me));
        shorts.putIndex(me);
        world.allReduce(bytes, 1, MPI.SHORT_INT, MPI.MINLOC);
        assertThat(of(shorts.getValue(), shorts.getIndex())).containsExactly(4, 1);

        LongInt.Data longs = MPI.longInt.getData(bytes);
        longs.putValue(1L << (40 + me));
        longs.putIndex(7 + me);
        world.allReduce(bytes, 1, MPI.LONG_INT, MPI.MAXLOC);
        assertThat(List.of(longs.getValue(), longs.getIndex())).isEqualTo(List.of(1L << 41, 8));

        FloatInt.Data floats = MPI.floatInt.getData(bytes);
        floats.putValue(0.5f + me);
        floats.putIndex(3 + me);
        world.allReduce(bytes, 1, MPI.FLOAT_INT, MPI.MINLOC);
        assertThat(List.of(floats.getValue(), floats.getIndex())).isEqualTo(List.of(0.5f, 3));

        DoubleInt.Data doubles = MPI.doubleInt.getData(bytes);
        doubles.putValue(0.5 + me);
        doubles.putIndex(me);
        world.allReduce(bytes, 1, MPI.DOUBLE_INT, MPI.MAXLOC);
        assertThat(List.of(doubles.getValue(), doubles.getIndex())).isEqualTo(List.of(1.5, 1));

        int[] plain = {9 - me, me};
        world.allReduce(plain, 1, MPI.INT2, MPI.MINLOC);
        assertThat(plain).containsExactly(8, 1);
    }
}
