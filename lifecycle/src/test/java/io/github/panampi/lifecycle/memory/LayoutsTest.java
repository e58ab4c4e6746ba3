package io.github.panampi.lifecycle.memory;

import static java.lang.foreign.MemoryLayout.PathElement.groupElement;
import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.github.panampi.memory.Type;
import java.lang.foreign.MemoryLayout;
import java.nio.ByteOrder;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LayoutsTest {
    record Point(int x, short tag) {}

    record Particle(byte kind, double mass, Point place, boolean alive) {}

    record Named(int id, String name) {}

    record Chain(int value, Chain rest) {}

    /** Returns each run of values as its offset, a plus and its length. */
    private static List<String> runs(Type<?> type) {
        Runs runs = Runs.of(Shape.of(type));
        return IntStream.range(0, runs.count())
                .mapToObj(i -> runs.offset(i) + "+" + runs.length(i))
                .toList();
    }

    @Test
    void aRecordIsLaidOutAsItsCStruct() {
        MemoryLayout layout = Type.of(Particle.class).layout();

        assertThat(layout.byteSize()).isEqualTo(32);
        assertThat(layout.byteOffset(groupElement("mass"))).isEqualTo(8);
        assertThat(layout.byteOffset(groupElement("place"), groupElement("tag")))
                .isEqualTo(20);
        assertThat(layout.byteOffset(groupElement("alive"))).isEqualTo(24);
        assertThat(runs(Type.of(Particle.class))).containsExactly("0+1", "8+14", "24+1");
    }

    @Test
    void aLayoutGetsCsTrailingPaddingWhichHoldsNoValues() {
        Type<?> type = Type.of(MemoryLayout.structLayout(
                ADDRESS, MemoryLayout.paddingLayout(4), MemoryLayout.sequenceLayout(2, JAVA_INT)));

        assertThat(type.layout().byteSize()).isEqualTo(24);
        assertThat(runs(type)).containsExactly("0+8", "12+8");
    }

    @Test
    void aUnionCountsAsBytes() {
        Shape union = Layouts.values(MemoryLayout.unionLayout(JAVA_INT, JAVA_LONG));

        assertThat(union.element()).isEqualTo(Type.BYTE);
        assertThat(union.dataSize()).isEqualTo(8);
    }

    @Test
    void whatIsNoStructIsRefusedByName() {
        refused("name", () -> Type.of(Named.class));
        refused("contains itself", () -> Type.of(Chain.class));
        refused("byte order", () -> Type.of(JAVA_INT.withOrder(ByteOrder.BIG_ENDIAN)));
        refused("no value", () -> Type.of(MemoryLayout.structLayout()));
    }

    private static void refused(String reason, Runnable making) {
        assertThatIllegalArgumentException().isThrownBy(making::run).withMessageContaining(reason);
    }
}
