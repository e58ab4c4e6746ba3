package mpi;

/** The items of {@link MPI#DOUBLE_INT}: a value and an index, for {@link MPI#MINLOC} and {@link MPI#MAXLOC}. */
public final class DoubleInt extends Struct {
    private final int value = addDouble();
    private final int index = addInt();

    DoubleInt(Datatype type) {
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
        public double getValue() {
            return getDouble(value);
        }

        /** Sets the value. */
        public void putValue(double v) {
            putDouble(value, v);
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
