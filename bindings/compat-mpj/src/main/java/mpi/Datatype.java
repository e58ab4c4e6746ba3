package mpi;

import java.util.function.IntFunction;

/**
 * Which elements of an array make up one item of a message. Sizes, bounds and displacements count elements and not
 * bytes, and all elements of a datatype are of one kind.
 */
public final class Datatype {
    /** The kind of the elements: from 1 for {@link MPI#BYTE} to 8 for {@link MPI#DOUBLE}, and 12 for objects. */
    public final int baseType;

    final TypeMap map;

    Datatype(TypeMap map) {
        this.map = map;
        baseType = map.base().code;
    }

    /** Returns items that follow each other ({@code MPI_Type_contiguous}). */
    public static Datatype Contiguous(int count, Datatype oldtype) {
        return new Datatype(new TypeMap.Builder(oldtype.map.base())
                .add(oldtype.map, count, 0)
                .build());
    }

    /** Returns equal blocks whose starts are {@code stride} items apart ({@code MPI_Type_vector}). */
    public static Datatype Vector(int count, int blocklength, int stride, Datatype oldtype) {
        return strided(count, blocklength, (long) stride * oldtype.Extent(), oldtype);
    }

    /** Returns equal blocks whose starts are {@code stride} elements apart ({@code MPI_Type_hvector}). */
    public static Datatype Hvector(int count, int blocklength, int stride, Datatype oldtype) {
        return strided(count, blocklength, stride, oldtype);
    }

    private static Datatype strided(int count, int blocklength, long stride, Datatype oldtype) {
        if (count < 0) {
            throw Errors.refuse("A datatype cannot have " + count + " blocks");
        }
        TypeMap.Builder blocks = new TypeMap.Builder(oldtype.map.base());
        for (int i = 0; i < count; i++) {
            blocks.add(oldtype.map, blocklength, i * stride);
        }
        return new Datatype(blocks.build());
    }

    /** Returns blocks whose displacements count items ({@code MPI_Type_indexed}). */
    public static Datatype Indexed(int[] blocklengths, int[] displacements, Datatype oldtype) {
        return listed(oldtype.map.base(), blocklengths, displacements, oldtype.Extent(), _ -> oldtype);
    }

    /** Returns blocks whose displacements count elements ({@code MPI_Type_hindexed}). */
    public static Datatype Hindexed(int[] blocklengths, int[] displacements, Datatype oldtype) {
        return listed(oldtype.map.base(), blocklengths, displacements, 1, _ -> oldtype);
    }

    /** Returns blocks that each have a datatype, and a displacement in elements ({@code MPI_Type_struct}). */
    public static Datatype Struct(int[] blocklengths, int[] displacements, Datatype[] types) {
        checkOneEach("datatypes", types.length, blocklengths);
        return listed(Base.NULL, blocklengths, displacements, 1, block -> types[block]);
    }

    private static Datatype listed(
            Base base, int[] blocklengths, int[] displacements, long unit, IntFunction<Datatype> types) {
        checkOneEach("displacements", displacements.length, blocklengths);
        TypeMap.Builder blocks = new TypeMap.Builder(base);
        for (int i = 0; i < blocklengths.length; i++) {
            blocks.add(types.apply(i).map, blocklengths[i], displacements[i] * unit);
        }
        return new Datatype(blocks.build());
    }

    private static void checkOneEach(String what, int length, int[] blocks) {
        if (length < blocks.length) {
            throw Errors.refuse("There are " + length + " " + what + " for " + blocks.length + " blocks");
        }
    }

    /** Returns {@link #baseType}. */
    public int getType() {
        return baseType;
    }

    /** Returns the bytes of one item's data, which is 0 for objects. */
    public int getByteSize() {
        return bytes(1);
    }

    int bytes(int count) {
        long elements = (long) count * map.size();
        if (count < 0 || elements > Integer.MAX_VALUE / Math.max(1, map.base().bytes())) {
            throw Errors.refuse("A buffer cannot hold " + elements + " elements of " + map.base());
        }
        return (int) elements * map.base().bytes();
    }

    /** Returns the elements from one item's start to the next one's ({@code MPI_Type_extent}). */
    public int Extent() {
        return map.extent();
    }

    /** Returns the elements in one item ({@code MPI_Type_size}). */
    public int Size() {
        return map.size();
    }

    /** Returns the lower bound ({@code MPI_Type_lb}). */
    public int Lb() {
        return map.lb();
    }

    /** Returns the upper bound ({@code MPI_Type_ub}). */
    public int Ub() {
        return map.ub();
    }

    /** Does nothing, since a datatype can be used at once ({@code MPI_Type_commit}). */
    public void Commit() {}

    /** Does nothing, since a datatype holds nothing native ({@code MPI_Type_free}). */
    public void free() {}

    /** Does nothing. Programs call it in place of {@link #free}. */
    @Override
    @SuppressWarnings({"removal", "Finalize"})
    public void finalize() {}
}
