package io.github.panampi.mpi;

import io.github.panampi.mpi.internal.codec.AllowList;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InvalidClassException;
import java.io.InvalidObjectException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.OutputStream;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Java serialization behind an allow-list. It is immutable: each {@code allow} returns a new codec.
 *
 * <p>It allows its own type and the classes that it is told to {@link #allow}, with the types that their fields declare;
 * the JDK's plain data, such as strings, numbers, dates, collections and exceptions; enums; and arrays of all these. It
 * refuses any other class when it encodes, and again when it decodes, where a JVM-wide {@code jdk.serialFilter} applies
 * as well.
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

    /** Also allows these classes, their superclasses, the subclasses that a sealed one permits, and their fields' types. */
    public SerialCodec<T> allow(Class<?>... classes) {
        return new SerialCodec<>(type, allowed.with(List.of(classes)), maxDepth);
    }

    /** Also allows the classes that pass a test, such as those of one package, and their fields' types. */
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
        ByteArrayOutputStream stream = new ByteArrayOutputStream();
        Writer writer = new Writer(stream);
        try (writer) {
            writer.writeObject(Objects.requireNonNull(value, "value"));
        } catch (StackOverflowError e) {
            throw new IOException("The value is nested too deeply for this thread's stack");
        }
        byte[] bytes = stream.toByteArray();
        if (writer.mayBeTooDeep) {
            // Only a reader counts the depth.
            new Reader(bytes).value();
        }
        return bytes;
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

    private static String notAllowed(Class<?> kind) {
        return kind.getTypeName() + " is not on the allow-list: allow it if you trust it";
    }

    /** Writes one message, and refuses what a reader with the same codec would. */
    private final class Writer extends ObjectOutputStream {
        private final Predicate<Class<?>> admitted = allowed.forOneMessage();
        /** A chain that is too deep has more objects than this in its last third, so one look falls there. */
        private final int betweenLooks = Math.max(1, maxDepth / 3);

        private int sinceLook;
        boolean mayBeTooDeep;

        Writer(OutputStream stream) throws IOException {
            super(stream);
            enableReplaceObject(true);
        }

        @Override
        protected void annotateClass(Class<?> kind) throws InvalidClassException {
            if (!admitted.test(kind)) {
                throw new InvalidClassException(notAllowed(kind));
            }
        }

        @Override
        protected void annotateProxyClass(Class<?> kind) throws InvalidClassException {
            annotateClass(kind);
        }

        /** Replaces nothing, but sees each object. Each level of nesting takes two frames of the stack or more. */
        @Override
        protected Object replaceObject(Object next) {
            boolean leaf =
                    next instanceof String || next instanceof Double || next instanceof Integer || next instanceof Long;
            if (!leaf && !mayBeTooDeep && ++sinceLook >= betweenLooks) {
                sinceLook = 0;
                mayBeTooDeep = StackWalker.getInstance(StackWalker.Option.DROP_METHOD_INFO)
                        .walk(frames -> frames.skip(maxDepth).findAny().isPresent());
            }
            return next;
        }
    }

    /** Reads one message, and remembers why it refused, which a filter has no way to say. */
    private final class Reader extends ObjectInputStream implements ObjectInputFilter {
        /** A hash table is announced as an array, with up to eight slots for each entry that follows. */
        private static final int SLOTS_PER_BYTE = 8;

        private final Predicate<Class<?>> admitted = allowed.forOneMessage();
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
            } else if (kind != null && !admitted.test(kind)) {
                refusal = notAllowed(kind);
            } else if (kind != null && next.arrayLength() > longest(kind) && !isNeverAllocated()) {
                refusal = "A message of " + size + " bytes cannot hold an array of " + next.arrayLength() + " elements";
            }
            return refusal == null ? ObjectInputFilter.Status.ALLOWED : ObjectInputFilter.Status.REJECTED;
        }

        /** {@code Collections.nCopies} announces its size as an array's, and holds one element. */
        private static boolean isNeverAllocated() {
            return StackWalker.getInstance()
                    .walk(frames -> frames.dropWhile(
                                    frame -> !frame.getMethodName().equals("checkArray"))
                            .filter(frame -> frame.getMethodName().equals("readObject"))
                            .findFirst())
                    .filter(frame -> frame.getClassName().equals("java.util.Collections$CopiesList"))
                    .isPresent();
        }

        private long longest(Class<?> array) {
            return array.isArray() && array.componentType().isPrimitive() ? size : size * SLOTS_PER_BYTE;
        }
    }
}
