package io.github.panampi.shmem.internal.team;

import io.github.panampi.lifecycle.memory.FloatKeys;
import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.shmem.Reduction;
import io.github.panampi.shmem.internal.core.Element;
import java.lang.foreign.MemorySegment;

/** A library's own collectives on some PEs. A {@link Rendezvous} comes before each one that moves data. */
public sealed interface LibraryTeam permits ActiveSet, NativeTeam {
    /** Tells whether the library can move so many elements. */
    boolean carries(Element element, long count);

    /**
     * Tells whether it can reduce them. Open MPI's sums of narrower elements stop at the largest value where Java's wrap
     * around, and a network's atomics, on which Sandia's rest, need not have those at all.
     */
    default boolean reduces(Element element, long count) {
        return element.width >= Integer.BYTES && carries(element, count);
    }

    void barrier();

    void sync();

    /** May leave the root's destination as it is. */
    void broadcast(Element element, long dest, long source, long count, int root);

    void collectEqual(Element element, long dest, long source, long count);

    void collect(Element element, long dest, long source, long count);

    void allToAll(Element element, long dest, long source, long count);

    void allToAll(Element element, long dest, long destStride, long source, long sourceStride, long count);

    /** Does the library's reduction, which is right for all but the minima and maxima of floating-point values. */
    void reducePlainly(Element element, Reduction op, long dest, long source, long count);

    default void reduce(Element element, Reduction op, long dest, long source, long count) {
        if ((element == Element.FLOAT || element == Element.DOUBLE) && (op == Reduction.MIN || op == Reduction.MAX)) {
            MemorySegment.copy(Mem.ALL, source, Mem.ALL, dest, count * element.width);
            FloatKeys.encode(dest, count, element.width, element.width, op == Reduction.MIN);
            reducePlainly(element == Element.FLOAT ? Element.INT : Element.LONG, op, dest, dest, count);
            FloatKeys.decode(dest, count, element.width, element.width);
        } else {
            reducePlainly(element, op, dest, source, count);
        }
    }
}
