package io.github.panampi.mpi;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InvalidClassException;
import java.io.InvalidObjectException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Java serialization behind an allow-list. It is immutable: each {@code allow} returns a new codec.
 *
 * <p>It decodes its own type and the classes that it is told to {@link #allow}; strings, boxed primitives, enums, big
 * numbers, {@code UUID} and {@code java.time}; the lists, sets, maps and queues of {@code java.util}; and arrays of all
 * these. A JVM-wide {@code jdk.serialFilter} applies as well.
 *
 * <p>It refuses objects nested more than 300 deep, unless {@link #maxDepth} says otherwise, and an array that claims to
 * be longer than its message could hold.
 *
 * @param <T> the type of the values
 */
public final class SerialCodec<T> implements Codec<T> {
    private static final int DEFAULT_DEPTH = 300;

    private final Class<? super T> type;
    private final AllowList allowed;
    private final int maxDepth;

    SerialCodec(Class<? super T> type) {
        this(type, AllowList.PLAIN_DATA.with(List.of(type)), DEFAULT_DEPTH);
    }

    private SerialCodec(Class<? super T> type, AllowList allowed, int maxDepth) {
        this.type = type;
        this.allowed = allowed;
        this.maxDepth = maxDepth;
    }

    /** Also allows these classes, their superclasses, and the subclasses that a sealed one permits. */
    public SerialCodec<T> allow(Class<?>... classes) {
        return new SerialCodec<>(type, allowed.with(List.of(classes)), maxDepth);
    }

    /** Also allows the classes that pass a test, such as those of one package. */
    public SerialCodec<T> allowIf(Predicate<Class<?>> test) {
        return new SerialCodec<>(type, allowed.or(test), maxDepth);
    }

    /** Sets how deep objects may be nested. Each level takes about a kilobyte of the thread's stack. */
    public SerialCodec<T> maxDepth(int depth) {
        if (depth < 1) {
            throw new IllegalArgumentException("The depth must be positive, and is " + depth);
        }
        return new SerialCodec<>(type, allowed, depth);
    }

    @Override
    public byte[] encode(T value) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(Objects.requireNonNull(value, "value"));
        } catch (StackOverflowError e) {
            throw new IOException("The value is nested too deeply for this thread's stack");
        }
        return bytes.toByteArray();
    }

    @Override
    @SuppressWarnings("unchecked") // The class is checked, and type arguments cannot be.
    public T decode(byte[] bytes) throws IOException {
        Object value = new Reader(bytes).value();
        if (!type.isInstance(value)) {
            String found = value == null ? "null" : "a " + value.getClass().getTypeName();
            throw new InvalidObjectException("The message holds " + found + " and not a " + type.getTypeName());
        }
        return (T) value;
    }

    /** Reads one message, and remembers why it refused, which a filter has no way to say. */
    private final class Reader extends ObjectInputStream implements ObjectInputFilter {
        /** A hash table is announced as an array, with up to eight slots for each entry that follows. */
        private static final int SLOTS_PER_BYTE = 8;

        private final long size;
        private @Nullable String refusal;

        Reader(byte[] bytes) throws IOException {
            super(new ByteArrayInputStream(bytes));
            size = bytes.length;
            setObjectInputFilter(ObjectInputFilter.merge(this, getObjectInputFilter()));
        }

        @Nullable
        Object value() throws IOException {
            try {
                return readObject();
            } catch (InvalidClassException e) {
                throw refusal == null ? e : new InvalidClassException(refusal);
            } catch (ClassNotFoundException e) {
                throw new IOException("The class " + e.getMessage() + " is not on this rank's class path", e);
            } catch (StackOverflowError e) {
                throw new IOException("The message is nested too deeply for this thread's stack");
            }
        }

        @Override
        protected Class<?> resolveClass(ObjectStreamClass description) throws IOException, ClassNotFoundException {
            Class<?> found = allowed.load(description.getName());
            return found != null ? found : super.resolveClass(description);
        }

        @Override
        public ObjectInputFilter.Status checkInput(FilterInfo next) {
            Class<?> kind = next.serialClass();
            if (next.depth() > maxDepth) {
                refusal = "The message is nested more than " + maxDepth + " deep: raise the codec's maxDepth";
            } else if (kind != null && !allowed.has(kind)) {
                refusal = kind.getTypeName() + " is not on the allow-list: allow it if you trust it";
            } else if (kind != null && next.arrayLength() > longest(kind)) {
                refusal = "A message of " + size + " bytes cannot hold an array of " + next.arrayLength() + " elements";
            }
            return refusal == null ? ObjectInputFilter.Status.ALLOWED : ObjectInputFilter.Status.REJECTED;
        }

        private long longest(Class<?> array) {
            return array.isArray() && array.componentType().isPrimitive() ? size : size * SLOTS_PER_BYTE;
        }
    }
}
