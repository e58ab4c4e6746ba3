package io.github.panampi.tests.tools;

import static io.github.panampi.raw.neutral.Constants.*;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.Codec;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Datatype;
import io.github.panampi.mpi.Op;
import io.github.panampi.mpi.Request;
import io.github.panampi.mpi.Window;
import io.github.panampi.raw.neutral.Calls.*;
import io.github.panampi.raw.neutral.Handles;
import io.github.panampi.tool.CommInfo;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What tools learn of a call beyond its bytes, and of panampi's own work. */
abstract class Meanings extends Chapter {
    record Particle(double mass, int kind) {}

    private static CommInfo infoOf(Comm comm) {
        comm.barrier();
        return Ledger.lastComm();
    }

    @Test
    void aCommunicatorHasOneIdOnAllItsRanksWhichNoOtherHas() {
        // The ranks have made different numbers of communicators before they make the common ones.
        try (Comm half = world.split(me / 2, -me);
                Comm _ = me == 2 ? null : half.dup();
                Comm first = world.dup();
                Comm second = world.idup().get();
                Comm inter = half.createInter(0, world, me == 2 ? 1 : 2, 5);
                Comm merged = inter.merge(me == 2);
                Window<int[]> window = Window.allocate(first, Type.INT, 1)) {
            CommInfo windows = Ledger.commOf("MPI_Win_allocate");
            assertThat(windows.id()).isEqualTo(infoOf(first).id());
            window.fence().close();
            List<CommInfo> all = new ArrayList<>(List.of(Ledger.commOf("MPI_Win_fence")));
            first.setName("first");
            List.of(world, first, second, inter, merged).forEach(comm -> all.add(infoOf(comm)));

            assertThat(all).extracting(CommInfo::id).doesNotHaveDuplicates().doesNotContain(CommInfo.UNKNOWN);
            all.forEach(info -> assertThat(world.allGather(info.id())).containsOnly(info.id()));
            assertThat(infoOf(first)).isEqualTo(new CommInfo(windows.id(), "first", List.of(0, 1, 2), List.of()));
            assertThat(infoOf(inter).members()).isEqualTo(me == 2 ? List.of(2) : List.of(1, 0));
            assertThat(infoOf(inter).remoteMembers()).isEqualTo(me == 2 ? List.of(1, 0) : List.of(2));
            assertThat(Arrays.stream(world.allGather(infoOf(half).id())).distinct())
                    .hasSize(2);
        }
    }

    @Test
    void theTypeAndTheOperationAreTheProgramsWhateverTheLibraryGets() {
        world.allReduce(1.5, Op.MAX);
        assertThat(Ledger.lastTypes()).isEqualTo("MAX double 8 double 8");
        world.allReduceInPlace(Buf.of(new float[3]), Op.MIN);
        assertThat(Ledger.lastTypes()).isEqualTo("MIN float 12 float 12");
        world.allReduceInPlace(ints(5), Op.ofInts(Math::max));
        assertThat(Ledger.lastTypes()).isEqualTo("FUNCTION int 20 int 20");
        world.allReduce(true, Op.AND);
        assertThat(Ledger.lastTypes()).isEqualTo("AND boolean 1 boolean 1");

        Particle[] one = {new Particle(1, 2)};
        world.sendRecv(Buf.of(one), next, 0, Buf.of(new Particle[1]), previous, 0);
        assertThat(Ledger.lastTypes()).isEqualTo("NONE Particle 12 Particle 12");
        try (Datatype column = Datatype.of(Type.LONG).vector(2, 1, 3)) {
            world.sendRecv(Buf.of(new long[2]), next, 0, column.over(Buf.of(new byte[64]), 1), previous, 0);
        }
        assertThat(Ledger.lastTypes()).isEqualTo("NONE long 16 long 16");
    }

    @Test
    void theDatatypesOfRawCallsAreTakenApart() {
        long vector = cell();
        long struct = cell();
        long lengths = cell();
        long places = cell();
        long types = cell();
        ok(MPI_Type_vector.call(2, 1, 2, MPI_UNSIGNED, vector));
        Mem.putInt(lengths, 1);
        Mem.putInt(lengths + Integer.BYTES, 3);
        Mem.putLong(places + Long.BYTES, 16);
        Handles.write(types, Handles.read(vector));
        Handles.write(types + Handles.SIZE, MPI_DOUBLE);
        ok(MPI_Type_create_struct.call(2, lengths, places, types, struct));
        ok(MPI_Type_commit.call(struct));

        ok(MPI_Bcast.call(data(), 1, Handles.read(struct), 0, MPI_COMM_WORLD));
        assertThat(Ledger.lastTypes()).isEqualTo("NONE {int[2], double[3]} 32");
        ok(MPI_Allreduce.call(data(), data(), 2, MPI_LONG, MPI_LXOR, MPI_COMM_WORLD));
        assertThat(Ledger.lastTypes()).isEqualTo("LOGICAL_XOR long 16 long 16");

        ok(MPI_Type_free.call(struct));
        ok(MPI_Type_free.call(vector));
    }

    @Test
    void aWaitNamesTheRequestThatItEndsEvenAmongSendsThatWereCompleteAtOnce() {
        Request first = world.isend(ints(1), next, 1);
        long[] firsts = Ledger.lastRequests();
        Request second = world.isend(ints(1), next, 2);
        long[] seconds = Ledger.lastRequests();
        world.recv(ints(1), previous, 1);
        world.recv(ints(1), previous, 2);

        first.await();
        assertThat(Ledger.lastRequests()).hasSize(1).isEqualTo(firsts).isNotEqualTo(seconds);
        second.await();
        assertThat(Ledger.lastRequests()).isEqualTo(seconds);
    }

    @Test
    void copyingEncodingAndWaitingOutsideTheLibraryAreSpansWithTheirLines() throws InterruptedException {
        Ledger.takeOwnWork();
        Request late = world.irecv(ints(1), me, 1);
        assertThat(late.await(Duration.ofMillis(200))).isEmpty();
        world.send(ints(1), me, 1);
        late.await();
        Request text = world.isendObject("x".repeat(5000), Codec.utf8(), next, 0);
        world.recvObject(Codec.utf8(), previous, 0);
        text.await();

        assertThat(Ledger.takeOwnWork())
                .containsSubsequence(
                        "WAITING a wait with a time limit in Meanings.java",
                        "ENCODING encoding in Meanings.java",
                        "COPYING copying in Meanings.java",
                        "ENCODING decoding in Meanings.java");
    }

    @Test
    void theCallsInWhichPanampiComparesArgumentsAreShownApart() {
        Ledger.takeOwnWork();
        Window.allocate(world, Type.INT, 1).close();

        assertThat(Ledger.takeOwnWork()).contains("PMPI_Allgather on MPI_COMM_WORLD");
        assertMoved();
    }
}
