package mpi;

/** The items of {@link MPI#INT2}: a value and an index, for {@link MPI#MINLOC} and {@link MPI#MAXLOC}. */
public final class Int2 extends Struct {
    private final int value = addInt();
    private final int index = addInt();

    Int2(Datatype type) {
        standFor(type);
    }

    @Override
    protected Data newData() {
        return new Data();
    }

    /** One pair in a buffer. */
    public final class Data extends Struct.Data {
        /** Makes a pair that is in no buffer; {@link Struct#getData(java.nio.ByteBuffer)} gives one that is. */
        public Data() {}

        /** Returns the value. */
        public int getValue() {
            return getInt(value);
        }

        /** Sets the value. */
        public void putValue(int v) {
            putInt(value, v);
        }

        /** Returns the index. */
        public int getIndex() {
            return getInt(index);
        }

        /** Sets the index. */
        public void putIndex(int v) {
            putInt(index, v);
        }
    }
}
