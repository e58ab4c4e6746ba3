package io.github.panampi.mpi.internal.core;

import static io.github.panampi.mpi.internal.core.Native.refuse;

import io.github.panampi.lifecycle.Call;
import java.nio.charset.StandardCharsets;

/** Texts for the library, which would cut a long one short or reject it without saying why. */
public final class CStrings {
    private CStrings() {}

    /** Returns the address of a text that is not empty and fits, with its NUL, into some bytes. */
    public static long of(Call call, String what, String text, int room) {
        int bytes = text.getBytes(StandardCharsets.UTF_8).length;
        if (bytes == 0 || bytes >= room) {
            throw refuse(
                    what + " must have 1 to " + (room - 1) + " bytes of UTF-8 with this library, but has " + bytes);
        }
        return call.string(text);
    }
}
