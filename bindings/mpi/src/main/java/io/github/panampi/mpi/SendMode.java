package io.github.panampi.mpi;

/** When a send may start and when it is complete. Any receive matches a send of any mode. */
public enum SendMode {
    /** Complete when the buffer may be used again, which may or may not wait for the receiver. */
    STANDARD,
    /** Complete only when the receiver has started to receive. */
    SYNCHRONOUS,
    /** Complete at once, since the message is copied to the {@link SendBuffer}. */
    BUFFERED,
    /** As {@link #STANDARD}, with the program's promise that the receive has already started. */
    READY
}
