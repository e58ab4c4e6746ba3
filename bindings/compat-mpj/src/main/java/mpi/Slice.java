package mpi;

import io.github.panampi.memory.Buf;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The items that an array, an offset, a count and a datatype name. They are known to lie inside the array. */
record Slice(Object array, int offset, int count, TypeMap map) {
    /** Where the library puts primitives that are on their way into a slice. */
    record Room(Slice slice, Buf<?> buf, @Nullable Object scratch) {
        /** Puts the first elements in their places, unless they were received there. */
        void keep(int elements) {
            if (scratch != null) {
                slice.scatter(scratch, elements);
            }
        }
    }

    static Slice of(@Nullable Object buffer, long offset, long count, Datatype type) {
        return of(buffer, offset, count, type.map);
    }

    /** Returns room for a message. A count may reach past the array's end, as long as no message does. */
    static Slice upTo(@Nullable Object buffer, int offset, int count, Datatype type) {
        TypeMap map = type.map;
        if (buffer == null || !buffer.getClass().isArray() || map.extent() <= 0) {
            return of(buffer, offset, count, map);
        }
        long fit = Math.floorDiv((long) Array.getLength(buffer) - offset - map.end(), map.extent()) + 1;
        return of(buffer, offset, fit > 0 ? Math.min(count, fit) : count, map);
    }

    private static Slice of(@Nullable Object buffer, long offset, long count, TypeMap map) {
        Base base = map.base();
        if (count < 0) {
            throw Errors.refuse("The count " + count + " is negative");
        }
        if (map.size() == 0 || (buffer == null && count == 0)) {
            return new Slice(base == Base.OBJECT ? new Object[0] : base.wire.newArray(0), 0, 0, map);
        }
        if (!base.array.isInstance(buffer) || buffer == null) {
            throw wrongType(buffer, base);
        }
        if (count == 0) {
            return new Slice(buffer, 0, 0, map);
        }
        if (count > Integer.MAX_VALUE / map.size()) {
            throw Errors.refuse("A count of " + count + " reaches past the end of any array");
        }
        long last = (count - 1) * map.extent();
        long low = offset + Math.min(0, last) + map.first();
        long high = offset + Math.max(0, last) + map.end();
        int length = Array.getLength(buffer);
        if (low < 0 || high > length) {
            throw Errors.refuse("A count of " + count + " from the offset " + offset + " reaches past the "
                    + (low < 0 ? "start" : "end") + " of an array of " + length + ": it needs the elements " + low
                    + " to " + (high - 1));
        }
        return new Slice(buffer, (int) offset, (int) count, map);
    }

    private static MPIException wrongType(@Nullable Object buffer, Base base) {
        if (buffer == null) {
            return Errors.refuse("The buffer for " + base + " is null");
        }
        String remedy = buffer instanceof Object[] ? ", or use MPI.OBJECT" : "";
        return Errors.refuse("A buffer of type " + buffer.getClass().getSimpleName() + " is wrong for " + base
                + ": pass a flat " + base.array.getSimpleName() + remedy);
    }

    /** Returns a piece for each rank, from counts and displacements in items. */
    static List<Slice> pieces(
            @Nullable Object buffer,
            int offset,
            int @Nullable [] counts,
            int @Nullable [] displacements,
            Datatype type,
            int ranks) {
        int[] lengths = oneEach("counts", counts, ranks);
        int[] starts = oneEach("displacements", displacements, ranks);
        List<Slice> pieces = new ArrayList<>();
        for (int i = 0; i < ranks; i++) {
            pieces.add(of(buffer, offset + (long) starts[i] * type.Extent(), lengths[i], type));
        }
        return pieces;
    }

    static int[] oneEach(String what, int @Nullable [] numbers, int ranks) {
        if (numbers == null || numbers.length < ranks) {
            throw Errors.refuse("The array of " + what + " is too short: it has "
                    + (numbers == null ? 0 : numbers.length) + " entries for " + ranks + " ranks");
        }
        return numbers;
    }

