package io.github.panampi.mpi;

import static io.github.panampi.raw.neutral.Constants.MPI_BAND;
import static io.github.panampi.raw.neutral.Constants.MPI_BOR;
import static io.github.panampi.raw.neutral.Constants.MPI_BXOR;
import static io.github.panampi.raw.neutral.Constants.MPI_LAND;
import static io.github.panampi.raw.neutral.Constants.MPI_LOR;
import static io.github.panampi.raw.neutral.Constants.MPI_LXOR;
import static io.github.panampi.raw.neutral.Constants.MPI_MAX;
import static io.github.panampi.raw.neutral.Constants.MPI_MIN;
import static io.github.panampi.raw.neutral.Constants.MPI_PROD;
import static io.github.panampi.raw.neutral.Constants.MPI_SUM;

import io.github.panampi.memory.Type;

/** The library's own reduction operations. */
enum BuiltIn {
    SUM,
    PROD,
    MIN,
    MAX,
    AND,
    OR,
    XOR;

    boolean appliesTo(Type<?> type) {
        return switch (this) {
            case SUM, PROD, MIN, MAX -> !type.equals(Type.BOOLEAN);
            case AND, OR, XOR -> !type.equals(Type.FLOAT) && !type.equals(Type.DOUBLE);
        };
    }

    long handle(Type<?> type) {
        boolean logical = type.equals(Type.BOOLEAN);
        return switch (this) {
            case SUM -> MPI_SUM;
            case PROD -> MPI_PROD;
            case MIN -> MPI_MIN;
            case MAX -> MPI_MAX;
            case AND -> logical ? MPI_LAND : MPI_BAND;
            case OR -> logical ? MPI_LOR : MPI_BOR;
            case XOR -> logical ? MPI_LXOR : MPI_BXOR;
        };
    }
}
