package io.github.panampi.lifecycle.loader;

import io.github.panampi.lifecycle.os.Libc;
import io.github.panampi.lifecycle.settings.Setting;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/**
 * Gives the JVM its signal handlers back after a library has loaded, started or finalized.
 *
 * <p>HotSpot turns SIGSEGV into null checks and stack overflows. UCX and the PSM fabrics take that signal for their own
 * backtraces, so the next compiled null check would kill the process; OpenSHMEM ignores SIGTERM.
 */
public final class SignalHandlers implements AutoCloseable {
    private static final MemorySegment SIGACTION = Libc.function("sigaction");
    private static final int SIGABRT = 6;
    private static final int LAST_SIGNAL = 31;
    /** Room for a {@code struct sigaction}, whose first word is the handler. */
    private static final long ACTION_BYTES = 256;

    private final Arena arena = Arena.ofConfined();
    private final MemorySegment actions = arena.allocate(ACTION_BYTES * (LAST_SIGNAL + 1), Long.BYTES);

    private SignalHandlers() {
        for (int signal = 1; signal <= LAST_SIGNAL; signal++) {
            Libc.call(SIGACTION, signal, 0, actions.address() + signal * ACTION_BYTES);
        }
    }

    /** Remembers the present handlers, which {@link #close} puts back. */
    public static SignalHandlers save() {
        return new SignalHandlers();
    }

    /** Asks the fabrics to install no handlers, which also protects other threads until the restore. */
    static void discourageFabrics() {
        // A preloaded tool has loaded UCX before the JVM took its signals, and UCX would call these unused.
        if (NativeLibrary.global("ucs_global_opts") == 0) {
            NativeEnvironment.setUnlessSet(Setting.UCX_ERROR_SIGNALS);
            NativeEnvironment.setUnlessSet(Setting.UCX_DEBUG_SIGNAL);
        }
        NativeEnvironment.setUnlessSet(Setting.PSM_BACKTRACE);
        NativeEnvironment.setUnlessSet(Setting.PSM2_BACKTRACE);
    }

    /** Restores the signals that had a handler. A library may keep one that nobody used, such as SIGCHLD. */
    @Override
    public void close() {
        for (int signal = 1; signal <= LAST_SIGNAL; signal++) {
            long action = actions.address() + signal * ACTION_BYTES;
            // The JVM has no handler for SIGABRT, but raises it to end after a crash report.
            if (Libc.view(action, Long.BYTES).getLong() != 0 || signal == SIGABRT) {
                Libc.call(SIGACTION, signal, action, 0);
            }
        }
        arena.close();
    }
}
