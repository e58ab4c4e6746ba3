package io.github.panampi.tool;

import java.util.Optional;

/** Something that knows where in the program it was begun. */
public interface Caller {
    /** Returns the line of the program that began it. This walks the stack, which takes microseconds. */
    Optional<StackTraceElement> caller();
}
