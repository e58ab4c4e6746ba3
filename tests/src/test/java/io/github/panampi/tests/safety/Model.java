package io.github.panampi.tests.safety;

import io.github.panampi.lifecycle.NativeRuntime;
import io.github.panampi.memory.Scope;
import io.github.panampi.mpi.Mpi;
import io.github.panampi.shmem.Shmem;
import io.github.panampi.tests.support.Matrix;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.Arguments;

/** MPI or OpenSHMEM, for programs that must end alike in both. */
enum Model {
    MPI {
        @Override
        Member open() {
            return new OfMpi(Mpi.open());
        }

        @Override
        void run(Consumer<Member> program) {
            Mpi.run(mpi -> program.accept(new OfMpi(mpi)));
        }
    },
    SHMEM {
        @Override
        Member open() {
            return new OfShmem(Shmem.open());
        }

        @Override
        void run(Consumer<Member> program) {
            Shmem.run(shmem -> program.accept(new OfShmem(shmem)));
        }
    };

    static Stream<Arguments> onEachLibrary() {
        return Stream.concat(
                Matrix.mpi().stream().map(library -> Arguments.of(library, MPI)),
                Matrix.shmem().stream().map(library -> Arguments.of(library, SHMEM)));
    }

    NativeRuntime runtime() {
        return NativeRuntime.of(this == MPI ? "MPI" : "OpenSHMEM");
    }

    abstract Member open();

    abstract void run(Consumer<Member> program);

    /** An open runtime. */
    interface Member extends AutoCloseable {
        int rank();

        void barrier();

        Scope scope();

        void abort(int status);

        @Override
        void close();
    }

    record OfMpi(Mpi mpi) implements Member {
        @Override
        public int rank() {
            return mpi.world().rank();
        }

        @Override
        public void barrier() {
            mpi.world().barrier();
        }

        @Override
        public Scope scope() {
            return mpi.scope();
        }

        @Override
        public void abort(int status) {
            mpi.abort(status);
        }

        @Override
        public void close() {
            mpi.close();
        }
    }

    record OfShmem(Shmem shmem) implements Member {
        @Override
        public int rank() {
            return shmem.myPe();
        }

        @Override
        public void barrier() {
            shmem.barrierAll();
        }

        @Override
        public Scope scope() {
            return shmem.scope();
        }

        @Override
        public void abort(int status) {
            shmem.abort(status);
        }

        @Override
        public void close() {
            shmem.close();
        }
    }
}
