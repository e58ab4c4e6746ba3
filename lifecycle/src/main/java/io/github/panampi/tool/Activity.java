package io.github.panampi.tool;

import java.util.List;
import java.util.Optional;

/** Something that a thread does inside panampi: a call of the library, or a {@link Span} of panampi's own work. */
public interface Activity {
    /** Returns the world rank of the peer or root, or {@link Invocation#ANY} or {@link Invocation#NONE}. */
    int peer();

    /** Returns the communicator, window, file or team that it works on, or {@link CommInfo#NONE}. */
    CommInfo comm();

    /** Returns the operation of a reduction or an accumulate, and else {@link Operator#NONE}. */
    Operator operator();

    /** Returns the data that it is about. */
    List<Transfer> transfers();

    /** Returns the line of the program that began it. This walks the stack, which takes microseconds. */
    Optional<StackTraceElement> caller();
}
