package io.github.panampi.tests.data;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.Datatype;
import io.github.panampi.mpi.Status;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

abstract class RecordCases extends Cases {
    record Positive(int value) {
        Positive {
            if (value <= 0) {
                throw new ArithmeticException("not positive");
            }
        }
    }

    @Test
    void aRecordsDatatypeHasTheBoundsOfItsCStruct() {
        Datatype datatype = Datatype.of(Type.of(Particle.class));
        assertEquals(16, datatype.size());
        assertEquals(32, datatype.extent());
        assertEquals(25, datatype.trueExtent());
    }

    @Test
    void aShortMessageOfRecordsIsCountedAndFillsOnlyItsElements() {
        Particle[] into = {null, null, particle(99), null};
        Status status = pass(Buf.of(new Particle[] {particle(me), particle(me + 10)}), Buf.of(into));
        assertArrayEquals(new Particle[] {particle(previous), particle(previous + 10), particle(99), null}, into);
        assertEquals(2, status.count(Type.of(Particle.class)));
    }

    @Test
    void recordsArriveInNativeMemoryAsStructs() {
        Buf<Particle[]> into = scope.allocate(Type.of(Particle.class), 2);
        pass(Buf.of(new Particle[] {particle(1), particle(me)}), into);
        assertEquals(previous + 0.5, into.segment().get(JAVA_DOUBLE, 40));
        assertArrayEquals(new Particle[] {particle(1), particle(previous)}, into.toArray());
    }

    @Test
    void recordsAreGatheredInPlaceIntoEmptySlots() {
        Particle[] all = new Particle[ranks];
        all[me] = particle(me);
        world.allGatherInPlace(Buf.of(all));
        assertArrayEquals(IntStream.range(0, ranks).mapToObj(Cases::particle).toArray(), all);
    }

    @Test
    void aLayoutGetsCsTrailingPaddingAndItsPaddingIsLeftAlone() {
        Type<MemorySegment> type = Type.of(MemoryLayout.structLayout(
                JAVA_LONG, MemoryLayout.paddingLayout(4), MemoryLayout.sequenceLayout(2, JAVA_INT)));
        assertEquals(24, type.layout().byteSize());
        int[] into = new int[12];
        Arrays.fill(into, -1);
        pass(Buf.of(inScope(counting(me, 12)).segment(), type), Buf.of(MemorySegment.ofArray(into), type));
        int p = previous;
        assertArrayEquals(new int[] {p, p + 1, -1, p + 3, p + 4, -1, p + 6, p + 7, -1, p + 9, p + 10, -1}, into);
    }

    @Test
    void everyOtherRecordCanBePicked() {
        try (Datatype even = Datatype.of(Type.of(Particle.class)).vector(2, 1, 2)) {
            Particle[] into = new Particle[4];
            pass(even.over(Buf.of(new Particle[] {particle(me), null, particle(7)}), 1), even.over(Buf.of(into), 1, 1));
            assertArrayEquals(new Particle[] {null, particle(previous), null, particle(7)}, into);
        }
    }

    @Test
    void aNullIsNotSent() {
        fails(
                IllegalArgumentException.class,
                "index 1",
                () -> world.send(Buf.of(new Point[] {new Point(1, (short) 2), null}), me, 0));
        Particle[] hollow = {new Particle((byte) 0, 0, null, true)};
        fails(IllegalArgumentException.class, "holds a null", () -> world.send(Buf.of(hollow), me, 0));
    }

    @Test
    void aCollectiveOperationOverwritesARecordThatHoldsANull() {
        Particle whole = new Particle((byte) 1, 2, new Point(3, (short) 4), true);
        Particle[] all = new Particle[world.size()];
        Arrays.fill(all, new Particle((byte) 0, 0, null, false));
        fails(IllegalArgumentException.class, "holds a null", () -> world.allToAllInPlace(Buf.of(all)));

        world.allGather(Buf.of(new Particle[] {whole}), Buf.of(all));

        assertEquals(Collections.nCopies(all.length, whole), List.of(all));
    }

    @Test
    void aRecordsOwnChecksRunOnWhatArrives() {
        fails(ArithmeticException.class, "not positive", () -> pass(Buf.of(new int[] {-1}), Buf.of(new Positive[1])));
    }
}
