package io.github.panampi.mpi.internal.startup;

import static io.github.panampi.mpi.internal.core.Native.RUNTIME;
import static io.github.panampi.mpi.internal.core.Native.check;
import static io.github.panampi.mpi.internal.core.Native.enter;
import static io.github.panampi.raw.neutral.Constants.MPI_BYTE;
import static io.github.panampi.raw.neutral.Constants.MPI_COMM_WORLD;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.lifecycle.os.Libc;
import io.github.panampi.lifecycle.os.SharedDowncall;
import io.github.panampi.lifecycle.tools.LibraryFamily;
import io.github.panampi.memory.Buf;
import io.github.panampi.mpi.internal.comm.Communicator;
import io.github.panampi.raw.neutral.Handles;
import java.lang.foreign.Arena;
import java.util.List;

/**
 * One tool's way to the other ranks. It has a communicator of its own, where the tool's wildcard receive cannot take its
 * messages. What a tool needs as it opens is called by its address, since each function would take milliseconds to link.
 */
final class ToolChannel implements LibraryFamily.Channel {
    private final Communicator comm = copyOfWorld();
    private final List<Object> typed;

    ToolChannel(Object mpi) {
        typed = List.of(copyOfWorld(), mpi);
    }

    private static Communicator copyOfWorld() {
        try (Call call = enter()) {
            long cell = call.alloc(Handles.SIZE);
            check((int) Libc.call(RUNTIME.function("PMPI_Comm_dup"), MPI_COMM_WORLD, cell, 0));
            return Communicator.copyOfWorld(Handles.read(cell));
        }
    }

    @Override
    public List<Object> typed() {
        return typed;
    }

    @Override
    public void barrier() {
        try (Call call = enter()) {
            check((int) Libc.call(RUNTIME.function("PMPI_Barrier"), comm.handle(call), 0, 0));
        }
    }

    @Override
    public byte[] broadcast(byte[] data) {
        try (Call call = enter();
                Arena arena = Arena.ofConfined()) {
            Mem.putInt(call.word(), data.length);
            broadcast(call, call.word(), Integer.BYTES);
            byte[] result = new byte[Mem.getInt(call.word())];
            long bytes = arena.allocate(result.length).address();
            if (comm.rank() == 0) {
                Libc.view(bytes, result.length).put(data);
            }
            broadcast(call, bytes, result.length);
            Libc.view(bytes, result.length).get(result);
            return result;
        }
    }

    private void broadcast(Call call, long address, int bytes) {
        check((int) Libc.call(RUNTIME.function("PMPI_Bcast"), address, bytes, MPI_BYTE, 0, comm.handle(call), 0));
    }

    @Override
    public byte[] gatherEqual(byte[] data) {
        byte[] result = new byte[comm.rank() == 0 ? Math.multiplyExact(RUNTIME.size(), data.length) : 0];
        try (Call call = enter();
                Arena arena = Arena.ofConfined()) {
            long own = arena.allocate(data.length).address();
            long all = arena.allocate(result.length).address();
            Libc.view(own, data.length).put(data);
            long[] arguments = {own, data.length, MPI_BYTE, all, data.length, MPI_BYTE, 0, comm.handle(call)};
            check((int) SharedDowncall.call(RUNTIME.function("PMPI_Gather"), arguments));
            Libc.view(all, result.length).get(result);
            return result;
        }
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
