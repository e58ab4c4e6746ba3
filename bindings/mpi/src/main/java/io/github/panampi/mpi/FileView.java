package io.github.panampi.mpi;

import static io.github.panampi.mpi.internal.core.Native.refuse;

import io.github.panampi.lifecycle.memory.Shape;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.internal.datatype.DerivedType;

/**
 * The part of a file that a rank sees: a pattern that is repeated from a displacement on. Reads and writes skip the
 * pattern's gaps, and offsets count the elements that are visible.
 *
 * @param displacement where the first pattern starts, in bytes, or {@link #CURRENT}
 * @param element the unit of offsets, of which every read and write moves a whole number
 * @param pattern made of such elements, in rising order and without overlap
 * @param portable whether the file holds the standard's big-endian form {@code external32}, and not this machine's
 */
public record FileView(long displacement, Datatype element, Datatype pattern, boolean portable) {
    /** The displacement at the shared pointer, which a sequential file must use ({@code MPI_DISPLACEMENT_CURRENT}). */
    public static final long CURRENT = Long.MIN_VALUE;

    /**
     * Checks the view.
     *
     * @throws IllegalArgumentException if the displacement is negative, or the pattern is not as described
     */
    public FileView {
        if (displacement < 0 && displacement != CURRENT) {
            throw refuse("A view cannot start at byte " + displacement);
        }
        if (element.size() == 0 || pattern.size() % element.size() != 0) {
            throw refuse(pattern + " is not made of elements of " + element);
        }
        Shape shape = DerivedType.of(pattern).shape();
        if (shape.low() < 0 || !shape.ascends() || pattern.extent() < shape.high() - shape.low()) {
            throw refuse("A view's elements must rise from offset 0 or more without overlap, also when its pattern is"
                    + " repeated, but those of " + pattern + " do not");
        }
    }

    /** Returns the view of all elements of a type from a displacement on. */
    public static FileView of(long displacement, Type<?> type) {
        return of(displacement, Datatype.of(type));
    }

    /** Returns the view of a pattern. Offsets count its elements, or bytes if it has none or mixes types. */
    public static FileView of(long displacement, Datatype pattern) {
        Type<?> element = DerivedType.of(pattern).shape().element();
        return new FileView(displacement, Datatype.of(element == null ? Type.BYTE : element), pattern, false);
    }

    /** Returns this view of a file in the portable form. */
    public FileView external32() {
        return new FileView(displacement, element, pattern, true);
    }
}
