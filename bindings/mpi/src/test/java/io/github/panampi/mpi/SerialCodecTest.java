package io.github.panampi.mpi;

import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.File;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.math.BigDecimal;
import java.math.MathContext;
import java.net.InetAddress;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.sql.Timestamp;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.ZoneId;
import java.time.chrono.JapaneseDate;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.Currency;
import java.util.Date;
import java.util.EnumSet;
import java.util.GregorianCalendar;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.naming.NamingException;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.xml.sax.SAXParseException;

class SerialCodecTest {
    sealed interface Shape extends Serializable {}

    record Circle(double radius) implements Shape {}

    record Link(Object next) implements Serializable {}

    record Corner(int x, int y) implements Serializable {}

    record Edge(Corner from, Corner to) implements Serializable {}

    record Label(String text) implements Serializable {}

    static final class Labels extends ArrayList<Label> {
        private static final long serialVersionUID = 1;
        static Alarm notSent;
        transient Alarm notSentEither;
    }

    record Drawing(Map<String, ? extends List<Edge>> edges, Shape frame, Labels labels) implements Serializable {}

    static final class Alarm implements Serializable, InvocationHandler {
        private static final long serialVersionUID = 1;

        private void readObject(ObjectInputStream in) {
            throw new AssertionError("Code of a class that is not allowed has run");
        }

        @Override
        public Object invoke(Object proxy, Method method, Object[] arguments) {
            return null;
        }
    }

    private static <T> T copy(Codec<T> codec, T value) throws IOException {
        return codec.decode(codec.encode(value));
    }

    @Test
    void plainDataNeedsNoAllowing() throws IOException {
        List<Object> data = List.of(
                1,
                2L,
                'c',
                1.5f,
                true,
                "text",
                BigDecimal.TEN,
                new UUID(1, 2),
                Instant.EPOCH,
                EnumSet.of(DayOfWeek.MONDAY),
                new TreeMap<>(Map.of("a", Set.of(1))),
                new HashMap<>(Map.of(1, new ArrayList<>(List.of(2)))),
                new HashSet<>(),
                Arrays.asList(1, null),
                Collections.unmodifiableList(new ArrayList<>(List.of(1))),
                Stream.of(1).toList());
        assertEquals(data, copy(Codec.<List<Object>>serialized(List.class), data));
        double[][] matrix = {{1, 2}, {}};
        assertArrayEquals(matrix, copy(Codec.serialized(double[][].class), matrix));
        assertEquals(new Circle(2), copy(Codec.<Shape>serialized(Shape.class), new Circle(2)));
    }

    @Test
    void theRestOfTheJdksPlainDataNeedsNoAllowing() throws IOException {
        Codec<Object> codec = Codec.serialized(Object.class);
        Stream<Comparator<String>> orders = Stream.of(
                Comparator.reverseOrder(),
                String.CASE_INSENSITIVE_ORDER.reversed(),
                Comparator.nullsFirst(Comparator.<String>naturalOrder().thenComparing(Comparator.reverseOrder())));
        List<Object> values = new ArrayList<>(orders.map(order -> {
                    TreeMap<String, Integer> map = new TreeMap<>(order);
                    map.putAll(Map.of("a", 1, "B", 2));
                    return map;
                })
                .toList());
        values.addAll(List.of(
                new ConcurrentHashMap<>(Map.of("a", 1)),
                ConcurrentHashMap.newKeySet(),
                new ConcurrentSkipListSet<>(Set.of(1, 2)),
                new CopyOnWriteArrayList<>(List.of(1)),
                new ArrayBlockingQueue<>(4, true, List.of(1)),
                new LinkedBlockingDeque<>(List.of(1)),
                Collections.nCopies(100_000, "x"),
                new AbstractMap.SimpleEntry<>("a", 1),
                new AtomicLong(3),
                new LongAdder(),
                new StringBuilder("text").reverse(),
                new File("input.txt"),
                URI.create("urn:example:mesh"),
                InetAddress.getLoopbackAddress(),
                Date.from(Instant.EPOCH),
                Timestamp.from(Instant.EPOCH),
                GregorianCalendar.from(Instant.EPOCH.atZone(ZoneId.of("Asia/Tokyo")))
                        .getTimeZone(),
                JapaneseDate.of(2020, 1, 1),
                Locale.GERMANY,
                Currency.getInstance("EUR"),
                MathContext.DECIMAL64,
                Pattern.compile("a+"),
                new NamingException("no such name"),
                new SAXParseException("bad tag", null, new IOException("cut"))));
        for (Object value : values) {
            Object copy = copy(codec, value);
            assertEquals(value.getClass(), copy.getClass());
            assertEquals(value.toString(), copy.toString());
        }
        assertEquals(new Random(1).nextLong(), ((Random) copy(codec, new Random(1))).nextLong());
        assertSays(
                IOException.class,
                "java.net.URL is not",
                () -> codec.encode(URI.create("file:/a").toURL()));
    }

