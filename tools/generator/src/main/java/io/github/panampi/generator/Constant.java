package io.github.panampi.generator;

/** How one ABI defines a named constant. */
sealed interface Constant {
    /** A number in the header; {@code wide} if it is a pointer or a 64-bit integer. */
    record Literal(long value, boolean wide) implements Constant {}

    /** The address of a global variable or function of the library. */
    record AddressOf(String symbol) implements Constant {}

    /** The pointer that a global variable of the library holds. */
    record ValueOf(String symbol) implements Constant {}

    /** One that the two libraries behind the binding of OpenSHMEM define differently. */
    record Either(Constant sandia, Constant openMpi) implements Constant {}
}
