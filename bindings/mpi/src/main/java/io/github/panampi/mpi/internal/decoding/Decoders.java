package io.github.panampi.mpi.internal.decoding;

import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.lifecycle.tools.LibraryFamily.Decoder;
import io.github.panampi.lifecycle.tools.Prototype;
import io.github.panampi.raw.neutral.Handles;

/** Chooses the decoder for each MPI function. */
public final class Decoders {
    private Decoders() {}

    /** Returns the decoder for a function or its profiling twin. */
    public static Decoder of(Prototype function) {
        String name = function.name().substring(function.name().indexOf('_') + 1);
        return switch (name) {
            case "Wait", "Waitall", "Waitany", "Waitsome", "Test", "Testall", "Testany", "Testsome" ->
                new Completing(function);
            case "Start", "Startall" -> new Starting(function);
            case "Cancel",
                    "Request_free",
                    "Type_free",
                    "Comm_free",
                    "Comm_disconnect",
                    "Comm_set_name",
                    "File_close",
                    "Win_free",
                    "Win_set_name" -> new Changing(function);
            default -> {
                String operation = Kinds.operation(name);
                yield new Moving(function, Kinds.of(operation), Roles.of(operation));
            }
        };
    }

    /** Reads an element of an array of handles. */
    static long handleAt(long array, int index) {
        return Handles.read(array + (long) index * Handles.SIZE);
    }

    /** Reads an element of an array of ints. */
    static int intAt(long array, int index) {
        return Mem.getInt(array + (long) index * Integer.BYTES);
    }
}
