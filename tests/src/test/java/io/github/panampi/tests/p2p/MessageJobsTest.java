package io.github.panampi.tests.p2p;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Scope;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.Batch;
import io.github.panampi.mpi.Codec;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Message;
import io.github.panampi.mpi.Mpi;
import io.github.panampi.mpi.Request;
import io.github.panampi.mpi.Status;
import io.github.panampi.mpi.ThreadLevel;
import io.github.panampi.shmem.Shmem;
import io.github.panampi.tests.support.Job;
import io.github.panampi.tests.support.Library;
import io.github.panampi.tests.support.Matrix;
import org.junit.jupiter.api.Test;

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

    @Matrix.EachMpi
    void aSmallHeapSurvivesDroppedRequestsAndMessagesThatAreTooLongForIt(Library library) {
        Job.of(library, SmallHeap.class).jvm("-Xmx24m").run().assertSuccess();
    }

    static final class SmallHeap {
        /** Were they kept, the requests of any one kind would fill the heap. */
        private static final int ROUNDS = 100_000;

        static void main() {
            Mpi.run(mpi -> {
                dropRequests(mpi.self());
                try (Scope scope = mpi.scope()) {
                    receiveTooMuch(mpi.world(), scope.allocate(Type.BYTE, 32 << 20));
                }
            });
        }

        private static void dropRequests(Comm self) {
            Buf<int[]> out = Buf.of(new int[100]);
            Buf<int[]> in = Buf.of(new int[100]);
            for (int i = 0; i < ROUNDS; i++) {
                Request _ = self.irecv(in, 0, 1);
                Request _ = self.isend(out, 0, 1);
                Request _ = self.nonblocking().broadcast(out, 0);
                self.batch().isend(out, Comm.PROC_NULL, 0);
            }
        }

        private static void receiveTooMuch(Comm world, Buf<byte[]> large) {
            if (world.rank() == 0) {
                for (int tag = 0; tag < 3; tag++) {
                    world.send(large, 1, tag);
                }
                return;
            }
            assertThrows(OutOfMemoryError.class, () -> world.recvArray(Type.BYTE, 0, 0));
            assertThrows(OutOfMemoryError.class, () -> world.recvObject(Codec.utf8(), 0, 1));
            Message message = world.mprobe(0, Comm.ANY_TAG);
            assertThrows(OutOfMemoryError.class, () -> message.recvArray(Type.BYTE));
            assertEquals(new Status(0, 2, large.byteSize(), false), message.recv(large));
        }
    }

    @Test
    void awaitAllReportsATruncationOnOpenMpi4WithThreadsAndATool() {
        Job.of(Library.OPENMPI4, Watched.class)
                .ranks(1)
                .jvm("-Dpanampi.watchdog=60")
                .run()
                .assertSuccess();
    }

    static final class Watched {
        static void main() {
            try (Mpi mpi = Mpi.open(ThreadLevel.MULTIPLE)) {
                Comm self = mpi.self();
                Request sent = self.isend(Buf.of(new int[50]), 0, 0);
                Request tooShort = self.irecv(Buf.of(new int[1]), 0, 0);
                OnARing.assertTruncates(() -> Request.awaitAll(tooShort, sent));
                Batch batch = self.batch();
                batch.isend(Buf.of(new int[50]), 0, 0);
                batch.irecv(Buf.of(new int[1]), 0, 0);
                OnARing.assertTruncates(batch::awaitAll);
            }
        }
    }
}
