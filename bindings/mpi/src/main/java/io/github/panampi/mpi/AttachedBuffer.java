package io.github.panampi.mpi;

import static io.github.panampi.mpi.Native.RUNTIME;
import static io.github.panampi.mpi.Native.check;
import static io.github.panampi.mpi.Native.enter;
import static io.github.panampi.mpi.Native.onThisRank;
import static io.github.panampi.mpi.Native.refuse;
import static io.github.panampi.raw.neutral.Constants.MPI_BSEND_OVERHEAD;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.Resource;
import io.github.panampi.lifecycle.memory.Frame;
import io.github.panampi.raw.neutral.Calls.MPI_Buffer_attach;
import io.github.panampi.raw.neutral.Calls.MPI_Buffer_detach;
import io.github.panampi.raw.neutral.Calls.MPI_Buffer_detach_c;
import io.github.panampi.raw.neutral.Calls.MPI_Buffer_flush;
import io.github.panampi.raw.neutral.Calls.PMPI_Buffer_attach;
import java.lang.foreign.MemorySegment;

/** The process's one buffer for buffered sends. */
final class AttachedBuffer extends Resource implements SendBuffer {
    /** Libraries align each message, which not all of them count in {@code MPI_BSEND_OVERHEAD}. */
    private static final int PADDING = 64;

    private static final long NONE = -1;
    /** The bytes that the program asked for. */
    private static volatile long room = NONE;

    private final Frame frame;
    private final MemorySegment memory;

    private AttachedBuffer(Frame frame, MemorySegment memory) {
        // Detaching waits for the receivers, which a failing rank must not do.
        super(RUNTIME, Release.COLLECTIVE);
        this.frame = frame;
        this.memory = memory;
    }

    static synchronized SendBuffer attach(long bytes, int messages) {
        if (bytes < 0 || messages < 1) {
            throw refuse("A send buffer cannot hold " + bytes + " bytes in " + messages + " messages");
        }
        try (Call call = enter()) {
            if (room != NONE) {
                throw new IllegalStateException("A send buffer is already attached: close it first" + onThisRank());
            }
            long size = Math.addExact(bytes, (long) messages * (MPI_BSEND_OVERHEAD + PADDING));
            if (size > Integer.MAX_VALUE) {
                Feature.LARGE_COUNTS.require();
            }
            MemorySegment memory = call.lastingFrame().temporary(size).asSlice(0, size);
            check(MPI_Buffer_attach.call(memory, size));
            room = bytes;
            return new AttachedBuffer(call.handOverFrame(), memory);
        }
    }

    /**
     * Refuses a buffered message that can never fit. Some libraries send small ones without a buffer, so a program would
     * fail only on larger data; and once Open MPI has refused one, no later message reaches that peer.
     */
    static SendMode requireFor(SendMode mode, long bytes) {
        if (mode == SendMode.BUFFERED) {
            long most = room;
            if (most == NONE) {
                throw new IllegalStateException(
                        "A buffered send needs a buffer: call mpi.attachSendBuffer first" + onThisRank());
            }
            if (bytes > most) {
                throw new MpiException(
                        ErrorClass.BUFFER,
                        "A message of " + bytes + " bytes does not fit a send buffer of " + most + onThisRank());
            }
        }
        return mode;
    }

    @Override
    public void flush() {
        try (Call call = enter()) {
            call.use(this);
            if (MPI_Buffer_flush.available()) {
                check(MPI_Buffer_flush.call());
            } else {
                detach(call);
                check(PMPI_Buffer_attach.call(memory, memory.byteSize()));
            }
        }
    }

    private void detach(Call call) {
        long address = call.alloc(Long.BYTES);
        long size = call.alloc(Long.BYTES);
        check(
                memory.byteSize() > Integer.MAX_VALUE
                        ? MPI_Buffer_detach_c.call(address, size)
                        : MPI_Buffer_detach.call(address, size));
    }

    @Override
    protected void release(Call call) {
        detach(call);
        room = NONE;
        call.recycle(frame);
    }

    @Override
    public String toString() {
        return "The send buffer";
    }
}
