package io.github.panampi.tool;

/**
 * A stretch of panampi's own work on one thread. Calls and other spans may lie inside it. The object is reused, so do
 * not keep it past {@link Tool#spanEnded}.
 *
 * <p>A span that has a {@link #comm} is collective: all members begin such spans in the same order, among their collective
 * calls. Its transfers repeat the program's arguments, and do not count as moved.
 */
public interface Span extends Activity {
    /** What panampi is doing. */
    enum Kind {
        /** It does in Java what the library lacks or gets wrong, such as a reduction on any team of PEs. */
        EMULATION,
        /** It waits outside the library, by polling or parking. */
        WAITING,
        /** It compares the ranks' arguments before a collective operation, and so waits for the last of them. */
        COMPARISON,
        /** It copies or packs a buffer. Up to 4 KiB of plain primitives are too quick to time, and get no span. */
        COPYING,
        /** It runs a codec. */
        ENCODING,
        /** It ends what the program has left behind: in a scope or a runtime that closes, or among dropped requests. */
        CLEAN_UP
    }

    /** The name of the clean-up in which a runtime closes the program's requests and handles. */
    String CLOSING_RUNTIME = "closing the runtime";

    /** The name of the clean-up in which a scope gives up the requests on its memory. */
    String CLOSING_SCOPE = "closing a scope";

    /** The name of the clean-up that frees finished requests, once very many are in flight. */
    String SWEEPING = "sweeping requests";

    /** Returns what panampi is doing. */
    Kind kind();

    /** Returns the C function that it stands for, such as {@code shmem_reduce}, or a few words if there is none. */
    String name();
}
