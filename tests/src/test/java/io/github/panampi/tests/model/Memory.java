package io.github.panampi.tests.model;

import io.github.panampi.memory.Buf;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** A buffer amid other data, and an image of what all that memory must hold. */
final class Memory {
    /** What a buffer may be, besides plain elements. */
    enum Views {
        /** Any datatype, over the elements or over raw bytes. */
        ANY,
        /** A datatype that leaves the type of the elements known. */
        OF_ELEMENTS,
        NONE
    }

    final Buf<?> buf;
    /** The elements in one of the buffer's items. */
    final int itemLength;

    private final Element element;
    private final Storage storage;
    private final byte[] image;
    /** Where each of the buffer's elements lies in the image. */
    private final long[] places;

    private final String label;

    private Memory(
            Element element, Storage storage, byte[] image, Buf<?> buf, int itemLength, long[] places, String label) {
        this.element = element;
        this.storage = storage;
        this.image = image;
        this.buf = buf;
        this.itemLength = itemLength;
        this.places = places;
        this.label = label;
    }

    /** Draws a buffer of {@code count} elements, which can be cut at each multiple of {@code grain}. */
    static Memory draw(Trial trial, Element element, int count, int grain, Views views) {
        SplittableRandom random = trial.own;
        Storage.Kind kind = random.nextInt(3) == 0
                ? Trial.pick(random, Storage.Kind.values())
                : random.nextBoolean() ? Storage.Kind.ARRAY : Storage.Kind.SCOPE;
        boolean plain = views == Views.NONE || random.nextInt(5) < 2;
        boolean raw = !plain && views == Views.ANY && random.nextInt(4) == 0;
        int itemLength = plain ? 1 : Layouts.divisor(random, grain);
        int items = count / itemLength;
        Layout layout = plain
                ? null
                : new Layouts(random, element, trial.datatypes, false, raw && random.nextBoolean())
                        .draw(itemLength, items);
        long[] places =
                plain ? LongStream.range(0, count).map(i -> i * element.extent).toArray() : layout.places(items);
        int origin = random.nextInt(3)
                - (int) (Math.min(0, Arrays.stream(places).min().orElse(0)) / element.extent);
        int length = origin
                + (int) (Math.max(0, Arrays.stream(places).max().orElse(0)) / element.extent)
                + 1
                + random.nextInt(3);
        Arrays.setAll(places, i -> places[i] + (long) origin * element.extent);
        int unit = raw ? element.extent : 1;
        Storage storage = Storage.allocate(kind, raw ? Element.BYTE : element, length * unit, trial.scope);
        Buf<?> buf = plain
                ? storage.buf().slice(origin, count)
                : layout.type().over(storage.buf(), (long) origin * unit, items);
        Memory memory = new Memory(
                element, storage, noise(random, element, length), buf, itemLength, places, buf + " in " + kind);
        storage.write().accept(memory.image);
        return memory;
    }

    /** Covers all of some storage, and fills it. */
    static Memory of(Storage storage, Element element, int count, SplittableRandom random) {
        long[] places = LongStream.range(0, count).map(i -> i * element.extent).toArray();
        Memory memory =
                new Memory(element, storage, noise(random, element, count), storage.buf(), 1, places, "the window");
        storage.write().accept(memory.image);
        return memory;
    }

    /** Returns the packed elements of an array that panampi has made. */
    static byte[] packed(Element element, Object array) {
        Storage storage = Storage.ofArray(element, array);
        int count = (int) storage.buf().count();
        byte[] image = new byte[count * element.extent];
        storage.read().accept(image);
        byte[] packed = new byte[count * element.size];
        for (int i = 0; i < count; i++) {
            element.pick(image, i * element.extent, packed, i);
        }
        return packed;
    }

    private static byte[] noise(SplittableRandom random, Element element, int count) {
        byte[] image = new byte[count * element.extent];
        random.nextBytes(image);
        for (int at = 0;
                element.fields.getFirst().value() == Element.BOOLEAN && at < image.length;
                at += element.extent) {
            image[at] &= 1;
        }
        return image;
    }

    /** Returns the same memory as a buffer of only some of its elements, which the model alone uses. */
    Memory at(long[] offsets) {
        return new Memory(element, storage, image, buf, 1, offsets, label);
    }

    /** Notes that the elements from an index on must hold some packed values. */
    void expect(int from, byte[] packed) {
        for (int i = 0; i < packed.length / element.size; i++) {
            element.place(packed, i, image, (int) places[from + i]);
        }
    }

    /** Gives the elements from an index on some packed values. */
    void set(int from, byte[] packed) {
        expect(from, packed);
        storage.write().accept(image);
    }

    /** Accepts whatever the elements from an index on hold now. */
    void ignoreFrom(int from) {
        byte[] actual = actual();
        byte[] packed = new byte[(places.length - from) * element.size];
        for (int i = from; i < places.length; i++) {
            element.pick(actual, (int) places[i], packed, i - from);
        }
        expect(from, packed);
    }

    private byte[] actual() {
        // Records have no padding of their own to report.
        byte[] actual = image.clone();
        storage.read().accept(actual);
        return actual;
    }

    /** Throws unless every byte is as it must be, those outside the buffer too. */
    void check() {
        byte[] actual = actual();
        int at = Arrays.mismatch(image, actual);
        if (at >= 0) {
            int index = IntStream.range(0, places.length)
                    .filter(i -> places[i] <= at && at < places[i] + element.extent)
                    .findFirst()
                    .orElse(-1);
            int end = Math.min(image.length, at + 2 * Long.BYTES);
            throw new AssertionError((index < 0 ? "Memory outside" : "Element " + index + " of") + " " + label
                    + " holds " + HexFormat.of().formatHex(actual, at, end) + " from byte " + at + " on, not "
                    + HexFormat.of().formatHex(image, at, end));
        }
    }

    @Override
    public String toString() {
        return label;
    }
}
