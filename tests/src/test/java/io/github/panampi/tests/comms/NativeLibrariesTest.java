package io.github.panampi.tests.comms;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.panampi.launch.Abi;
import io.github.panampi.memory.Scope;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Mpi;
import io.github.panampi.mpi.Op;
import io.github.panampi.samples.Fourier;
import io.github.panampi.tests.support.Gcc;
import io.github.panampi.tests.support.Job;
import io.github.panampi.tests.support.Library;
import io.github.panampi.tests.support.Matrix;
import io.github.panampi.tests.support.Project;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.SymbolLookup;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class NativeLibrariesTest {
    @Matrix.EachMpi
    void oneProgramCallsALibraryOfItsOwnAbiAndIsRefusedThoseOfTheOthers(Library library) {
        // The dependencies of the two MPICHs cannot all be loaded into one process.
        List<Library> builds = Stream.of(Library.values())
                .filter(build -> build.isInstalled() && (library != Library.MPICH4 || build != Library.MPICH5))
                .toList();
        Job job = Job.of(library, Caller.class);
        builds.forEach(build -> job.args(solver(build).toString()));

        List<String> lines = job.run().assertSuccess().lines();

        assertThat(lines).hasSameSizeAs(builds);
        for (int i = 0; i < builds.size(); i++) {
            Library build = builds.get(i);
            if (build.abi() == library.abi()) {
                assertThat(lines.get(i)).as("%s", build).isEqualTo("solved 7");
            } else {
                assertThat(lines.get(i))
                        .contains(
                                solver(build) + " is built for ", library.file().toString(), "--mpi");
            }
        }
    }

    @Test
    void aMismatchIsFoundBehindAnotherLibraryAndWithoutTheOtherMpi() {
        Library running = Matrix.only(Library.MPICH5);
        Path indirect =
                Gcc.sharedObject("comms/on_solver.c", solver(Library.OPENMPI4).toString());
        Path unlinked = Gcc.sharedObject("comms/solver.c", "-I" + Library.OPENMPI4.includeDir());
        Path elsewhere =
                Gcc.sharedObject("comms/solver.c", "-I" + running.includeDir(), "-Wl,-soname,libmpi_far.so.12");
        Path orphan = Gcc.sharedObject("comms/on_solver.c", elsewhere.toString());

        List<String> lines = Job.of(running, Caller.class)
                .ranks(1)
                .args(indirect.toString(), unlinked.toString(), orphan.toString(), "libnone.so", "")
                .run()
                .assertSuccess()
                .lines();

        assertThat(lines.get(0)).contains(indirect + " is built for the Open MPI ABI", "libmpi.so.40", "MPICH ABI");
        assertThat(lines.get(1)).contains(unlinked + " is built for another MPI", "ompi_");
        assertThat(lines.get(2)).contains(orphan + " is built for another MPI", "libmpi_far.so.12");
        assertThat(lines.get(3)).contains("libnone.so cannot be loaded", "No such file");
        assertThat(lines.get(4)).contains("not the name or the path of a library");
    }

    @Test
    void theSampleRunsDebiansFftw() {
        if (!Files.exists(Path.of("/usr/lib/x86_64-linux-gnu/libfftw3_mpi.so.3"))) {
            Project.lacks("Debian's libfftw3-mpi3 is not installed; scripts/test installs it");
        }
        Matrix.mpi().stream()
                .filter(library -> library.abi() == Abi.OPEN_MPI)
                .forEach(library -> Job.of(library, Fourier.class)
                        .ranks(3)
                        .run()
                        .assertSuccess()
                        .assertPrintedOnce("On 3 ranks, the wave has 5 periods down and 12 across"));
    }

    private static Path solver(Library build) {
        return Gcc.sharedObject("comms/solver.c", build, "-Wno-deprecated-declarations");
    }

    /** Prints what becomes of each library that it is given. */
    static final class Caller {
        private Caller() {}

        static void main(String[] files) throws Throwable {
            try (Mpi mpi = Mpi.open()) {
                for (String file : files) {
                    String outcome;
                    try {
                        outcome = "solved " + solve(mpi, mpi.load(file));
                    } catch (IllegalArgumentException refused) {
                        outcome = refused.getMessage();
                    }
                    if (mpi.world().rank() == 0) {
                        IO.println(outcome);
                    }
                }
                assertThat(mpi.world().allReduce(1, Op.SUM))
                        .isEqualTo(mpi.world().size());
            }
        }

        private static int solve(Mpi mpi, SymbolLookup solver) throws Throwable {
            ValueLayout handle = mpi.library().handleLayout();
            Linker linker = Linker.nativeLinker();
            MethodHandle world = linker.downcallHandle(solver.findOrThrow("world"), FunctionDescriptor.of(handle));
            assertThat(mpi.adopt((long) world.invoke())).isSameAs(mpi.world());
            assertThat(solver.find("absent")).isEmpty();
            try (Scope scope = mpi.scope();
                    Comm comm = mpi.world().dup()) {
                return (int) linker.downcallHandle(
                                solver.findOrThrow("solve"), FunctionDescriptor.of(JAVA_INT, handle, handle))
                        .invoke(comm.nativeArgument(), mpi.infoArgument(Map.of("scale", "7"), scope));
            }
        }
    }
}
