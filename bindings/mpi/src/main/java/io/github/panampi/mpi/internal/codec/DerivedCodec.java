package io.github.panampi.mpi.internal.codec;

import io.github.panampi.mpi.Codec;
import java.io.IOException;
import java.util.Arrays;
import java.util.Objects;

/** What {@link Codec#of} returns: a message is one value of a {@link Schema}. */
public final class DerivedCodec<T> implements Codec<T> {
    private static final ClassValue<Schema> SCHEMAS = new ClassValue<>() {
        @Override
        protected Schema computeValue(Class<?> type) {
            return Derivation.of(type);
        }
    };

    private final Schema schema;

    public DerivedCodec(Class<T> type) {
        schema = SCHEMAS.get(Objects.requireNonNull(type, "type"));
    }

    /** Returns the schema with which many values of any codec share a message. */
    static Schema schemaOf(Codec<?> codec) {
        return codec instanceof DerivedCodec<?> derived
                ? derived.schema
                : new Schema(new Format.OfCodec<>(codec), "the bytes of a codec other than Codec.of");
    }

    @Override
    public byte[] encode(T value) throws IOException {
        Output out = new Output();
        schema.begin(out);
        schema.write(out, Objects.requireNonNull(value, "value"));
        schema.seal(out);
        return Arrays.copyOf(out.bytes(), out.size());
    }

    @Override
    @SuppressWarnings("unchecked") // The schema was derived from this class.
    public T decode(byte[] bytes) throws IOException {
        Input in = schema.open(bytes, 0, bytes.length);
        Object value = schema.read(in);
        if (in.hasMore()) {
            throw in.damaged("more follows its value");
        }
        return (T) value;
    }
}
