package mpi;

/** The items of {@link MPI#FLOAT_INT}: a value and an index, for {@link MPI#MINLOC} and {@link MPI#MAXLOC}. */
public final class FloatInt extends Pair {
    FloatInt(Datatype type) {
        addFloat();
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
        public float getValue() {
            return getFloat(VALUE);
        }

        /** Sets the value. */
        public void putValue(float v) {
            putFloat(VALUE, v);
        }
    }
}
