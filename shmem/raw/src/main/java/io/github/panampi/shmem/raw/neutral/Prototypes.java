package io.github.panampi.shmem.raw.neutral;

import io.github.panampi.lifecycle.tools.Prototype;

/** The generated list of C prototypes, which only this module can open. */
public final class Prototypes {
    private Prototypes() {}

    /** {@return the prototypes, one on each line} */
    public static String read() {
        return Prototype.readAll(Prototypes.class.getResourceAsStream("functions.txt"));
    }
}
