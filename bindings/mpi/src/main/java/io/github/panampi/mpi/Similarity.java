package io.github.panampi.mpi;

import static io.github.panampi.raw.neutral.Constants.MPI_CONGRUENT;
import static io.github.panampi.raw.neutral.Constants.MPI_IDENT;
import static io.github.panampi.raw.neutral.Constants.MPI_SIMILAR;

/** How alike two groups or two communicators are. */
public enum Similarity {
    /** The same communicator, or groups with the same members in the same order ({@code MPI_IDENT}). */
    IDENTICAL,
    /** Two communicators with the same members in the same order ({@code MPI_CONGRUENT}). */
    CONGRUENT,
    /** The same members in another order ({@code MPI_SIMILAR}). */
    SIMILAR,
    /** Different members ({@code MPI_UNEQUAL}). */
    UNEQUAL;

    static Similarity of(int result) {
        if (result == MPI_IDENT) {
            return IDENTICAL;
        }
        if (result == MPI_CONGRUENT) {
            return CONGRUENT;
        }
        return result == MPI_SIMILAR ? SIMILAR : UNEQUAL;
    }
}
