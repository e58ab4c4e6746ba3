package io.github.panampi.mpi.internal.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.sun.management.ThreadMXBean;
import io.github.panampi.mpi.Codec;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Date;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.Test;

@SuppressWarnings({"ArrayRecordComponent", "NullAway", "UnusedVariable"}) // Arrays and nulls are what is tested.
class DerivedCodecTest {
    private static final int HEADER = 8;

    enum Suit {
        CLUBS,
        HEARTS {
            @Override
            public String toString() {
                return "a constant with a body";
            }
        }
    }

    sealed interface Tree {
        enum Empty implements Tree {
            ONLY
        }

        sealed interface Leaf extends Tree {}

        record Word(String text) implements Leaf {}

        record Nothing() implements Leaf {}

        record Fork(Tree left, List<? extends Tree> others) implements Tree {}
    }

    sealed interface Result<T> {
        record Ok<V>(V value) implements Result<V> {}

        record Failed<V>(String reason) implements Result<V> {}
    }

    record Pair<A, B>(A first, B[] rest) {}

    private record Numbers(boolean z, byte b, char c, short s, int i, long j, float f, double d) {}

    record Boxes(Boolean z, Byte b, Character c, Short s, Integer i, Long j, Float f, Double d) {}

    record Columns(boolean[] z, byte[] b, char[] c, short[] s, int[] i, long[] j, float[] f, double[][] d) {}

    record Everything(
            Numbers numbers,
            Boxes boxes,
            Columns columns,
            Suit suit,
            Tree tree,
            Set<String> words,
            HashMap<Suit, List<Long>> map,
            List<Integer>[] lists,
            Pair<String, Result<Suit>> pair) {}

    private static final Codec<Everything> EVERYTHING = Codec.of(Everything.class);

    /** Draws values of which any part may be null, empty or extreme. */
    private record Dice(SplittableRandom random) {
        <T> T maybe(Supplier<T> value) {
            return random.nextInt(6) == 0 ? null : value.get();
        }

        <T> List<T> some(Supplier<T> value) {
            return Stream.generate(() -> maybe(value)).limit(random.nextInt(4)).toList();
        }

        long bits() {
            return switch (random.nextInt(4)) {
                case 0 -> -1L << random.nextInt(64);
                case 1 -> ~(-1L << random.nextInt(64));
                default -> random.nextLong() >> random.nextInt(64);
            };
        }

        String text() {
            int most = random.nextBoolean() ? 0x100 : 0x10000;
            return random.ints(random.nextInt(6), 0, most)
                    .collect(StringBuilder::new, (text, c) -> text.append((char) c), StringBuilder::append)
                    .toString();
        }

        Suit suit() {
            return random.nextBoolean() ? Suit.CLUBS : Suit.HEARTS;
        }

        Tree tree(int depth) {
            return switch (random.nextInt(depth > 3 ? 3 : 6)) {
                case 0 -> Tree.Empty.ONLY;
                case 1 -> new Tree.Nothing();
                case 2 -> new Tree.Word(maybe(this::text));
                default -> new Tree.Fork(maybe(() -> tree(depth + 1)), maybe(() -> some(() -> tree(depth + 1))));
            };
        }

        Numbers numbers() {
            return new Numbers(
                    random.nextBoolean(),
                    (byte) bits(),
                    (char) bits(),
                    (short) bits(),
                    (int) bits(),
                    bits(),
                    Float.intBitsToFloat((int) bits()),
                    Double.longBitsToDouble(bits()));
        }

        @SuppressWarnings({"unchecked", "rawtypes"})
        Everything everything() {
            Numbers n = numbers();
            HashMap<Suit, List<Long>> map = new LinkedHashMap<>();
            some(this::suit).forEach(suit -> map.put(suit, maybe(() -> some(this::bits))));
            Supplier<Result<Suit>> result =
                    () -> random.nextBoolean() ? new Result.Ok<>(maybe(this::suit)) : new Result.Failed<>(text());
            return new Everything(
                    maybe(this::numbers),
                    new Boxes(
                            maybe(n::z),
                            maybe(n::b),
                            maybe(n::c),
                            maybe(n::s),
                            maybe(n::i),
                            maybe(n::j),
                            maybe(n::f),
                            maybe(n::d)),
                    new Columns(
                            maybe(() -> new boolean[] {n.z, true}),
                            maybe(() -> new byte[] {n.b, 1}),
                            maybe(() -> text().toCharArray()),
                            maybe(() -> new short[] {n.s, 1}),
                            maybe(() -> random.ints(random.nextInt(3)).toArray()),
                            maybe(() -> random.longs(random.nextInt(3)).toArray()),
                            maybe(() -> new float[] {-0f, (float) n.j}),
                            maybe(() -> some(() -> random.doubles(2).toArray()).toArray(double[][]::new))),
                    maybe(this::suit),
                    maybe(() -> tree(0)),
                    maybe(() -> new LinkedHashSet<>(some(this::text))),
                    maybe(() -> map),
                    maybe(() -> some(() -> some(() -> (int) bits())).toArray(List[]::new)),
                    maybe(() -> new Pair<String, Result<Suit>>(
                            maybe(this::text), some(result).toArray(Result[]::new))));
        }
    }

