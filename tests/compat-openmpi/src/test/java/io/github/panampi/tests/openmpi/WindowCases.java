package io.github.panampi.tests.openmpi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.List;
import mpi.Datatype;
import mpi.Group;
import mpi.MPI;
import mpi.MPIException;
import mpi.Request;
import mpi.Win;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@SuppressWarnings("ThreadPriorityCheck") // Polling yields, since the awaited rank may need this core.
abstract class WindowCases extends OnTwoRanks {
    private final IntBuffer memory = direct(1, 2, 3, 4);
    private Win win;

    @BeforeEach
    void open() throws MPIException {
        win = new Win(memory, 4, 1 + me, MPI.INFO_NULL, world);
        assertThat(win.getErrhandler()).isSameAs(MPI.ERRORS_ARE_FATAL);
        win.setErrhandler(MPI.ERRORS_RETURN);
    }

    @AfterEach
    void close() throws MPIException {
        win.free();
    }

    @Test
    void displacementsCountTheTargetsUnits() throws MPIException {
        IntBuffer in = direct(0, 0, 0);
        win.fence(MPI.MODE_NOPRECEDE);
        win.get(in, 3, INT, peer, 0, 2, Datatype.createResized(INT, 0, 8));
        win.fence(0);
        win.put(IntBuffer.wrap(of(9)), 1, INT, peer, 1, 1, INT);
        win.accumulate(direct(10), 1, INT, peer, 0, 1, INT, MPI.SUM);
        win.fence(MPI.MODE_NOSUCCEED);
        assertThat(values(in)).containsExactly(1, 3, 0);
        assertThat(values(memory)).isEqualTo(byRank(of(11, 9, 3, 4), of(11, 2, 9, 4)));
    }

    @Test
    void atomicsFetchWhatWasThere() throws MPIException {
        IntBuffer before = direct(0);
        win.lock(MPI.LOCK_EXCLUSIVE, peer, 0);
        win.fetchAndOp(direct(5), before, INT, peer, 0, MPI.SUM);
        win.flush(peer);
        assertThat(before.get(0)).isEqualTo(1);
        win.compareAndSwap(direct(7), direct(6), before, INT, peer, 0);
        win.flushAll();
        assertThat(before.get(0)).isEqualTo(6);
        win.getAccumulate(direct(8), 1, INT, before, 1, INT, peer, 0, 1, INT, MPI.REPLACE);
        win.flushLocal(peer);
        assertThat(before.get(0)).isEqualTo(7);
        win.fetchAndOp(direct(), before, INT, peer, 0, MPI.NO_OP);
        win.flushLocalAll();
        assertThat(before.get(0)).isEqualTo(8);
        win.unlock(peer);
    }

    @Test
    void operationsWithRequestsCompleteWithThem() throws MPIException {
        IntBuffer in = direct(0);
        win.lockAll(0);
        win.rPut(direct(20), 1, INT, peer, 0, 1, INT).waitFor();
        win.flush(peer);
        win.rAccumulate(direct(2), 1, INT, peer, 0, 1, INT, MPI.PROD).waitFor();
        win.rGetAccumulate(direct(1), 1, INT, in, 1, INT, peer, 0, 1, INT, MPI.SUM)
                .waitFor();
        assertThat(in.get(0)).isEqualTo(40);
        win.flush(peer);
        win.rGet(in, 1, INT, peer, 0, 1, INT).waitFor();
        world.barrier();
        win.sync();
        assertThat(of(in.get(0), memory.get(0))).containsOnly(41);
        win.unlockAll();
    }

    @Test
    void betweenFencesAFetchEndsWithItsEpochAndAPutAtOnce() throws MPIException {
        IntBuffer in = direct(0, 0);
        win.fence(0);
        Request[] fetches = {
            win.rGet(in, 1, INT, peer, 1, 1, INT),
            win.rGetAccumulate(direct(10), 1, INT, MPI.slice(in, 1), 1, INT, peer, 0, 1, INT, MPI.SUM)
        };
        assertError(MPI.ERR_RMA_SYNC, "call fence", () -> Request.waitAll(fetches));
        assertError(MPI.ERR_RMA_SYNC, "call fence", fetches[0]::waitFor);
        assertThat(fetches[0].isNull()).isFalse();
        win.fence(0);
        Request.waitAll(fetches);
        assertThat(values(in)).isEqualTo(byRank(of(3, 1), of(2, 1)));

        IntBuffer out = direct(9, 0);
        win.rPut(out, 1, INT, peer, 1, 1, INT).waitFor();
        assertThat(win.rAccumulate(out.put(0, 2), 1, INT, peer, 0, 1, INT, MPI.PROD)
                        .test())
                .isTrue();
        out.put(0, -1);
        win.fence(0);
        assertThat(values(memory)).isEqualTo(byRank(of(22, 9, 3, 4), of(22, 2, 9, 4)));
    }

