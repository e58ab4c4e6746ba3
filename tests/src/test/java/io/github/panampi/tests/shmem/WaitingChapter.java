package io.github.panampi.tests.shmem;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatIndexOutOfBoundsException;

import io.github.panampi.memory.Buf;
import io.github.panampi.shmem.Cmp;
import io.github.panampi.shmem.SymIntegers;
import io.github.panampi.shmem.SymInts;
import io.github.panampi.shmem.SymLock;
import io.github.panampi.shmem.SymLongs;
import io.github.panampi.shmem.WaitSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

abstract class WaitingChapter extends Chapter {
    @Test
    void everyWayToPollSeesARemotePut() {
        SymLongs flag = own(shmem.longs(1));
        long[] copy = new long[1];
        List<LongPredicate> polls = List.of(
                round -> flag.get(0, me) == round,
                round -> flag.fetch(0, me) == round,
                round -> flag.compareSwap(0, round, round, me) == round,
                round -> flag.signalFetch(0) == round,
                round -> flag.test(0, Cmp.EQ, round),
                round -> flag.waitSet(Cmp.EQ, round).testAll(),
                round -> {
                    flag.get(0, Buf.of(copy), me);
                    return copy[0] == round;
                });

        for (int round = 1; round <= polls.size(); round++) {
            // The flag goes around the ring, so each PE is already polling when its put is sent.
            if (me == 0) {
                flag.put(0, round, next);
                shmem.quiet();
            }
            while (!polls.get(round - 1).test(round)) {
                Thread.onSpinWait();
            }
            if (me != 0) {
                flag.put(0, round, next);
            }
            shmem.barrierAll();
            assertThat(flag.get(0, next)).isEqualTo(round);
            shmem.barrierAll();
        }
    }

    @Test
    void comparisonsAreSignedForIntsAndLongs() {
        for (SymIntegers<?> cell : List.of(own(shmem.ints(1)), own(shmem.longs(1)))) {
            cell.add(0, -2, next);
            cell.waitUntil(0, Cmp.LT, 0);
            Map<Long, List<Cmp>> holding = Map.of(
                    -3L, List.of(Cmp.NE, Cmp.GT, Cmp.GE),
                    -2L, List.of(Cmp.EQ, Cmp.GE, Cmp.LE),
                    1L, List.of(Cmp.NE, Cmp.LT, Cmp.LE));
            holding.forEach((value, expected) -> {
                assertThat(Stream.of(Cmp.values()).filter(cmp -> cell.test(0, cmp, value)))
                        .isEqualTo(expected);
                assertThat(Stream.of(Cmp.values())
                                .filter(cmp -> cell.waitSet(cmp, value).testAll()))
                        .isEqualTo(expected);
            });
        }
    }

    @Test
    void aWaitSetReportsEveryArrivalOnce() {
        SymInts flags = own(shmem.ints(pes));
        WaitSet all = flags.waitSet(Cmp.EQ, Kind.values(pes, pe -> pe + 1));
        WaitSet any = flags.waitSet(Cmp.NE, 0);
        WaitSet some = flags.waitSet(Cmp.NE, 0);
        assertThat(all.testAll()).isFalse();
        assertThat(any.testAny()).isEmpty();
        assertThat(some.testSome()).isEmpty();
        shmem.barrierAll();

        for (int pe = 0; pe < pes; pe++) {
            flags.set(me, me + 1, pe);
        }
        List<Integer> arrivals = new ArrayList<>();
        for (OptionalInt pe = any.waitUntilAny(); pe.isPresent(); pe = any.waitUntilAny()) {
            arrivals.add(flags.get(pe.getAsInt(), me) - 1);
            any.exclude(pe.getAsInt());
        }

        assertThat(arrivals).hasSize(pes).doesNotHaveDuplicates().doesNotContain(-1);
        assertThat(all.testAll()).isTrue();
        some.exclude(0);
        assertThat(some.waitUntilSome()).isEqualTo(IntStream.range(1, pes).toArray());
    }