    /** Spells a value out with its arrays, which a record compares by identity, and with the order of its sets and maps. */
    private static String spelled(Everything e) {
        Columns c = e.columns;
        return Arrays.deepToString(new Object[] {
            e.numbers,
            e.boxes,
            c.z,
            c.b,
            c.c,
            c.s,
            c.i,
            c.j,
            c.f,
            c.d,
            e.suit,
            e.tree,
            e.words,
            e.map,
            e.lists,
            e.pair == null ? null : new Object[] {e.pair.first, e.pair.rest}
        });
    }

    private static <T> T copy(Class<T> type, T value) throws IOException {
        return Codec.of(type).decode(Codec.of(type).encode(value));
    }

    @Test
    void everySupportedComponentComesBackAsItWas() throws IOException {
        for (int seed = 0; seed < 2000; seed++) {
            Everything value = new Dice(new SplittableRandom(seed)).everything();
            assertThat(spelled(copy(Everything.class, value)))
                    .as("seed %d", seed)
                    .isEqualTo(spelled(value));
        }
    }

    @Test
    void theClassNeedNotBeARecord() throws IOException {
        assertThat(copy(Tree.class, new Tree.Word("half \uD83D"))).isEqualTo(new Tree.Word("half \uD83D"));
        assertThat(copy(Suit[].class, Suit.values())).isEqualTo(Suit.values());
        assertThat(copy(Long.class, Long.MIN_VALUE)).isEqualTo(Long.MIN_VALUE);
        assertThat(copy(double[].class, new double[100_000])).hasSize(100_000);
    }

    @Test
    void aSmallRowTakesLittleMoreThanItsValues() throws IOException {
        record Row(long key, String name, double amount) {}
        assertThat(Codec.of(Row.class).encode(new Row(-5, "abc", 1))).hasSize(HEADER + 1 + 1 + 4 + 8);
    }

    sealed interface Mixed {
        final class Plain implements Mixed {}
    }

    record Growing<T>(Growing<Pair<T, T>> next) {}

    private static void assertRefused(Class<?> type, String... words) {
        assertThatIllegalArgumentException().isThrownBy(() -> Codec.of(type)).withMessageContainingAll(words);
    }

    @Test
    void anUnsupportedComponentIsRefusedByName() {
        record Dated(int id, Map<String, List<Date>> history) {}
        record Outer(Dated[] inner) {}
        record Sorted(TreeMap<String, String> index) {}
        record Loose(List<?> things) {}
        record Holder(Mixed mixed) {}
        record Endless(Growing<String> start) {}
        assertRefused(Outer.class, "component history of", "Dated", "java.util.Date");
        assertRefused(Sorted.class, "index", "TreeMap");
        assertRefused(Loose.class, "things", "unknown type");
        assertRefused(Pair.class, "first", "type variable");
        assertRefused(Holder.class, "mixed", "Plain");
        assertRefused(Endless.class, "next", "without end");
        assertRefused(Date.class, "java.util.Date");
    }

    private static byte[] firstVersion() throws IOException {
        enum Color {
            RED,
            GREEN
        }
        record Row(int x, int y, Color color) {}
        return Codec.of(Row.class).encode(new Row(1, 2, Color.RED));
    }

    private static void assertAnotherVersion(Class<?> type) {
        assertThatIOException()
                .isThrownBy(() -> Codec.of(type).decode(firstVersion()))
                .withMessageContainingAll("another version", "expects Row(");
    }

    @Test
    void anotherVersionOfARecordIsRefusedEvenIfItsBytesWouldFit() throws IOException {
        {
            enum Color {
                RED,
                GREEN
            }
            {
                record Row(int x, int y, Color color) {}
                assertThat(Codec.of(Row.class).decode(firstVersion())).isEqualTo(new Row(1, 2, Color.RED));
            }
            {
                record Row(int y, int x, Color color) {}
                assertAnotherVersion(Row.class);
            }
            record Row(int x, long y, Color color) {}
            assertAnotherVersion(Row.class);
        }
        enum Color {
            GREEN,
            RED
        }
        record Row(int x, int y, Color color) {}
        assertAnotherVersion(Row.class);
    }

    record Chain(List<Chain> next) {}

    private static Chain chain(int depth) {
        return Stream.iterate(new Chain(null), inner -> new Chain(List.of(inner)))
                .skip(depth - 1)
                .findFirst()
                .orElseThrow();
    }

