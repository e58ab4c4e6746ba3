package mpi;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The objects that one communicator, datatype or window keeps under keys. */
final class Attributes {
    /** The keys of one kind of object. */
    static final class Keys {
        /** Above all the predefined keys. */
        private static final AtomicInteger LAST = new AtomicInteger(100);

        private final Set<Integer> live = ConcurrentHashMap.newKeySet();

        int create() throws MPIException {
            Session.check();
            int key = LAST.incrementAndGet();
            live.add(key);
            return key;
        }

        void free(int key) throws MPIException {
            if (!live.remove(key)) {
                throw unknown(key, Errors.WORLD);
            }
        }
    }

    private final Keys keys;
    private final Map<Integer, @Nullable Object> values = new HashMap<>();

    Attributes(Keys keys) {
        this.keys = keys;
    }

    synchronized void set(int key, @Nullable Object value, Errors errors) throws MPIException {
        check(key, errors);
        values.put(key, value);
    }

    synchronized @Nullable Object get(int key, Errors errors) throws MPIException {
        check(key, errors);
        return values.get(key);
    }

    synchronized void delete(int key, Errors errors) throws MPIException {
        check(key, errors);
        values.remove(key);
    }

    /** Fills the attributes of an object that no other thread knows yet. */
    void copyFrom(Attributes original) {
        synchronized (original) {
            values.putAll(original.values);
        }
    }

    /** A key that was freed lasts as long as a value is kept under it. */
    private void check(int key, Errors errors) throws MPIException {
        Session.check();
        if (!keys.live.contains(key) && !values.containsKey(key)) {
            throw unknown(key, errors);
        }
    }

    private static MPIException unknown(int key, Errors errors) {
        return errors.raise(
                MPI.ERR_KEYVAL, "The key " + key + " is predefined, was freed, or is not one for this kind of object");
    }
}
