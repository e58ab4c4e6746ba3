package io.github.panampi.mpi;

import io.github.panampi.mpi.internal.codec.Utf8Codec;
import java.io.IOException;

/**
 * Turns values into the bytes of a message, and back. A codec that several threads share must be safe for that.
 *
 * @param <T> the type of the values
 */
public interface Codec<T> {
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
