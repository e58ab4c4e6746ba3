package io.github.panampi.tests.safety;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Scope;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Mpi;
import io.github.panampi.mpi.Request;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Memory that the library is using stays there, whatever the program and the collector do. */
abstract class InFlightCases {
    /** Past every eager limit, and so large that the C allocator unmaps it when it is freed. */
    private static final int BYTES = 33 << 20;

    @Test
    void aDroppedSendSurvivesTheCollector(Comm world) {
        int peer = 1 - world.rank();
        world.isend(Buf.of(message(world.rank())), peer, 0);
        world.isend(Buf.bytes(filled(Arena.ofAuto(), world.rank())), peer, 1);
        world.isend(Buf.of(ByteBuffer.allocateDirect(BYTES).put(0, message(world.rank()))), peer, 2);
        collectHard();
        world.barrier();

        for (int tag = 0; tag < 3; tag++) {
            receivesMessageOf(world, peer, tag);
        }
        world.barrier();
    }

    @Test
    void aDroppedReceiveSurvivesTheCollector(Comm world) {
        int peer = 1 - world.rank();
        world.irecv(Buf.bytes(Arena.ofAuto().allocate(BYTES)), peer, 0);
        byte[] kept = new byte[BYTES];
        Request late = world.irecv(Buf.of(kept), peer, 1);
        collectHard();
        world.barrier();

        world.send(Buf.of(message(world.rank())), peer, 0);
        world.send(Buf.of(message(world.rank())), peer, 1);
        late.await();
        assertThat(Arrays.mismatch(kept, message(peer))).isEqualTo(-1);
        world.barrier();
    }

    @Test
    void aSendOutlivesTheArenaOrScopeOfItsBuffer(Mpi mpi, Comm world) {
        int peer = 1 - world.rank();
        try (Arena arena = Arena.ofConfined();
                Scope scope = mpi.scope()) {
            world.isend(Buf.bytes(filled(arena, world.rank())), peer, 0);
            world.isend(Buf.bytes(filled(scope, world.rank())), peer, 1);
        }
        world.barrier();

        receivesMessageOf(world, peer, 0);
        receivesMessageOf(world, peer, 1);
        world.barrier();
    }

    @Test
    void aReceiveIntoAnArenaThatHasClosedThrows(Comm world) {
        int peer = 1 - world.rank();
        Request receive;
        try (Arena arena = Arena.ofConfined()) {
            receive = world.irecv(Buf.bytes(arena.allocate(BYTES)), peer, 0);
        }
        world.barrier();

        world.send(Buf.of(message(0)), peer, 0);
        assertThatIllegalStateException().isThrownBy(receive::await);
    }

    @Test
    void closingAScopeCancelsItsReceiveAndLeavesTheMessageForTheNext(Mpi mpi, Comm world) {
        int peer = 1 - world.rank();
        try (Scope scope = mpi.scope()) {
            world.irecv(scope.allocate(Type.BYTE, BYTES), peer, 0);
        }
        world.barrier();

        Request send = world.isend(Buf.of(message(world.rank())), peer, 0);
        receivesMessageOf(world, peer, 0);
        send.await();
    }

    @Test
    void anArenaCannotCloseBeneathABlockingCall(Comm world) throws InterruptedException {
        Arena arena = Arena.ofShared();
        Buf<byte[]> buffer = Buf.bytes(arena.allocate(8));
        Thread receiver =
                new Thread(() -> world.sendRecv(Buf.of(new byte[0]), world.rank(), 1, buffer, world.rank(), 0));
        receiver.start();
        // Its send has come, so the thread is in the library.
        world.recv(Buf.of(new byte[0]), world.rank(), 1);

        assertThatIllegalStateException().isThrownBy(arena::close);
        world.send(Buf.of(new byte[8]), world.rank(), 0);
        receiver.join();
        arena.close();
    }

    @Test
    void aThreadThatIsBlockedOnAHeapArrayDoesNotStallTheCollector(Comm world) throws InterruptedException {
        int[] received = new int[1];
        Thread receiver = new Thread(() -> world.recv(Buf.of(received), world.rank(), 0));
        receiver.start();
        Await.inside(receiver, "recv");

        collectHard();
        world.send(Buf.of(new int[] {42}), world.rank(), 0);
        receiver.join();
        assertThat(received).containsExactly(42);
    }

    private static void receivesMessageOf(Comm world, int peer, int tag) {
        byte[] received = new byte[BYTES];
        world.recv(Buf.of(received), peer, tag);
        assertThat(Arrays.mismatch(received, message(peer))).isEqualTo(-1);
    }

    /** Repeats a random piece whose length is no power of two, so that a shifted or missing page shows. */
    private static byte[] message(int rank) {
        byte[] piece = new byte[10_007];
        new Random(rank).nextBytes(piece);
        byte[] message = new byte[BYTES];
        for (int at = 0; at < BYTES; at += piece.length) {
            System.arraycopy(piece, 0, message, at, Math.min(piece.length, BYTES - at));
        }
        return message;
    }

    private static MemorySegment filled(Arena arena, int rank) {
        return arena.allocate(BYTES).copyFrom(MemorySegment.ofArray(message(rank)));
    }

    private static void collectHard() {
        for (int i = 0; i < 3; i++) {
            System.gc();
            Arena.ofAuto().allocate(BYTES).fill((byte) -1);
        }
    }
}
