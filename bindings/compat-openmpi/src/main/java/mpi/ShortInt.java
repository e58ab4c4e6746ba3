package mpi;

/** The items of {@link MPI#SHORT_INT}: a value and an index, for {@link MPI#MINLOC} and {@link MPI#MAXLOC}. */
public final class ShortInt extends Pair {
    ShortInt(Datatype type) {
        addShort();
        setOffset(Integer.BYTES);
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
        public short getValue() {
            return getShort(VALUE);
        }

        /** Sets the value. */
        public void putValue(short v) {
            putShort(VALUE, v);
        }
    }
}
