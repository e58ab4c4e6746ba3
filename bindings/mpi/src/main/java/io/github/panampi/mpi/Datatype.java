package io.github.panampi.mpi;

import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.internal.core.Native;
import io.github.panampi.mpi.internal.datatype.Datatypes;
import io.github.panampi.mpi.internal.datatype.DerivedType;
import io.github.panampi.mpi.internal.datatype.TypeConstructors;
import java.util.List;
import java.util.Optional;

/**
 * A pattern of elements with gaps between them, such as a column of a matrix ({@code MPI_Datatype}).
 *
 * <p>Start from an element type, derive what you need, and lay it {@link #over} a buffer. The result is a buffer like
 * any other, which holds so many items of the datatype.
 *
 * {@snippet :
 * try (Datatype column = Datatype.of(Type.DOUBLE).vector(rows, 1, columns)) {
 *     world.send(column.over(Buf.of(matrix), 3, 1), peer, tag);   // column 3
 * }
 * }
 *
 * <p>A datatype is ready for use when it is made. It exists in Java alone, where its elements are packed, so it means the
 * same on every library. The names of C functions say what each method stands for.
 *
 * <p>Counts, strides and displacements are in
 * items of the datatype that is derived from, except where a method says bytes.
 */
public sealed interface Datatype extends AutoCloseable permits DerivedType {
    /** Which index of an array varies fastest in memory. */
    enum Order {
        /** The last, as in C and Java ({@code MPI_ORDER_C}). */
        ROW_MAJOR,
        /** The first, as in Fortran ({@code MPI_ORDER_FORTRAN}). */
        COLUMN_MAJOR
    }

    /**
     * One member of a {@link #struct}.
     *
     * @param byteOffset where the member starts
     * @param count how many items it has
     * @param datatype what they are
     */
    record Member(long byteOffset, int count, Datatype datatype) {}

    /**
     * How one dimension of an array is dealt out: in blocks, to the processes of that dimension in turn.
     *
     * @param size the array's length in this dimension
     * @param processes the process grid's length in this dimension
     * @param blockLength how many indices a process gets at its turn
     */
    record Distribution(int size, int processes, int blockLength) {
        /** Checks that all three numbers are positive. */
        public Distribution {
            if (size < 1 || processes < 1 || blockLength < 1) {
                throw Native.refuse(
                        "Cannot deal " + size + " indices to " + processes + " processes in blocks of " + blockLength);
            }
        }

        /** Gives each process one block ({@code MPI_DISTRIBUTE_BLOCK}; with one process, {@code MPI_DISTRIBUTE_NONE}). */
        public static Distribution block(int size, int processes) {
            return new Distribution(size, processes, Math.ceilDiv(size, Math.max(processes, 1)));
        }

        /** Deals single indices ({@code MPI_DISTRIBUTE_CYCLIC}). */
        public static Distribution cyclic(int size, int processes) {
            return new Distribution(size, processes, 1);
        }
    }

    /** The method that made a datatype ({@code MPI_COMBINER_*}). */
    enum Combiner {
        /** {@link #of}. */
        NAMED,
        /** {@link #dup}. */
        DUP,
        /** {@link #contiguous}. */
        CONTIGUOUS,
        /** {@link #vector}. */
        VECTOR,
        /** {@link #hvector}. */
        HVECTOR,
        /** {@link #indexed(int[], int[])}. */
        INDEXED,
        /** {@link #hindexed(int[], long[])}. */
        HINDEXED,
        /** {@link #indexed(int, int[])}. */
        INDEXED_BLOCK,
        /** {@link #hindexed(int, long[])}. */
        HINDEXED_BLOCK,
        /** {@link #struct}. */
        STRUCT,
        /** {@link #subarray}. */
        SUBARRAY,
        /** {@link #darray}. */
        DARRAY,
        /** {@link #resized}. */
        RESIZED
    }

    /**
     * How a datatype was made.
     *
     * @param combiner the method
     * @param arguments its numbers in the order given, with arrays and records spelled out and an order as its ordinal
     * @param datatypes what it was derived from, which may have been closed since
     */
    record Contents(Combiner combiner, List<Long> arguments, List<Datatype> datatypes) {}

    /** Returns the datatype of one element. The runtime keeps it, and closing it does nothing. */
    static Datatype of(Type<?> type) {
        return Datatypes.element(type);
    }

    /**
     * Returns members of any datatypes at any offsets ({@code MPI_Type_create_struct}). If they differ in element type,
     * lay the struct over bytes. For a plain C struct, {@link Type#of(Class)} is simpler.
     */
    static Datatype struct(Member... members) {
        return TypeConstructors.struct(List.of(members));
    }

