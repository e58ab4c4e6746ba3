package io.github.panampi.tool;

/** The operation of a reduction or an accumulate, as the program gave it, on any ABI and on OpenSHMEM. */
public enum Operator {
    /** The call has none. */
    NONE,
    /** Addition. */
    SUM,
    /** Multiplication. */
    PROD,
    /** The minimum. */
    MIN,
    /** The maximum. */
    MAX,
    /** The bitwise and, which on booleans is the logical one. */
    AND,
    /** The bitwise or, which on booleans is the logical one. */
    OR,
    /** The bitwise exclusive or, which on booleans is the logical one. */
    XOR,
    /** The minimum with its location. */
    MIN_LOC,
    /** The maximum with its location. */
    MAX_LOC,
    /** The new value. */
    REPLACE,
    /** The old value. */
    NO_OP,
    /** {@code MPI_LAND} on integers. */
    LOGICAL_AND,
    /** {@code MPI_LOR} on integers. */
    LOGICAL_OR,
    /** {@code MPI_LXOR} on integers. */
    LOGICAL_XOR,
    /** A function of the program's. */
    FUNCTION
}
