package io.github.panampi.tests.p2p;

import static io.github.panampi.tests.p2p.OnARing.assertSays;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.panampi.mpi.Codec;
import io.github.panampi.mpi.SerialCodec;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.DayOfWeek;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CodecTest {
    sealed interface Shape extends Serializable {}

    record Circle(double radius) implements Shape {}

    record Link(Object next) implements Serializable {}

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
    void aClassThatIsNotAllowedIsRefusedBeforeItsCodeRuns() throws IOException {
        SerialCodec<Link> links = Codec.serialized(Link.class);
        assertSays(IOException.class, "Alarm is not on the allow-list", () -> copy(links, new Link(new Alarm())));
        assertSays(IOException.class, "Alarm[] is not on the allow-list", () -> copy(links, new Link(new Alarm[0])));
        assertSays(IOException.class, "allow-list", () -> copy(Codec.<Object>serialized(Object.class), new Alarm()));
        Object proxy = Proxy.newProxyInstance(getClass().getClassLoader(), new Class<?>[] {List.class}, new Alarm());
        assertSays(IOException.class, "Proxy", () -> copy(links, new Link(proxy)));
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
        assertSays(IOException.class, "more than 300 deep", () -> copy(links, deeper));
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
}
