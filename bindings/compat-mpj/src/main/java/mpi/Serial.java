package mpi;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InvalidClassException;
import java.io.NotSerializableException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.StreamCorruptedException;
import org.jspecify.annotations.Nullable;

/** The bytes of {@link MPI#OBJECT}. The JVM's serialization filter applies, and sees only the program's own objects. */
final class Serial {
    private Serial() {}

    static byte[] write(Slice objects) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeInt(objects.elements());
            for (Object object : (Object[]) objects.gather()) {
                out.writeObject(object);
            }
        } catch (NotSerializableException e) {
            throw Errors.refuse("MPI.OBJECT cannot send " + e.getMessage() + ": make it Serializable", e);
        } catch (IOException e) {
            throw Errors.refuse("The objects cannot be serialized: " + e, e);
        } catch (StackOverflowError e) {
            throw tooDeep();
        }
        return bytes.toByteArray();
    }

    static @Nullable Object[] read(byte[] bytes) {
        try (Reader in = new Reader(bytes)) {
            int count = in.readInt();
            if (count < 0 || count > bytes.length) {
                throw new StreamCorruptedException(bytes.length + " bytes cannot hold " + count + " objects");
            }
            @Nullable Object[] objects = new Object[count];
            for (int i = 0; i < count; i++) {
                objects[i] = in.next();
            }
            return objects;
        } catch (IOException | ClassNotFoundException e) {
            throw Errors.refuse("The objects cannot be read: " + e, e);
        } catch (StackOverflowError e) {
            throw tooDeep();
        }
    }

    private static MPIException tooDeep() {
        return Errors.refuse("The objects are nested too deeply for this thread's stack: raise -Xss");
    }

    private static final class Reader extends ObjectInputStream {
        private String latestClass = "an object";

        Reader(byte[] bytes) throws IOException {
            super(new ByteArrayInputStream(bytes));
        }

        /** A filter does not say what it has refused. */
        @Nullable
        Object next() throws IOException, ClassNotFoundException {
            try {
                return readObject();
            } catch (InvalidClassException e) {
                if (String.valueOf(e.getMessage()).contains(ObjectInputFilter.Status.REJECTED.name())) {
                    throw Errors.refuse("The JVM's serialization filter has refused a message at " + latestClass, e);
                }
                throw e;
            }
        }

        /** The program's classes may be hidden from this jar's loader, as when {@code java} runs a source file. */
        @Override
        protected Class<?> resolveClass(ObjectStreamClass description) throws IOException, ClassNotFoundException {
            latestClass = description.getName();
            try {
                return Class.forName(latestClass, false, Thread.currentThread().getContextClassLoader());
            } catch (ClassNotFoundException primitiveOrElsewhere) {
                return super.resolveClass(description);
            }
        }
    }
}
