package io.github.panampi.tool;

import java.util.OptionalLong;

/** The buffer that the program gave to the typed API or to {@code mpi.*}. It may be kept. */
public interface BufferInfo {
    /** Tells whether two buffers share a byte. */
    boolean overlaps(BufferInfo other);

    /** Tells whether the library works on a copy, so that it does not itself change this buffer. */
    boolean copied();

    /** Returns a checksum of the present contents, or nothing if this thread may not read them. */
    OptionalLong checksum();
}
