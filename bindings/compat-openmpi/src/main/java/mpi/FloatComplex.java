package mpi;

import java.nio.ByteBuffer;
import java.nio.FloatBuffer;

/** One complex number in a buffer of {@link MPI#FLOAT_COMPLEX}: a real part, and then an imaginary one. */
public final class FloatComplex {
    private final FloatBuffer numbers;
    private final int real;

    private FloatComplex(FloatBuffer numbers, int index) {
        this.numbers = numbers;
        this.real = 2 * index;
    }

    /** Returns the first number in a buffer. */
    public static FloatComplex get(FloatBuffer buffer) {
        return get(buffer, 0);
    }

    /** Returns the number at an index in a buffer. */
    public static FloatComplex get(FloatBuffer buffer, int index) {
        return new FloatComplex(buffer, index);
    }

    /** Returns the first number in an array. */
    public static FloatComplex get(float[] array) {
        return get(array, 0);
    }

    /** Returns the number at an index in an array. */
    public static FloatComplex get(float[] array, int index) {
        return new FloatComplex(FloatBuffer.wrap(array), index);
    }

    /** Returns the first number in some bytes. */
    public static FloatComplex get(ByteBuffer buffer) {
        return get(buffer, 0);
    }

    /** Returns the number at an index in some bytes. */
    public static FloatComplex get(ByteBuffer buffer, int index) {
        return new FloatComplex(buffer.asFloatBuffer(), index);
    }

    /** Returns the real part. */
    public float getReal() {
        return numbers.get(real);
    }

    /** Sets the real part. */
    public void putReal(float value) {
        numbers.put(real, value);
    }

    /** Returns the imaginary part. */
    public float getImag() {
        return numbers.get(real + 1);
    }

    /** Sets the imaginary part. */
    public void putImag(float value) {
        numbers.put(real + 1, value);
    }

    /** Returns the buffer from this number on. */
    public FloatBuffer getBuffer() {
        return MPI.slice(numbers, real);
    }
}
