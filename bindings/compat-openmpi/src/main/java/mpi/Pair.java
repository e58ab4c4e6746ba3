package mpi;

/** A value, which a subclass adds, and an index after it. */
abstract class Pair extends Struct {
    /** The offset of the value. */
    static final int VALUE = 0;

    private int index;

    /** Adds the index, and makes this the struct of a predefined datatype. */
    final void endAs(Datatype type) {
        index = addInt();
        standFor(type, 2 * index);
    }

    abstract class Indexed extends Struct.Data {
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
