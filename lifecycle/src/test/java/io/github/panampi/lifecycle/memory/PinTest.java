package io.github.panampi.lifecycle.memory;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Type;
import java.lang.foreign.MemorySegment;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;

/** This JVM has the collector G1. */
class PinTest {
    private static final int LENGTH = 1024;

    private static Pin pin(long[] array) {
        return Pin.take(array, (long) array.length * Long.BYTES);
    }

    private static <T> T on(Thread.Builder builder, Callable<T> work) throws Exception {
        FutureTask<T> task = new FutureTask<>(work);
        builder.start(task).join();
        return task.get();
    }

    private static void assertStays(long[] array, Pin pin) {
        System.gc();
        long value = array[7] + 1;
        Mem.putLong(pin.address() + 7 * Long.BYTES, value);
        assertThat(array[7]).isEqualTo(value);
    }

    /** A full collection moves a young array to the other end of the heap, unless it is still pinned. */
    private static void assertMovesFrom(long address, long[] array) {
        System.gc();
        Pin again = pin(array);
        assertThat(again.address()).isNotEqualTo(address);
        again.release();
    }

    @Test
    void anArrayStaysWhileTheCollectorRunsUntilItsLastUserLetsGo() {
        long[] array = new long[LENGTH];
        Pin first = pin(array);
        Pin second = pin(array);
        assertStays(array, first);
        first.release();
        assertStays(array, second);
        second.release();
        assertMovesFrom(second.address(), array);
    }

    @Test
    void aPinOutlastsItsThreadAndAnyOtherCanReleaseIt() throws Exception {
        for (Thread.Builder threads : List.of(Thread.ofPlatform(), Thread.ofVirtual())) {
            long[] array = new long[LENGTH];
            Pin pin = on(threads, () -> pin(array));
            assertStays(array, pin);
            long address = on(threads, () -> {
                pin.release();
                return pin.address();
            });
            assertMovesFrom(address, array);
        }
    }

    @Test
    void aPinHoldsWhileThousandsOfOtherArraysComeAndGo() {
        long[] array = new long[LENGTH];
        Pin pin = pin(array);
        for (int i = 0; i < 5000; i++) {
            pin(new long[LENGTH]).release();
        }
        assertStays(array, pin);
        pin.release();
    }

    @Test
    void anArrayLivesAsLongAsItIsPinnedAndNoLonger() {
        List<long[]> strong = new ArrayList<>(List.of(new long[LENGTH]));
        WeakReference<long[]> array = new WeakReference<>(strong.getFirst());
        Pin pin = pin(strong.removeFirst());
        System.gc();
        assertThat(array.get()).isNotNull();
        pin.release();
        System.gc();
        assertThat(array.get()).isNull();
    }

    @Test
    void shortArraysPinAtMostAQuarterOfTheHeapsRegionsAndAreThenCopied() {
        long regions = Runtime.getRuntime().maxMemory() / Collector.CURRENT.regionBytes();
        List<Pin> pins = new ArrayList<>();
        for (Pin pin; pins.size() < regions && (pin = pin(new long[LENGTH])) != null; ) {
            pins.add(pin);
        }
        try {
            assertThat((long) pins.size()).isEqualTo(regions / 4);
            assertThat(copies(false, Buf.of(new long[LENGTH]))).isTrue();
            assertThat(copies(false, Buf.of(new byte[(int) Collector.CURRENT.regionBytes()])))
                    .isFalse();
        } finally {
            pins.forEach(Pin::release);
        }
        assertThat(copies(false, Buf.of(new long[LENGTH]))).isFalse();
    }

    @Test
    void anOperationThatOutlivesItsCallCopiesUnlessAskedNotTo() {
        Buf<long[]> array = Buf.of(new long[2 * LENGTH]);
        assertThat(copies(true, array)).isTrue();
        assertThat(copies(true, array.zeroCopy())).isFalse();
        assertThat(copies(true, array.zeroCopy().slice(3, LENGTH))).isFalse();
    }

    @Test
    void shortAndMisalignedValuesAreCopied() {
        MemorySegment bytes = MemorySegment.ofArray(new byte[16 * LENGTH]);
        assertThat(copies(false, Buf.of(new long[8]))).isTrue();
        assertThat(copies(false, Buf.of(bytes.asSlice(1, 8 * LENGTH), Type.LONG)))
                .isTrue();
        assertThat(copies(false, Buf.of(bytes.asSlice(1, 8 * LENGTH), Type.BYTE)))
                .isFalse();
    }

    private static boolean copies(boolean outlivesCall, Buf<?> buf) {
        Frame frame = new Frame(outlivesCall);
        try {
            frame.inOut(Region.of(buf));
            return frame.hasCopies();
        } finally {
            frame.free();
        }
    }
}
