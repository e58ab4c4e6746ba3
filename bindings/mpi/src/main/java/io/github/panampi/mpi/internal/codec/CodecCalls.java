package io.github.panampi.mpi.internal.codec;

import static io.github.panampi.mpi.internal.core.Native.onThisRank;

import io.github.panampi.lifecycle.tools.OwnWork;
import io.github.panampi.mpi.Codec;
import io.github.panampi.mpi.CodecException;
import io.github.panampi.tool.Span;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Runs a codec, and says on which rank it failed. */
public final class CodecCalls {
    private CodecCalls() {}

    public static <T> byte[] encode(Codec<T> codec, @Nullable T value) {
        Objects.requireNonNull(codec, "codec");
        T given = present(value);
        try (var _ = encoding()) {
            return Objects.requireNonNull(codec.encode(given), "The codec returned null");
        } catch (IOException | RuntimeException e) {
            throw cannotEncode(given, e);
        }
    }

    public static <T> T decode(Codec<T> codec, byte[] bytes, int source) {
        try (var _ = decoding()) {
            return codec.decode(bytes);
        } catch (IOException | RuntimeException e) {
            throw cannotDecode(bytes.length, source, e);
        }
    }

    static @Nullable OwnWork encoding() {
        return OwnWork.begin(Span.Kind.ENCODING, "encoding");
    }

    static @Nullable OwnWork decoding() {
        return OwnWork.begin(Span.Kind.ENCODING, "decoding");
    }

    static <T> T present(@Nullable T value) {
        if (value == null) {
            throw new CodecException("Cannot encode null" + onThisRank(), null);
        }
        return value;
    }

    static CodecException cannotEncode(Object value, Exception cause) {
        return new CodecException(
                "Cannot encode a " + value.getClass().getTypeName() + onThisRank() + ": " + cause, cause);
    }

    static CodecException cannotDecode(int bytes, int source, Exception cause) {
        return new CodecException(
                "Cannot decode the " + bytes + " bytes from rank " + source + onThisRank() + ": " + cause, cause);
    }
}
