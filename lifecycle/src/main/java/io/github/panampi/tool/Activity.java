package io.github.panampi.tool;

import java.util.List;

/** Something that a thread does inside panampi: a call of the library, or a {@link Span} of panampi's own work. */
public interface Activity extends Caller {
    /** Returns the world rank of the peer or root, or {@link Invocation#ANY} or {@link Invocation#NONE}. */
    int peer();

    /** Returns the communicator, window, file or team that it works on, or {@link CommInfo#NONE}. */
    CommInfo comm();

    /** Returns the operation of a reduction or an accumulate, and else {@link Operator#NONE}. */
    Operator operator();

    /** Returns the data that it is about. */
    List<Transfer> transfers();
}
