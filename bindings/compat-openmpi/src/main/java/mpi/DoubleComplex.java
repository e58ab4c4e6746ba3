package mpi;

import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;

/** One complex number in a buffer of {@link MPI#DOUBLE_COMPLEX}: a real part, and then an imaginary one. */
public final class DoubleComplex {
    private final DoubleBuffer numbers;
    private final int real;

    private DoubleComplex(DoubleBuffer numbers, int index) {
        this.numbers = numbers;
        this.real = 2 * index;
    }

    /** Returns the first number in a buffer. */
    public static DoubleComplex get(DoubleBuffer buffer) {
        return get(buffer, 0);
    }

    /** Returns the number at an index in a buffer. */
    public static DoubleComplex get(DoubleBuffer buffer, int index) {
        return new DoubleComplex(buffer, index);
    }

    /** Returns the first number in an array. */
    public static DoubleComplex get(double[] array) {
        return get(array, 0);
    }

    /** Returns the number at an index in an array. */
    public static DoubleComplex get(double[] array, int index) {
        return new DoubleComplex(DoubleBuffer.wrap(array), index);
    }

    /** Returns the first number in some bytes. */
    public static DoubleComplex get(ByteBuffer buffer) {
        return get(buffer, 0);
    }

    /** Returns the number at an index in some bytes. */
    public static DoubleComplex get(ByteBuffer buffer, int index) {
        return new DoubleComplex(buffer.asDoubleBuffer(), index);
    }

    /** Returns the real part. */
    public double getReal() {
        return numbers.get(real);
    }

    /** Sets the real part. */
    public void putReal(double value) {
        numbers.put(real, value);
    }

    /** Returns the imaginary part. */
    public double getImag() {
        return numbers.get(real + 1);
    }

    /** Sets the imaginary part. */
    public void putImag(double value) {
        numbers.put(real + 1, value);
    }

    /** Returns the buffer from this number on. */
    public DoubleBuffer getBuffer() {
        return MPI.slice(numbers, real);
    }
}
