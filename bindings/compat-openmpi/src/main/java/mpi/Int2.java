package mpi;

/** The items of {@link MPI#INT2}: a value and an index, for {@link MPI#MINLOC} and {@link MPI#MAXLOC}. */
public final class Int2 extends Pair {
    Int2(Datatype type) {
        addInt();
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
        public int getValue() {
            return getInt(VALUE);
        }

        /** Sets the value. */
        public void putValue(int v) {
            putInt(VALUE, v);
        }
    }
}
