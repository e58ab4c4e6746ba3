package io.github.panampi.samples;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import io.github.panampi.memory.Scope;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Mpi;
import io.github.panampi.mpi.Op;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.util.Arrays;

/** Has FFTW find the frequency of a plane wave whose rows are spread over the ranks. Nothing here depends on the MPI's ABI. */
public final class Fourier {
    private static final long SIDE = 64;
    private static final long DOWN = 5;
    private static final long ACROSS = 12;

    private static final int FFTW_FORWARD = -1;
    private static final int FFTW_ESTIMATE = 1 << 6;

    private record Peak(double height, int place) {}

    private final Comm world;
    private final SymbolLookup fftw;
    private final ValueLayout comm;

    private Fourier(Mpi mpi, String file) {
        world = mpi.world();
        fftw = mpi.load(file); // refuses a build for another MPI
        comm = mpi.library().handleLayout();
    }

    /** Runs on any number of ranks. The argument is FFTW's MPI library, by default that of Debian's {@code libfftw3-mpi3}. */
    public static void main(String[] args) {
        Mpi.run(mpi -> new Fourier(mpi, args.length > 0 ? args[0] : "libfftw3_mpi.so.3").run(mpi.scope()));
    }

    private void run(Scope scope) {
        call("fftw_mpi_init", FunctionDescriptor.ofVoid());
        MemorySegment rows = scope.allocate(JAVA_LONG);
        MemorySegment firstRow = scope.allocate(JAVA_LONG);
        var localSize = FunctionDescriptor.of(JAVA_LONG, JAVA_LONG, JAVA_LONG, comm, ADDRESS, ADDRESS);
        long room =
                (long) call("fftw_mpi_local_size_2d", localSize, SIDE, SIDE, world.nativeArgument(), rows, firstRow);

        // A complex number is two doubles.
        MemorySegment grid = scope.allocate(2 * room * Double.BYTES, 64);
        var planning = FunctionDescriptor.of(ADDRESS, JAVA_LONG, JAVA_LONG, ADDRESS, ADDRESS, comm, JAVA_INT, JAVA_INT);
        Object plan = call(
                "fftw_mpi_plan_dft_2d",
                planning,
                SIDE,
                SIDE,
                grid,
                grid,
                world.nativeArgument(),
                FFTW_FORWARD,
                FFTW_ESTIMATE);

        long first = firstRow.get(JAVA_LONG, 0) * SIDE;
        long count = rows.get(JAVA_LONG, 0) * SIDE;
        for (long i = 0; i < count; i++) {
            long row = (first + i) / SIDE;
            double phase = 2 * Math.PI * (DOWN * row + ACROSS * (i % SIDE)) / SIDE;
            grid.setAtIndex(JAVA_DOUBLE, 2 * i, Math.cos(phase));
            grid.setAtIndex(JAVA_DOUBLE, 2 * i + 1, Math.sin(phase));
        }
        call("fftw_execute", FunctionDescriptor.ofVoid(ADDRESS), plan);
        call("fftw_destroy_plan", FunctionDescriptor.ofVoid(ADDRESS), plan);
        call("fftw_mpi_cleanup", FunctionDescriptor.ofVoid());
        report(world.allReduce(highest(grid, first, count), Op.MAX_LOC));
    }

    private static Peak highest(MemorySegment grid, long first, long count) {
        Peak peak = new Peak(0, 0);
        for (long i = 0; i < count; i++) {
            double height = Math.hypot(grid.getAtIndex(JAVA_DOUBLE, 2 * i), grid.getAtIndex(JAVA_DOUBLE, 2 * i + 1));
            peak = height > peak.height ? new Peak(height, (int) (first + i)) : peak;
        }
        return peak;
    }

    private void report(Peak peak) {
        if (peak.place != DOWN * SIDE + ACROSS || Math.abs(peak.height - SIDE * SIDE) > 1e-6) {
            throw new AssertionError("FFTW found " + peak);
        }
        if (world.rank() == 0) {
            System.out.println("On " + world.size() + " ranks, the wave has " + peak.place / SIDE + " periods down and "
                    + peak.place % SIDE + " across");
        }
    }

    /** A function that is called often would keep its handle. */
    private Object call(String name, FunctionDescriptor descriptor, Object... arguments) {
        MethodHandle function = Linker.nativeLinker().downcallHandle(fftw.findOrThrow(name), descriptor);
        try {
            return function.invokeWithArguments(arguments);
        } catch (Throwable e) {
            throw new IllegalStateException(name + " failed on " + Arrays.toString(arguments), e);
        }
    }
}
