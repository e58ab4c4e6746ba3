package mpi;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.StandardCharsets;

/** The names of communicators, datatypes and windows. */
final class Names {
    private Names() {}

    /** Cuts a name to the length that every library keeps, as the standard says. */
    static String cut(String name) {
        CharBuffer rest = CharBuffer.wrap(name);
        var _ = StandardCharsets.UTF_8.newEncoder().encode(rest, ByteBuffer.allocate(MPI.MAX_OBJECT_NAME - 1), true);
        return name.substring(0, rest.position());
    }
}