    @Test
    void whatTheFieldsDeclareNeedsNoAllowing() throws IOException {
        Corner corner = new Corner(1, 2);
        Drawing drawing = new Drawing(Map.of("a", List.of(new Edge(corner, corner))), new Circle(1), new Labels());
        drawing.labels().add(new Label("top"));
        assertEquals(drawing, copy(Codec.serialized(Drawing.class), drawing));
        SerialCodec<Link> links = Codec.serialized(Link.class);
        assertEquals(new Link(drawing), copy(links.allow(Drawing.class), new Link(drawing)));
        assertEquals(new Link(drawing), copy(links.allowIf(Drawing.class::equals), new Link(drawing)));
        assertRefused("Alarm is not on the allow-list", Codec.serialized(Labels.class), new Alarm());
    }

    /** Asserts that a codec refuses to encode a value, and to decode it when a more trusting one has. */
    private static <T> void assertRefused(String text, SerialCodec<T> codec, Object value) throws IOException {
        @SuppressWarnings("unchecked") // The classes are checked before the type.
        T typed = (T) value;
        assertSays(IOException.class, text, () -> codec.encode(typed));
        byte[] bytes = codec.allowIf(_ -> true).maxDepth(1000).encode(typed);
        assertSays(IOException.class, text, () -> codec.decode(bytes));
    }

    @Test
    void aClassThatIsNotAllowedIsRefusedAtBothEndsBeforeItsCodeRuns() throws IOException {
        SerialCodec<Link> links = Codec.serialized(Link.class);
        assertRefused("Alarm is not on the allow-list", links, new Link(new Alarm()));
        assertRefused("Alarm[] is not on the allow-list", links, new Link(new Alarm[0]));
        assertRefused("allow-list", Codec.serialized(Object.class), new Alarm());
        assertRefused("allow-list", links, new Link(Collections.nCopies(2, new Alarm())));
        assertRefused("SerialCodecTest is not", links, new Link((Runnable & Serializable) () -> {}));
        Object proxy = Proxy.newProxyInstance(getClass().getClassLoader(), new Class<?>[] {List.class}, new Alarm());
        assertRefused("Proxy", links, new Link(proxy));
        Link circle = new Link(new Circle(1));
        assertEquals(circle, copy(links.allow(Circle.class), circle));
        assertEquals(circle, copy(links.allowIf(Class::isRecord), circle));
        assertSays(IOException.class, "Circle", () -> copy(links, circle));
    }

    @Test
    void nestingIsLimited() throws IOException {
        Link deepest =
                Stream.iterate(new Link(null), Link::new).skip(298).findFirst().orElseThrow();
        SerialCodec<Link> links = Codec.serialized(Link.class);
        assertEquals(deepest, copy(links, deepest));
        Link deeper = new Link(new Link(deepest));
        assertRefused("more than 300 deep", links, deeper);
        assertEquals(deeper, copy(links.maxDepth(310), deeper));
        Link endless =
                Stream.iterate(deeper, Link::new).skip(1_000_000).findFirst().orElseThrow();
        assertSays(IOException.class, "too deeply", () -> links.encode(endless));
    }

    @Test
    void aDamagedOrForeignMessageIsRefused() throws IOException {
        Codec<long[]> longs = Codec.serialized(long[].class);
        byte[] bytes = longs.encode(new long[0]);
        ByteBuffer.wrap(bytes).putInt(bytes.length - Integer.BYTES, 2_000_000_000);
        assertSays(IOException.class, "cannot hold an array of 2000000000", () -> longs.decode(bytes));
        assertSays(
                IOException.class,
                "holds a java.lang.String and not a long[]",
                () -> longs.decode(Codec.<String>serialized(String.class).encode("text")));
        assertThrows(IOException.class, () -> longs.decode(new byte[0]));
        assertSays(
                IOException.class,
                "not UTF-8 at byte 3",
                () -> Codec.utf8().decode("café!".getBytes(StandardCharsets.ISO_8859_1)));
    }

    private static void assertSays(Class<? extends Throwable> type, String text, ThrowingCallable action) {
        assertThatThrownBy(action).isInstanceOf(type).hasMessageContaining(text);
    }
}
