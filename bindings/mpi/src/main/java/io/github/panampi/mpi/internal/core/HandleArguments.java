package io.github.panampi.mpi.internal.core;

import static io.github.panampi.mpi.internal.core.Native.RUNTIME;
import static io.github.panampi.mpi.internal.core.Native.check;
import static io.github.panampi.mpi.internal.core.Native.enter;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.Resource;
import io.github.panampi.memory.Scope;
import io.github.panampi.raw.neutral.Calls.PMPI_Info_free;
import io.github.panampi.raw.neutral.Handles;
import java.util.Map;

/** Handles as a program's own foreign calls take them: as numbers of the ABI's width. */
public final class HandleArguments {
    private HandleArguments() {}

    public static Number of(long handle) {
        if (Handles.SIZE == Integer.BYTES) {
            return (int) handle;
        }
        return handle;
    }

    /** Returns an info object that a scope frees. */
    public static Number info(Map<String, String> hints, Scope scope) {
        try (Call call = enter()) {
            return of(scope.own(new InfoObject(Hints.of(call, hints).handle())).handle);
        }
    }

    private static final class InfoObject extends Resource {
        final long handle;

        InfoObject(long handle) {
            super(RUNTIME, Release.LOCAL);
            this.handle = handle;
        }

        @Override
        protected void release(Call call) {
            check(PMPI_Info_free.call(Native.handles(call, handle)));
        }

        @Override
        public String toString() {
            return "This info object";
        }
    }
}
