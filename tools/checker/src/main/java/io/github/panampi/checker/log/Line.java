package io.github.panampi.checker.log;

/**
 * Where in the program a call was made.
 *
 * @param place such as {@code Solver.step(Solver.java:31)}, or "" if panampi made the call after the program's end
 * @param guessed whether it is only the place of an earlier call with the same arguments
 */
public record Line(String place, boolean guessed) {
    public static final Line NONE = new Line("", false);

    /** Returns the words that follow a call in a message. */
    @Override
    public String toString() {
        return place.isEmpty() ? "" : (guessed ? ", probably at " : " at ") + place;
    }
}
