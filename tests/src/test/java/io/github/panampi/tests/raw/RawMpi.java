package io.github.panampi.tests.raw;

import static java.lang.foreign.MemorySegment.NULL;

import io.github.panampi.lifecycle.NativeRuntime;
import io.github.panampi.raw.neutral.Abi;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.function.Consumer;

/** A few raw calls, written out for each ABI's package as a user would write them. */
record RawMpi(Abi abi) {
    static RawMpi loaded() {
        String label = NativeRuntime.of("MPI").abi();
        return new RawMpi(Arrays.stream(Abi.values())
                .filter(abi -> abi.label().equals(label))
                .findFirst()
                .orElseThrow());
    }

    int init() {
        return switch (abi) {
            case OPEN_MPI -> io.github.panampi.raw.openmpi.mpi_h.MPI_Init(NULL, NULL);
            case MPICH -> io.github.panampi.raw.mpich.mpi_h.MPI_Init(NULL, NULL);
            case STANDARD -> io.github.panampi.raw.standard.mpi_h.MPI_Init(NULL, NULL);
        };
    }

    int barrier() {
        return switch (abi) {
            case OPEN_MPI ->
                io.github.panampi.raw.openmpi.mpi_h.MPI_Barrier(io.github.panampi.raw.openmpi.mpi_h.MPI_COMM_WORLD());
            case MPICH ->
                io.github.panampi.raw.mpich.mpi_h.MPI_Barrier(io.github.panampi.raw.mpich.mpi_h.MPI_COMM_WORLD());
            case STANDARD ->
                io.github.panampi.raw.standard.mpi_h.MPI_Barrier(io.github.panampi.raw.standard.mpi_h.MPI_COMM_WORLD());
        };
    }

    int pcontrol() {
        return switch (abi) {
            case OPEN_MPI ->
                io.github.panampi.raw.openmpi.mpi_h.MPI_Pcontrol.makeInvoker().apply(1);
            case MPICH ->
                io.github.panampi.raw.mpich.mpi_h.MPI_Pcontrol.makeInvoker().apply(1);
            case STANDARD ->
                io.github.panampi.raw.standard.mpi_h.MPI_Pcontrol.makeInvoker().apply(1);
        };
    }

    int finalizeMpi() {
        return switch (abi) {
            case OPEN_MPI -> io.github.panampi.raw.openmpi.mpi_h.MPI_Finalize();
            case MPICH -> io.github.panampi.raw.mpich.mpi_h.MPI_Finalize();
            case STANDARD -> io.github.panampi.raw.standard.mpi_h.MPI_Finalize();
        };
    }

    int finalizePmpi() {
        return switch (abi) {
            case OPEN_MPI -> io.github.panampi.raw.openmpi.mpi_h.PMPI_Finalize();
            case MPICH -> io.github.panampi.raw.mpich.mpi_h.PMPI_Finalize();
            case STANDARD -> io.github.panampi.raw.standard.mpi_h.PMPI_Finalize();
        };
    }

    /** A function that only the newer of an ABI's releases has. */
    String recentFunction() {
        return switch (abi) {
            case OPEN_MPI -> "MPI_Info_create_env";
            case MPICH -> "MPI_Get_hw_resource_info";
            case STANDARD -> "MPI_Get_hw_resource_info";
        };
    }

    int callRecentFunction(MemorySegment info) {
        return switch (abi) {
            case OPEN_MPI -> io.github.panampi.raw.openmpi.mpi_h.MPI_Info_create_env(0, NULL, info);
            case MPICH -> io.github.panampi.raw.mpich.mpi_h.MPI_Get_hw_resource_info(info);
            case STANDARD -> io.github.panampi.raw.standard.mpi_h.MPI_Get_hw_resource_info(info);
        };
    }

    MemorySegment errorHandler(Consumer<MemorySegment> onCode, Arena arena) {
        return switch (abi) {
            case OPEN_MPI ->
                io.github.panampi.raw.openmpi.MPI_Comm_errhandler_function.allocate(
                        (_, code) -> onCode.accept(code), arena);
            case MPICH ->
                io.github.panampi.raw.mpich.MPI_Comm_errhandler_function.allocate(
                        (_, code) -> onCode.accept(code), arena);
            case STANDARD ->
                io.github.panampi.raw.standard.MPI_Comm_errhandler_function.allocate(
                        (_, code) -> onCode.accept(code), arena);
        };
    }
}