    /** Returns equal pieces. */
    List<Slice> split(int ranks) {
        List<Slice> pieces = new ArrayList<>();
        for (int i = 0; i < ranks; i++) {
            pieces.add(part(i * (count / ranks), count / ranks));
        }
        return pieces;
    }

    Slice part(int from, int items) {
        return new Slice(array, items == 0 ? 0 : offset + from * map.extent(), items, map);
    }

    /** Returns the same shape over a new array, at offset 0 unless the datatype reaches back. */
    Slice blank() {
        long last = Math.max(0, count - 1L) * map.extent();
        int origin = (int) Math.max(0, -(Math.min(0, last) + map.first()));
        return new Slice(newArray((int) (origin + Math.max(0, last) + map.end())), origin, count, map);
    }

    Base base() {
        return map.base();
    }

    boolean holdsObjects() {
        return map.base() == Base.OBJECT;
    }

    int elements() {
        return count * map.size();
    }

    private Object newArray(int length) {
        return Array.newInstance(array.getClass().componentType(), length);
    }

    /** Returns primitives to send. */
    Buf<?> data() {
        return map.dense() ? inPlace(elements()) : Base.view(gather());
    }

    /** Returns primitives to send that a receive cannot overwrite. Programs pass one array for both. */
    @SuppressWarnings("ReferenceEquality")
    Buf<?> dataApartFrom(@Nullable Object receiving) {
        return array == receiving ? Base.view(gather()) : data();
    }

    Room room() {
        return room(elements());
    }

    /** Returns room for a number of primitives. Too many are still received, so that their sender can go on. */
    Room room(int elements) {
        if (map.dense() && elements <= elements()) {
            return new Room(this, inPlace(elements), null);
        }
        Object scratch = newArray(elements);
        return new Room(this, Base.view(scratch), scratch);
    }

    private Buf<?> inPlace(int elements) {
        return Base.view(array).slice(count == 0 ? 0 : offset + map.first(), elements);
    }

    /** Returns the elements side by side, in a new array. */
    Object gather() {
        Object packed = newArray(elements());
        copy(packed, elements(), true);
        return packed;
    }

    /** Puts the first elements of an array in their places. */
    void scatter(Object packed, int elements) {
        if (elements > elements()) {
            throw Errors.refuse("The message has " + elements + " elements, but the count allows only " + elements());
        }
        if (packed instanceof Object[] objects) {
            checkStorable(objects, elements);
        }
        copy(packed, elements, false);
    }

    private void checkStorable(@Nullable Object[] objects, int elements) {
        for (int i = 0; i < elements; i++) {
            Object object = objects[i];
            if (object != null && !array.getClass().componentType().isInstance(object)) {
                throw Errors.refuse(
                        "An object of type " + object.getClass().getTypeName() + " has arrived for a buffer of type "
                                + array.getClass().getTypeName());
            }
        }
    }

    private void copy(Object packed, int elements, boolean out) {
        int[] runs = map.dense() ? new int[] {map.first(), elements} : map.runs();
        for (int done = 0, item = offset; done < elements; item += map.extent()) {
            for (int run = 0; run < runs.length && done < elements; run += 2) {
                int length = Math.min(runs[run + 1], elements - done);
                if (out) {
                    System.arraycopy(array, item + runs[run], packed, done, length);
                } else {
                    System.arraycopy(packed, done, array, item + runs[run], length);
                }
                done += length;
            }
        }
    }

    /** Returns what travels where the receiver is told the size: the primitives, or the objects' bytes. */
    Buf<?> parcel() {
        return holdsObjects() ? Buf.of(Serial.write(this)) : data();
    }

    /** Takes the array that another slice's {@link #parcel} has arrived as. */
    void unwrap(Object parcel) {
        Object packed = holdsObjects() ? Serial.read((byte[]) parcel) : parcel;
        scatter(packed, Array.getLength(packed));
    }
}
