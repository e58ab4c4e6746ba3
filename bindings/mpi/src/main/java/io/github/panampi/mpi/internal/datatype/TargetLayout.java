package io.github.panampi.mpi.internal.datatype;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.memory.Runs;
import io.github.panampi.lifecycle.memory.Shape;
import io.github.panampi.memory.Type;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Where the items of a datatype, or the values of padded elements, lie at the target of a window. That memory cannot be
 * packed, so the library gets it as a {@linkplain NativeDatatype#flat flat datatype}, or one contiguous block at a time.
 */
public final class TargetLayout {
    private static final Map<Type<?>, TargetLayout> OF_ELEMENTS = new ConcurrentHashMap<>();

    /** What the blocks are counted in. Bytes stand for values of several types. */
    public final Type<?> value;

    private final Shape shape;
    private final long extent;
    private final Runs runs;

    private @Nullable Flat flat;

    /** A native datatype of some items, whose origin lies {@code origin} bytes from that of the first. */
    public record Flat(NativeDatatype type, long items, long origin) {}

    /** Is shown contiguous blocks, in the order in which they travel. */
    public interface Blocks {
        void accept(long offset, long bytes);
    }

    TargetLayout(Shape shape, long extent) {
        this.shape = shape;
        this.extent = extent;
        this.runs = Runs.of(shape);
        this.value = Objects.requireNonNullElse(shape.primitives().element(), Type.BYTE);
    }

    public static TargetLayout of(Type<?> element) {
        TargetLayout known = OF_ELEMENTS.get(element);
        return known != null
                ? known
                : OF_ELEMENTS.computeIfAbsent(
                        element,
                        type -> new TargetLayout(Shape.of(type), type.layout().byteSize()));
    }

    /** Tells whether so many items are one contiguous block, which then starts at {@link #start}. */
    public boolean contiguous(long items) {
        return runs.count() == 1 && (items == 1 || extent == runs.length(0));
    }

    public long dataSize() {
        return shape.dataSize();
    }

    public long start() {
        return runs.offset(0);
    }

    public void forEachBlock(long items, Blocks blocks) {
        if (contiguous(items)) {
            blocks.accept(start(), items * runs.length(0));
            return;
        }
        for (long item = 0; item < items; item++) {
            for (int run = 0; run < runs.count(); run++) {
                blocks.accept(item * extent + runs.offset(run), runs.length(run));
            }
        }
    }

    /**
     * Returns a datatype whose items add up to so many, with its origin at a multiple of {@code unit}. It is valid until
     * the next such call, so hold this object's monitor while using it.
     */
    public Flat flat(Call call, long items, long unit) {
        // Items that interleave or run backwards are listed together. So are those of a single block, in the middle of
        // which Open MPI 5 loses its place.
        boolean repeats = runs.count() > 1 && extent >= shape.high() - Math.floorDiv(shape.low(), unit) * unit;
        long listed = repeats ? 1 : items;
        Shape all = shape.repeat(0, listed, extent);
        long origin = Math.floorDiv(all.low(), unit) * unit;
        Flat known = flat;
        if (known == null || known.type.freed() || known.items != listed || known.origin != origin) {
            close();
            long span = repeats ? extent : all.high() - origin;
            known = new Flat(
                    NativeDatatype.flat(call, listed == 1 ? runs : Runs.of(all), origin, value, span), listed, origin);
            flat = known;
        }
        return known;
    }

    synchronized void close() {
        if (flat != null) {
            flat.type.close();
            flat = null;
        }
    }
}
