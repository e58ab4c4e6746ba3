package io.github.panampi.lifecycle.loader;

import io.github.panampi.lifecycle.os.Libc;
import io.github.panampi.lifecycle.os.OperatingSystem;
import io.github.panampi.lifecycle.settings.Setting;
import java.lang.foreign.MemorySegment;

/**
 * Keeps Open MPI from rewriting {@code munmap}, {@code madvise} and their kin in the running process. It does so during
 * its init, and a thread that is inside one of those system calls then returns into the middle of an instruction. A JVM
 * always has other threads, and each calls {@code madvise} as it ends, with signals blocked: the rank dies without a word.
 */
public final class LibcPatching {
    private static final String FRAMEWORK = "opal_memory_base_framework";

    private LibcPatching() {}

    /** UCX does the same as it is loaded, with more care and so slowly. */
    static void spareUcx() {
        if (NativeLibrary.global("ucs_global_opts") == 0
                && !OperatingSystem.current().mayRegisterMemory()) {
            NativeEnvironment.setDefault(Setting.UCX_MEMORY_EVENTS);
        }
    }

    /** UCX then uses hooks of its own, and Open MPI's other transports register memory for each transfer. */
    static void prevent(NativeLibrary library) {
        if (library.own(FRAMEWORK) != 0) {
            NativeEnvironment.setDefault(Setting.MEMORY_HOOKS);
        }
    }

    /** Has a library that has started read the setting now. It would do so only once a transport needs the hooks. */
    public static void settle(NativeLibrary library) {
        long framework = library.own(FRAMEWORK);
        long register = library.own("mca_base_framework_register");
        if (framework != 0 && register != 0) {
            Libc.call(MemorySegment.ofAddress(register), framework, 0, 0);
        }
    }
}