    @Test
    void waitingForAllOrSomeBlocksUntilThePutsArrive() {
        SymLongs flags = own(shmem.longs(pes));
        for (int pe = 0; pe < me; pe++) {
            assertThat(flags.slice(pe, 1).waitSet(Cmp.EQ, 1).waitUntilSome()).containsExactly(0);
        }
        for (int pe = 0; pe < pes; pe++) {
            flags.put(me, 1, pe);
        }

        flags.waitSet(Cmp.EQ, 1).waitUntilAll();

        assertThat(flags.local().toArray()).containsOnly(1);
    }

    @Test
    void anElementThatStaysTrueDoesNotHideTheOthers() {
        WaitSet set = own(shmem.longs(3)).waitSet(Cmp.EQ, 0);

        assertThat(IntStream.range(0, 4).map(_ -> set.testAny().orElseThrow())).containsExactly(0, 1, 2, 0);
    }

    @Test
    void anEmptyWaitSetReturnsAtOnceAndAWrongOneIsRefused() {
        SymLongs none = own(shmem.longs(0));
        WaitSet set = none.waitSet(Cmp.EQ, 1);

        set.waitUntilAll();
        assertThat(set.waitUntilAny()).isEmpty();
        assertThat(set.waitUntilSome()).isEmpty();
        assertThatIndexOutOfBoundsException().isThrownBy(() -> set.exclude(0));
        assertThatIllegalArgumentException().isThrownBy(() -> none.waitSet(Cmp.EQ, new long[1]));
    }

    @Test
    void aLockMakesReadingAndWritingOneStep() {
        SymLock lock = own(shmem.newLock());
        SymLongs total = own(shmem.longs(1));

        for (int i = 0; i < 30; i++) {
            Optional<SymLock.Held> tried = i % 3 == 0 ? lock.tryAcquire() : Optional.empty();
            try (SymLock.Held _ = tried.orElseGet(lock::acquire)) {
                total.put(0, total.get(0, pes - 1) + 1, pes - 1);
            }
        }
        shmem.barrierAll();

        assertThat(total.get(0, pes - 1)).isEqualTo(30L * pes);
    }

    @Test
    void aHeldLockRefusesEveryoneAndAnExceptionLetsGoOfIt() {
        SymLock lock = own(shmem.newLock());
        for (int holder = 0; holder < pes; holder++) {
            if (me == holder) {
                assertThatIllegalStateException()
                        .isThrownBy(() -> {
                            try (SymLock.Held _ = lock.acquire()) {
                                shmem.barrierAll();
                                assertThat(lock.tryAcquire()).isEmpty();
                                shmem.barrierAll();
                                lock.acquire();
                            }
                        })
                        .withMessageContaining("holds the lock already");
            } else {
                shmem.barrierAll();
                assertThat(lock.tryAcquire()).isEmpty();
                shmem.barrierAll();
            }
        }
        lock.acquire().close();
    }

    @Test
    void closingALockThatIsHeldLetsTheWaitersIn() {
        SymLock lock = shmem.newLock();

        SymLock.Held held = lock.acquire();
        lock.close();
        held.close();

        assertThatIllegalStateException().isThrownBy(lock::acquire).withMessageContaining("closed");
    }

    @Test
    void severalLocksAreHeldAtOnceAndANewOneInTheSamePlaceIsFree() {
        SymLongs total = own(shmem.longs(1));
        for (int generation = 0; generation < 2; generation++) {
            try (SymLock outer = shmem.newLock();
                    SymLock inner = shmem.newLock()) {
                for (int i = 0; i < 5; i++) {
                    try (SymLock.Held _ = outer.acquire();
                            SymLock.Held _ = inner.acquire()) {
                        total.put(0, total.get(0, 0) + 1, 0);
                    }
                    try (SymLock.Held _ = inner.acquire()) {
                        total.put(0, total.get(0, 0) + 1, 0);
                    }
                }
            }
        }
        assertThat(total.get(0, 0)).isEqualTo(20L * pes);
    }
}
