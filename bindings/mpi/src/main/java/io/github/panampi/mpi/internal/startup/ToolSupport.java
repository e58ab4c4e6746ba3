package io.github.panampi.mpi.internal.startup;

import static io.github.panampi.mpi.internal.core.Native.RUNTIME;
import static io.github.panampi.mpi.internal.core.Native.check;
import static io.github.panampi.mpi.internal.core.Native.enter;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.tools.Interception;
import io.github.panampi.lifecycle.tools.LibraryFamily;
import io.github.panampi.lifecycle.tools.Prototype;
import io.github.panampi.lifecycle.tools.Toolbox;
import io.github.panampi.mpi.internal.decoding.Decoders;
import io.github.panampi.raw.neutral.Calls.MPI_Pcontrol;
import io.github.panampi.raw.neutral.Prototypes;
import org.jspecify.annotations.Nullable;

/** Connects the Java tools to MPI. */
public final class ToolSupport implements LibraryFamily {
    private ToolSupport() {}

    /** Puts the tools, if there are any, on the path of the runtime that is about to start. */
    public static void attach() {
        if (!Toolbox.isEmpty()) {
            Interception.attach(RUNTIME, new ToolSupport());
        }
    }

    public static void pcontrol(int level) {
        try (Call _ = enter()) {
            check(MPI_Pcontrol.call(level));
        }
    }

    @Override
    public String prototypes() {
        return Prototypes.read();
    }

    @Override
    public @Nullable String twin(String function) {
        return function.startsWith("P") ? null : "P".concat(function);
    }

    @Override
    public Decoder decoder(Prototype function) {
        return Decoders.of(function);
    }

    @Override
    public Channel openChannel(Object mpi) {
        return new ToolChannel(mpi);
    }
}