    /** Returns {@code count} of these, one after the other ({@code MPI_Type_contiguous}). */
    Datatype contiguous(long count);

    /** Returns {@code count} blocks of these, whose starts are {@code stride} apart ({@code MPI_Type_vector}). */
    Datatype vector(long count, long blockLength, long stride);

    /** Returns a {@link #vector} whose stride is in bytes ({@code MPI_Type_create_hvector}). */
    Datatype hvector(long count, long blockLength, long byteStride);

    /** Returns blocks of these, each with its own length and place ({@code MPI_Type_indexed}). */
    Datatype indexed(int[] blockLengths, int[] displacements);

    /** Returns blocks of one length, each with its own place ({@code MPI_Type_create_indexed_block}). */
    Datatype indexed(int blockLength, int[] displacements);

    /** Returns blocks whose places are in bytes ({@code MPI_Type_create_hindexed}). */
    Datatype hindexed(int[] blockLengths, long[] byteDisplacements);

    /** Returns blocks of one length whose places are in bytes ({@code MPI_Type_create_hindexed_block}). */
    Datatype hindexed(int blockLength, long[] byteDisplacements);

    /** Returns a box within an array of these. Its extent is the whole array's ({@code MPI_Type_create_subarray}). */
    Datatype subarray(int[] sizes, int[] subsizes, int[] starts, Order order);

    /**
     * Returns one rank's share of an array of these, dealt out over a grid of processes that is numbered row by row. Its
     * extent is the whole array's ({@code MPI_Type_create_darray}).
     */
    Datatype darray(int rank, Order order, Distribution... dimensions);

    /** Returns the same elements with other bounds, in bytes, and so another spacing ({@code MPI_Type_create_resized}). */
    Datatype resized(long lowerBound, long extent);

    /** Returns a copy that is closed on its own ({@code MPI_Type_dup}). */
    Datatype dup();

    /**
     * Returns a view of {@code count} items from the start of a buffer, as {@link #over(Buf, long, long)} does.
     *
     * @throws IllegalArgumentException for a count of 0 on a buffer that is not empty, since that reads as "from index 0"
     *     and would move nothing. Where a count may be 0, give the origin too.
     */
    default <A> Buf<A> over(Buf<A> buf, long count) {
        if (count == 0 && buf.count() > 0) {
            throw Native.refuse("over(buf, 0) asks for no items, since its number is a count and not an origin. Write"
                    + " over(buf, 0, 1) for one item from index 0, or over(buf, 0, count) where the count may be 0");
        }
        return over(buf, 0, count);
    }

    /**
     * Returns a view of {@code count} items, the first of which has its origin at an index of the buffer. Negative
     * displacements reach back from there. The view can be used until this datatype is closed.
     *
     * @throws IndexOutOfBoundsException if an element would lie outside the buffer
     * @throws IllegalArgumentException unless the buffer holds bytes, or elements of this datatype's type
     */
    <A> Buf<A> over(Buf<A> buf, long origin, long count);

    /** Returns the bytes of data in one item ({@code MPI_Type_size}). */
    long size();

    /** Returns where an item starts, in bytes from its origin ({@code MPI_Type_get_extent}). */
    long lowerBound();

    /** Returns the bytes from one item to the next ({@code MPI_Type_get_extent}). */
    long extent();

    /** Returns where an item's lowest byte of data lies ({@code MPI_Type_get_true_extent}). */
    long trueLowerBound();

    /** Returns the bytes that an item's data spans ({@code MPI_Type_get_true_extent}). */
    long trueExtent();

    /** Returns how this datatype was made ({@code MPI_Type_get_envelope}, {@code MPI_Type_get_contents}). */
    Contents contents();

    /** Returns the object that this rank keeps here under a key, as {@code MPI_Type_get_attr} does. */
    <T> Optional<T> attribute(AttributeKey<T> key);

    /** Keeps an object under a key and deletes the one before, as {@code MPI_Type_set_attr} does. */
    <T> void setAttribute(AttributeKey<T> key, T value);

    /** Deletes the object under a key, if there is one, as {@code MPI_Type_delete_attr} does. */
    void deleteAttribute(AttributeKey<?> key);

    /** Returns the name, which until it is set is the library's for a primitive, and else empty ({@code MPI_Type_get_name}). */
    String name();

    /** Sets a name for the program's own use ({@code MPI_Type_set_name}). */
    void setName(String name);

    /**
     * Frees the datatype ({@code MPI_Type_free}). Operations in flight, and datatypes derived from it, are not affected.
     * One that is still open is closed with the runtime.
     */
    @Override
    void close();
}
