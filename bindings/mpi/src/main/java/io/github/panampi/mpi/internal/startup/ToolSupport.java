package io.github.panampi.mpi.internal.startup;

import static io.github.panampi.mpi.internal.core.Native.RUNTIME;
import static io.github.panampi.mpi.internal.core.Native.check;
import static io.github.panampi.mpi.internal.core.Native.enter;
import static io.github.panampi.raw.neutral.Constants.MPI_COMM_WORLD;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.tools.Interception;
import io.github.panampi.lifecycle.tools.LibraryFamily;
import io.github.panampi.lifecycle.tools.Prototype;
import io.github.panampi.lifecycle.tools.Toolbox;
import io.github.panampi.memory.Buf;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.internal.comm.Communicator;
import io.github.panampi.mpi.internal.decoding.Decoders;
import io.github.panampi.raw.neutral.Calls.MPI_Pcontrol;
import io.github.panampi.raw.neutral.Calls.PMPI_Comm_dup;
import io.github.panampi.raw.neutral.Handles;
import io.github.panampi.raw.neutral.Prototypes;
import java.util.List;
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
        return new Wire(copyOfWorld(), List.of(copyOfWorld(), mpi));
    }

    private static Comm copyOfWorld() {
        try (Call call = enter()) {
            long cell = call.alloc(Handles.SIZE);
            check(PMPI_Comm_dup.call(MPI_COMM_WORLD, cell));
            return Communicator.created(call, Handles.read(cell));
        }
    }

    /** It has a communicator of its own, where a tool's wildcard receive cannot take its messages. */
    private record Wire(Comm comm, List<Object> typed) implements Channel {
        @Override
        public void barrier() {
            comm.barrier();
        }

        @Override
        public byte[] broadcast(byte[] data) {
            int[] length = {data.length};
            comm.broadcast(Buf.of(length), 0);
            byte[] result = comm.rank() == 0 ? data.clone() : new byte[length[0]];
            comm.broadcast(Buf.of(result), 0);
            return result;
        }

        @Override
        public byte[] fetch(int from, byte[] data) {
            int[] length = {data.length};
            if (comm.rank() == from) {
                // It waits to be asked, so that rank 0 never holds the data of all ranks at once.
                comm.recv(Buf.of(new int[1]), 0, 0);
                comm.send(Buf.of(length), 0, 0);
                comm.send(Buf.of(data), 0, 0);
            } else if (comm.rank() == 0) {
                comm.send(Buf.of(length), from, 0);
                comm.recv(Buf.of(length), from, 0);
                byte[] result = new byte[length[0]];
                comm.recv(Buf.of(result), from, 0);
                return result;
            }
            return new byte[0];
        }
    }
}
