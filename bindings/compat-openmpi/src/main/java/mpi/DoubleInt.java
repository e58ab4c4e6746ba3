package mpi;

/** The items of {@link MPI#DOUBLE_INT}: a value and an index, for {@link MPI#MINLOC} and {@link MPI#MAXLOC}. */
public final class DoubleInt extends Pair {
    DoubleInt(Datatype type) {
        addDouble();
        endAs(type);
    }

    @Override
    protected Data newData() {
        return new Data();
    }

    /** One pair in a buffer. */
    public final class Data extends Indexed {
        /** Makes a pair that is in no buffer; {@link Struct#getData(java.nio.ByteBuffer)} gives one that is. */
        public Data() {}

        /** Returns the value. */
        public double getValue() {
            return getDouble(VALUE);
        }

        /** Sets the value. */
        public void putValue(double v) {
            putDouble(VALUE, v);
        }
    }
}
