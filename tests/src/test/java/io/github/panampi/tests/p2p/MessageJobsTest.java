package io.github.panampi.tests.p2p;

import io.github.panampi.mpi.Mpi;
import io.github.panampi.shmem.Shmem;
import io.github.panampi.tests.support.Job;
import io.github.panampi.tests.support.Library;
import io.github.panampi.tests.support.Matrix;

/** Messages in jobs that need a start of their own. */
class MessageJobsTest {
    @Matrix.EachShmem
    void aLongMessageStopsAtTheBuffersEndWhenOpenShmemHasStartedTheLibrary(Library library) {
        Job.of(library, ShmemFirst.class).run().assertSuccess();
    }

    static final class ShmemFirst {
        static void main() {
            Shmem.run(_ -> Mpi.run(TooLong::messageStopsAtTheBuffersEnd));
        }
    }
}