    @Test
    void nestingHasALimitWhichAlsoEndsACycle() throws IOException {
        Codec<Chain> codec = Codec.of(Chain.class);
        byte[] deepest = codec.encode(chain(RecordFormat.DEEPEST));
        assertThat(codec.encode(codec.decode(deepest))).isEqualTo(deepest);
        assertThatIOException()
                .isThrownBy(() -> codec.encode(chain(RecordFormat.DEEPEST + 1)))
                .withMessageContaining("500 deep");
        Chain cycle = new Chain(new ArrayList<>());
        cycle.next.add(cycle);
        assertThatIOException().isThrownBy(() -> codec.encode(cycle)).withMessageContaining("holds itself");

        ByteBuffer endless = ByteBuffer.allocate(100_000).put(deepest, 0, HEADER);
        while (endless.hasRemaining()) {
            endless.put((byte) 1).put((byte) 2);
        }
        assertThatIOException()
                .isThrownBy(() -> codec.decode(resealed(endless.array())))
                .withMessageContaining("500 deep");
    }

    @Test
    void listsWithinListsCannotEachClaimTheWholeMessage() throws IOException {
        Codec<Chain> codec = Codec.of(Chain.class);
        ByteBuffer greedy = ByteBuffer.allocate(1 << 20).put(codec.encode(chain(1)), 0, HEADER);
        for (int depth = 0; depth < 400; depth++) {
            greedy.put(new byte[] {1, -1, -1, 0x3F});
        }
        byte[] message = resealed(greedy.array());
        long before = allocated();
        assertThatIOException().isThrownBy(() -> codec.decode(message)).withMessageContaining("out of range");
        assertThat(allocated() - before).isLessThan(32L * message.length);
    }

    @Test
    void aConstructorMayRefuseAValueAndNoElementOfASetIsDropped() throws IOException {
        record Positive(int value) {
            Positive {
                if (value <= 0) {
                    throw new IllegalArgumentException("not positive");
                }
            }
        }
        byte[] zero = Codec.of(Positive.class).encode(new Positive(1));
        zero[zero.length - 1] = 0;
        assertThatIOException()
                .isThrownBy(() -> Codec.of(Positive.class).decode(resealed(zero)))
                .withMessageContaining("not positive");

        record Twins(Set<Positive> set) {}
        Twins twins = new Twins(Collections.newSetFromMap(new IdentityHashMap<>()));
        twins.set.addAll(List.of(new Positive(1), new Positive(1)));
        assertThatIOException().isThrownBy(() -> copy(Twins.class, twins)).withMessageContaining("two equal");
    }

    private static byte[] damaged(byte[] message, SplittableRandom random) {
        byte[] bytes =
                Arrays.copyOf(message, random.nextInt(4) == 0 ? random.nextInt(2 * message.length) : message.length);
        for (int left = random.nextInt(4); left > 0 && bytes.length > 0; left--) {
            int at = random.nextInt(bytes.length);
            switch (random.nextInt(4)) {
                case 0 -> bytes[at] = (byte) (bytes[at] ^ 1 << random.nextInt(8));
                case 1 -> bytes[at] = (byte) random.nextInt(4);
                case 2 -> Arrays.fill(bytes, at, Math.min(bytes.length, at + random.nextInt(12)), (byte) -1);
                default -> System.arraycopy(bytes, at, bytes, at / 2, bytes.length - at);
            }
        }
        return bytes;
    }

    /** Mends the checksum, so that the damage reaches the decoder. */
    private static byte[] resealed(byte[] bytes) {
        if (bytes.length >= HEADER) {
            CRC32C sum = new CRC32C();
            sum.update(bytes, Integer.BYTES, bytes.length - Integer.BYTES);
            ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).putInt((int) sum.getValue());
        }
        return bytes;
    }

    private static long allocated() {
        return ((ThreadMXBean) ManagementFactory.getThreadMXBean()).getCurrentThreadAllocatedBytes();
    }

    @Test
    void anyDamageIsRefusedAndDamageBeneathAGoodChecksumDoesNoHarm() throws IOException {
        int accepted = 0;
        int refused = 0;
        for (int seed = 0; seed < 20_000; seed++) {
            SplittableRandom random = new SplittableRandom(seed);
            byte[] message = EVERYTHING.encode(new Dice(random).everything());
            byte[] bytes = damaged(message, random);
            if (!Arrays.equals(bytes, message)) {
                assertThatIOException().as("seed %d", seed).isThrownBy(() -> EVERYTHING.decode(bytes));
                long before = allocated();
                try {
                    assertThat(EVERYTHING.decode(resealed(bytes))).isNotNull();
                    accepted++;
                } catch (IOException e) {
                    // A cause would be an exception that the decoder's own checks have let happen.
                    assertThat(e).as("seed %d", seed).hasNoCause();
                    refused++;
                }
                // Linking and compiling allocate too, which is why the limit is not lower.
                assertThat(allocated() - before).as("seed %d", seed).isLessThan(8 << 20);
            }
        }
        assertThat(accepted).isGreaterThan(1000);
        assertThat(refused).isGreaterThan(1000);
    }
}