    @Test
    void betweenFencesAPutCopiesItemsWithPaddingOrThatReachBack() throws MPIException {
        win.fence(0);
        IntBuffer out = direct(5, 6, 7, 8);
        Datatype back = Datatype.createIndexed(of(1, 1), of(-1, -3), INT);
        win.rPut(MPI.slice(out, 3), 1, back, peer, 0, 2, INT).waitFor();
        out.put(0, -1);
        win.fence(0);
        assertThat(values(memory)).containsExactly(7, 5, 3, 4);

        ByteBuffer pair = MPI.newByteBuffer(16).putLong(0, -1).putInt(8, 9);
        win.fence(0);
        win.rPut(pair, 1, MPI.LONG_INT, peer, 0, 1, MPI.LONG_INT).waitFor();
        win.fence(0);
        assertThat(values(memory)).containsExactly(-1, -1, 9, 4);
    }

    @Test
    void anEmptyBufferExposesNothingWhateverTheSize() throws MPIException {
        IntBuffer own = me == 0 ? direct(5) : direct();
        Win lopsided = new Win(own, 1, 1, MPI.INFO_NULL, world);
        lopsided.setErrhandler(MPI.ERRORS_RETURN);
        IntBuffer in = direct(0);
        lopsided.fence(0);
        lopsided.get(in, 1, INT, 0, 0, 1, INT);
        assertThatThrownBy(() -> lopsided.put(in, 1, INT, 1, 0, 1, INT)).isInstanceOf(MPIException.class);
        lopsided.fence(0);
        assertThat(in.get(0)).isEqualTo(5);
        assertThat(lopsided.getAttr(MPI.WIN_SIZE)).isEqualTo(me == 0 ? 4 : 0);
        lopsided.free();
    }

    @Test
    void groupsPostAndStart() throws MPIException {
        Group other = win.getGroup().incl(of(peer));
        for (int round = 0; round < 2; round++) {
            win.post(other, 0);
            win.start(other, 0);
            win.put(direct(50 + round), 1, INT, peer, 0, 1, INT);
            win.complete();
            if (round == 0) {
                win.waitFor();
            }
            while (round == 1 && !win.test()) {
                Thread.yield();
            }
            assertThat(memory.get(0)).isEqualTo(50 + round);
        }
    }

    @Test
    void misuseIsAnError() throws MPIException {
        assertError(MPI.ERR_RMA_SYNC, "not locked", () -> win.unlock(peer));
        assertError(MPI.ERR_RMA_SYNC, "epoch", () -> win.put(direct(1), 1, INT, peer, 0, 1, INT));
        assertError(MPI.ERR_COUNT, "do not fit", () -> win.put(direct(1, 2), 2, INT, peer, 0, 1, INT));
        assertError(MPI.ERR_SIZE, "window of 5", () -> new Win(memory, 5, 1, MPI.INFO_NULL, world));
        win.callErrhandler(MPI.ERR_WIN);
    }

    @Test
    void aWindowTakesHints() throws MPIException {
        Win hinted = new Win(direct(1), 1, 1, hint("same_size", "true"), world);
        assertThat(hinted.getInfo().get("same_size")).isEqualTo("true");
        assertThat(hinted.getInfo().get("no_locks")).isNotEqualTo("true");
        hinted.setInfo(hint("no_locks", "true"));
        assertThat(hinted.getInfo().get("no_locks")).isEqualTo("true");
        hinted.free();
    }

    @Test
    void aWindowKeepsANameAndAttributes() throws MPIException {
        win.setName("mine");
        assertThat(win.getName()).isEqualTo("mine");
        assertThat(List.of(win.getAttr(MPI.WIN_SIZE), win.getAttr(MPI.WIN_DISP_UNIT), win.getAttr(MPI.WIN_BASE)))
                .containsExactly(16, 4 + 4 * me, MemorySegment.ofBuffer(memory).address());
        int key = Win.createKeyval();
        win.setAttr(key, 1.5);
        assertThat(win.getAttr(key)).isEqualTo(1.5);
        win.deleteAttr(key);
        Win.freeKeyval(key);
        assertError(MPI.ERR_KEYVAL, "freed", () -> win.getAttr(key));
    }

    @Test
    void anAllocatedWindowLeavesItsBufferAlone() throws MPIException {
        for (int flavor : of(Win.FLAVOR_PRIVATE, Win.FLAVOR_SHARED)) {
            IntBuffer in = direct(-1, -1);
            Win allocated = new Win(8, 1, MPI.INFO_NULL, world, in, flavor);
            allocated.fence(0);
            allocated.put(direct(me), 1, INT, peer, 7, 1, INT);
            allocated.fence(0);
            allocated.get(in, 1, INT, me, 7, 1, INT);
            allocated.fence(0);
            assertThat(values(in)).containsExactly(peer, -1);
            allocated.free();
        }
    }

    @Test
    void aDynamicWindowKnowsWhatIsAttached() throws MPIException {
        Win dynamic = new Win(MPI.INFO_NULL, world);
        dynamic.setErrhandler(MPI.ERRORS_RETURN);
        IntBuffer more = direct(1);
        dynamic.attach(more, 1);
        dynamic.detach(more);
        assertError(MPI.ERR_BASE, "not attached", () -> dynamic.detach(more));
        dynamic.free();
    }
}
