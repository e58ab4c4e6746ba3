package mpi;

import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Type;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** The function of an {@link Op}. Override one of the two methods. */
public abstract class UserFunction {
    /** For subclasses. */
    public UserFunction() {}

    /** Combines {@code count} items of two arrays of the datatype's primitive type, and leaves the results in the second. */
    public void call(Object inVec, Object inOutVec, int count, Datatype datatype) throws MPIException {
        throw new UnsupportedOperationException(
                getClass().getName() + " must override call(Object, Object, int, Datatype)");
    }

    /**
     * Combines items in the library's memory, and leaves the results in the second buffer. Unless overridden, it hands
     * copies to the other method, which booleans always go to.
     */
    public void call(ByteBuffer in, ByteBuffer inOut, int count, Datatype datatype) throws MPIException {
        onArrays(datatype.unit(), Memory.of(in), Memory.of(inOut), count, datatype);
    }

    final void apply(MemorySegment in, MemorySegment inOut, int count, Datatype datatype) throws MPIException {
        if (datatype.unit().equals(Type.BOOLEAN)) {
            onArrays(Type.BOOLEAN, in, inOut, count, datatype);
        } else {
            call(
                    in.asByteBuffer().order(ByteOrder.nativeOrder()),
                    inOut.asByteBuffer().order(ByteOrder.nativeOrder()),
                    count,
                    datatype);
        }
    }

    private <A> void onArrays(Type<A> unit, MemorySegment in, MemorySegment inOut, int count, Datatype datatype)
            throws MPIException {
        Buf<A> results = Buf.of(inOut, unit);
        A values = results.toArray();
        call(Buf.of(in, unit).toArray(), values, count, datatype);
        results.copyFrom(values);
    }
}
