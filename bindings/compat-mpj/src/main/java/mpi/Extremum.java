package mpi;

import java.lang.reflect.Array;

/** {@link MPI#MINLOC} and {@link MPI#MAXLOC}. The library has none for a location of the same type as its value. */
final class Extremum extends User_function {
    /** 1 for the maximum, and -1 for the minimum. */
    private final int sign;

    Extremum(int sign) {
        this.sign = sign;
    }

    static boolean appliesTo(Datatype type) {
        Base base = type.map.base();
        return type.Size() == 2 && type.map.dense() && base.bytes() > 1;
    }

    @Override
    public void Call(Object invec, int inoffset, Object inoutvec, int inoutoffset, int count, Datatype datatype) {
        for (int i = datatype.map.first(), done = 0; done < count; i += 2, done++) {
            int order = sign * compare(invec, inoffset + i, inoutvec, inoutoffset + i);
            if (order > 0 || (order == 0 && compare(invec, inoffset + i + 1, inoutvec, inoutoffset + i + 1) < 0)) {
                System.arraycopy(invec, inoffset + i, inoutvec, inoutoffset + i, 2);
            }
        }
    }

    private static int compare(Object left, int i, Object right, int j) {
        // Adding zero makes -0.0 tie with 0.0.
        return left instanceof long[] longs
                ? Long.compare(longs[i], ((long[]) right)[j])
                : Double.compare(Array.getDouble(left, i) + 0.0, Array.getDouble(right, j) + 0.0);
    }
}
