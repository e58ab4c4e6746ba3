package io.github.panampi.tests.shmem;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatIndexOutOfBoundsException;

import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Scope;
import io.github.panampi.shmem.Reduction;
import io.github.panampi.shmem.SymBytes;
import io.github.panampi.shmem.SymLongs;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.util.Optional;
import org.junit.jupiter.api.Test;

abstract class MemoryChapter extends Chapter {
    @Test
    void memoryIsZeroedEvenWhereItWasUsedBefore() {
        for (int round = 0; round < 3; round++) {
            try (SymLongs array = shmem.longs(1000)) {
                assertThat(array.local().toArray()).containsOnly(0);
                shmem.barrierAll();
                array.local().segment().fill((byte) -1);
            }
        }
    }

    @Test
    void aPutRightAfterAllocationIsNotWiped() {
        for (int round = 1; round <= 10; round++) {
            try (SymLongs array = shmem.longs(100_000)) {
                array.put(99_999, round, next);
                shmem.barrierAll();
                assertThat(array.get(99_999, me)).isEqualTo(round);
            }
        }
    }

    @Test
    void closingKillsTheArrayItsViewsAndItsSegments() {
        SymLongs array = shmem.longs(4);
        SymLongs view = array.slice(1, 2);
        MemorySegment local = array.local().segment();
        MemorySegment mapped = array.neighbour(next).orElse(local);
        view.close();
        assertThat(view.get(0, next)).isZero();

        array.close();
        array.close();

        assertThatIllegalStateException().isThrownBy(() -> array.get(0, next)).withMessageContaining("closed");
        assertThatIllegalStateException().isThrownBy(() -> view.put(0, 1, next));
        assertThatIllegalStateException().isThrownBy(() -> view.fetchAdd(0, 1, next));
        assertThatIllegalStateException().isThrownBy(array::local);
        assertThatIllegalStateException().isThrownBy(() -> shmem.world().reduce(array, array, Reduction.SUM));
        assertThatIllegalStateException().isThrownBy(() -> local.get(JAVA_LONG, 0));
        assertThatIllegalStateException().isThrownBy(() -> mapped.get(JAVA_LONG, 0));
    }

    @Test
    void aScopeFreesItsArraysForReuse() {
        // Five of these would not fit the library's 256 MiB.
        for (int round = 0; round < 5; round++) {
            SymBytes array;
            try (Scope scope = shmem.scope()) {
                array = scope.own(shmem.bytes(52 << 20));
            }
            assertThatIllegalStateException().isThrownBy(array::local);
        }
    }

    @Test
    void aNeighboursSegmentIsItsMemoryAndHasBounds() {
        SymLongs array = own(shmem.longs(4));
        array.put(2, 100 + me, me);
        shmem.barrierAll();

        for (int pe = 0; pe < pes; pe++) {
            Optional<MemorySegment> theirs = array.slice(2, 2).neighbour(pe);
            assertThat(theirs.isPresent())
                    .isEqualTo(shmem.world().translate(pe, shmem.shared()).isPresent());
            if (theirs.isPresent()) {
                assertThat(theirs.get().get(JAVA_LONG, 0)).isEqualTo(100 + pe);
                assertThatIndexOutOfBoundsException()
                        .isThrownBy(() -> theirs.get().getAtIndex(JAVA_LONG, 2));
            }
        }
        assertThat(array.neighbour(me)).isPresent();
    }

    @Test
    void aRawSegmentHoldsAStructWhoseFieldsTakeAtomics() {
        SymBytes struct = own(shmem.bytes(
                MemoryLayout.structLayout(JAVA_LONG, JAVA_INT, JAVA_FLOAT).withByteAlignment(4096)));

        struct.slice(0, 8).asLongs().add(0, 5, 0);
        struct.slice(8, 4).asInts().inc(0, 0);
        struct.asFloats().put(3, 1.5f, 0);
        shmem.barrierAll();
        MemorySegment copy = MemorySegment.ofArray(new long[2]);
        struct.get(0, Buf.bytes(copy), 0);

        assertThat(struct.local().segment().address() % 4096).isZero();
        assertThat(copy.get(JAVA_LONG, 0)).isEqualTo(5L * pes);
        assertThat(copy.get(JAVA_INT, 8)).isEqualTo(pes);
        assertThat(copy.get(JAVA_FLOAT, 12)).isEqualTo(1.5f);
        assertThatIllegalArgumentException().isThrownBy(() -> struct.slice(4, 8).asLongs());
        assertThatIllegalArgumentException()
                .isThrownBy(() -> struct.slice(0, 12).asDoubles());
    }

    @Test
    void anExhaustedHeapNamesTheSettingAndStaysUsable() {
        for (long count : new long[] {80L << 20, 1L << 40, Long.MAX_VALUE}) {
            assertThatIllegalStateException()
                    .isThrownBy(() -> shmem.longs(count))
                    .withMessageContainingAll("panampi.shmem.heapSize", "PE " + me);
        }
        assertThatIllegalArgumentException().isThrownBy(() -> shmem.ints(-1));
        assertThat(own(shmem.longs(1)).get(0, next)).isZero();
    }

    @Test
    void pesThatDisagreeAboutMemoryAllThrow() {
        if (pes == 1) {
            return;
        }
        assertThatIllegalArgumentException()
                .isThrownBy(() -> shmem.longs(me == 1 ? -3 : 8))
                .withMessageContaining("from -3 to 8");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> (me == 0 ? shmem.longs(1) : shmem.doubles(1)).close())
                .withMessageContaining("type");

        SymLongs first = shmem.longs(1);
        SymLongs second = shmem.longs(1);
        assertThatIllegalArgumentException().isThrownBy(me == 0 ? first::close : second::close);
        assertThatIllegalStateException()
                .isThrownBy(me == 0 ? second::close : () -> shmem.longs(1))
                .withMessageContainingAll("allocating", "freeing");
        assertThatIllegalStateException().isThrownBy(me == 0 ? () -> shmem.longs(1) : first::close);
        assertThat(own(shmem.longs(1)).fetchAdd(0, 1, next)).isZero();
    }

    @Test
    void aPeThatSurvivesAnExceptionFreesItsArrayAtItsNextCall() {
        SymLongs array = shmem.longs(1);
        boolean caught = false;
        try (array) {
            array.put(me == 0 ? 1 : 0, 1, next);
        } catch (IndexOutOfBoundsException expected) {
            caught = true;
        }
        shmem.barrierAll();

        assertThat(caught).isEqualTo(me == 0);
        assertThatIllegalStateException().isThrownBy(array::local);
    }
}
