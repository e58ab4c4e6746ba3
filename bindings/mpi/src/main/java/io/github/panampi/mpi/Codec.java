package io.github.panampi.mpi;

import io.github.panampi.mpi.internal.codec.DerivedCodec;
import io.github.panampi.mpi.internal.codec.Utf8Codec;
import java.io.IOException;

/**
 * Turns values into the bytes of a message, and back. A codec that several threads share must be safe for that.
 *
 * @param <T> the type of the values
 */
public interface Codec<T> {
    /**
     * A compact codec for a record, which need not be {@code Serializable}. Its components may be primitives and their boxes,
     * strings, enums, records, sealed interfaces of records or enums, and arrays, lists, sets and maps of any of these. Any
     * of them may be null. The class itself may be any of those too, unless it is generic.
     *
     * <p>It refuses damaged bytes, those of another version of the record, and records that are nested more than 500 deep.
     * Collections arrive in their order, and can be changed. Any thread may use it, and asking for it again costs little.
     *
     * @throws IllegalArgumentException if a component is of another type, which the message names
     */
    static <T> Codec<T> of(Class<T> type) {
        return new DerivedCodec<>(type);
    }

    /** Text as UTF-8, with no length and no terminator. It refuses malformed bytes and unpaired surrogates. */
    static Codec<String> utf8() {
        return Utf8Codec.INSTANCE;
    }

    /**
     * Java serialization of a type, which takes only what is on its {@linkplain SerialCodec allow-list}. For a generic
     * type, give its class: type arguments are not checked.
     */
    static <T> SerialCodec<T> serialized(Class<? super T> type) {
        return new SerialCodec<>(type);
    }

    /**
     * Returns the bytes of a value.
     *
     * @throws IOException if it cannot be encoded
     */
    byte[] encode(T value) throws IOException;

    /**
     * Returns the value that some bytes hold. The array is the codec's to keep.
     *
     * @throws IOException if they hold none
     */
    T decode(byte[] bytes) throws IOException;
}
