package io.github.panampi.bench.suite;

import io.github.panampi.bench.harness.Comparison;
import io.github.panampi.bench.harness.Ranks;
import io.github.panampi.bench.harness.Rival;
import io.github.panampi.memory.Buf;
import io.github.panampi.mpi.Comm;
import io.github.panampi.raw.mpich.mpi_h;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.List;
import mpi.MPI;
import mpi.MPIException;

/** The cost of one call: a send to nobody, which the library answers at once. */
public class CallCost extends Comparison {
    private static final int BYTES = 8;

    private final MemorySegment memory = scope.allocate(BYTES);
    private final Buf<?> buffer = Buf.bytes(memory);
    private final ByteBuffer direct = MPI.newByteBuffer(BYTES);

    /** For JMH. */
    public CallCost() {}

    private static native int sendToNobody(long address, int bytes);

    @Override
    protected List<Rival> rivals() {
        System.load(System.getProperty(Suite.BASELINES));
        return List.of(
                new Rival("C", C.loop("send_to_nobody", memory, memory, BYTES)),
                new Rival("raw", this::raw),
                new Rival("typed", this::typed),
                new Rival("mpi.*", this::compat),
                new Rival("bare JNI", this::jni));
    }

    private void typed(int repeats) {
        for (int i = 0; i < repeats; i++) {
            world.send(buffer, Comm.PROC_NULL, Suite.TAG);
        }
    }

    private void compat(int repeats) {
        try {
            for (int i = 0; i < repeats; i++) {
                MPI.COMM_WORLD.send(direct, BYTES, MPI.BYTE, MPI.PROC_NULL, Suite.TAG);
            }
        } catch (MPIException e) {
            throw new IllegalStateException(e);
        }
    }

    private void jni(int repeats) {
        long address = memory.address();
        for (int i = 0; i < repeats; i++) {
            check(sendToNobody(address, BYTES));
        }
    }

    private void raw(int repeats) {
        switch (Ranks.mpi().library().abi()) {
            case MPICH -> rawMpich(repeats);
            case OPEN_MPI -> rawOpenMpi(repeats);
            case STANDARD -> rawStandard(repeats);
        }
    }

    private void rawMpich(int repeats) {
        for (int i = 0; i < repeats; i++) {
            check(mpi_h.MPI_Send(
                    memory, BYTES, mpi_h.MPI_BYTE(), mpi_h.MPI_PROC_NULL(), Suite.TAG, mpi_h.MPI_COMM_WORLD()));
        }
    }

    private void rawOpenMpi(int repeats) {
        MemorySegment type = io.github.panampi.raw.openmpi.mpi_h.MPI_BYTE();
        MemorySegment comm = io.github.panampi.raw.openmpi.mpi_h.MPI_COMM_WORLD();
        int nobody = io.github.panampi.raw.openmpi.mpi_h.MPI_PROC_NULL();
        for (int i = 0; i < repeats; i++) {
            check(io.github.panampi.raw.openmpi.mpi_h.MPI_Send(memory, BYTES, type, nobody, Suite.TAG, comm));
        }
    }

    private void rawStandard(int repeats) {
        MemorySegment type = io.github.panampi.raw.standard.mpi_h.MPI_BYTE();
        MemorySegment comm = io.github.panampi.raw.standard.mpi_h.MPI_COMM_WORLD();
        int nobody = io.github.panampi.raw.standard.mpi_h.MPI_PROC_NULL();
        for (int i = 0; i < repeats; i++) {
            check(io.github.panampi.raw.standard.mpi_h.MPI_Send(memory, BYTES, type, nobody, Suite.TAG, comm));
        }
    }

    private static void check(int code) {
        if (code != 0) {
            throw new IllegalStateException("MPI_Send failed with code " + code);
        }
    }
}
