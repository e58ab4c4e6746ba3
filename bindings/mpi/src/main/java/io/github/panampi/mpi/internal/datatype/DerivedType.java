package io.github.panampi.mpi.internal.datatype;

import static io.github.panampi.mpi.internal.core.Native.RUNTIME;
import static io.github.panampi.mpi.internal.core.Native.check;
import static io.github.panampi.mpi.internal.core.Native.enter;
import static io.github.panampi.raw.neutral.Calls.MPI_Type_get_name;
import static io.github.panampi.raw.neutral.Constants.MPI_MAX_OBJECT_NAME;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.Resource;
import io.github.panampi.lifecycle.memory.Item;
import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.lifecycle.memory.Shape;
import io.github.panampi.lifecycle.memory.ShapedRegion;
import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.AttributeKey;
import io.github.panampi.mpi.Datatype;
import io.github.panampi.mpi.Datatype.Combiner;
import io.github.panampi.mpi.Datatype.Distribution;
import io.github.panampi.mpi.Datatype.Order;
import io.github.panampi.mpi.internal.core.Attributes;
import io.github.panampi.mpi.internal.core.CStrings;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A datatype's pattern, by which buffers are checked and packed. */
public final class DerivedType extends Resource implements Datatype, Item {
    private static final int MOST_ARGUMENTS_SHOWN = 8;

    private final TypeMap map;
    private final Shape shape;
    private final Recipe recipe;
    private final long extent;
    private volatile @Nullable String name;
    private final Attributes attributes = new Attributes();
    /** Made when this pattern is first used in a window. */
    private @Nullable TargetLayout target;

    /** {@link Contents}, without a box for each of what may be millions of numbers. */
    static final class Recipe {
        private final Combiner combiner;
        private final long[] arguments;
        private final List<Datatype> datatypes;

        Recipe(Combiner combiner, List<Datatype> datatypes, long... arguments) {
            this.combiner = combiner;
            this.arguments = arguments;
            this.datatypes = datatypes;
        }

        List<Datatype> datatypes() {
            return datatypes;
        }
    }

    DerivedType(TypeMap map, Recipe recipe) {
        // The extent may overflow, which must come before the runtime takes this object.
        long bytes = map.extent();
        super(RUNTIME, recipe.combiner == Combiner.NAMED ? Release.NEVER : Release.LOCAL);
        this.map = map;
        this.shape = map.shape();
        this.recipe = recipe;
        this.extent = bytes;
    }

    public static DerivedType of(Datatype datatype) {
        return (DerivedType) Objects.requireNonNull(datatype, "datatype");
    }

    TypeMap map() {
        return map;
    }

    /** Returns this pattern as the target of a window's operations. */
    public synchronized TargetLayout target(Call call) {
        call.use(this);
        if (target == null) {
            target = new TargetLayout(shape, extent);
        }
        return target;
    }

    @Override
    public Shape shape() {
        return shape;
    }

    @Override
    public Datatype contiguous(long count) {
        return TypeConstructors.contiguous(this, count);
    }

    @Override
    public Datatype vector(long count, long blockLength, long stride) {
        return TypeConstructors.vector(this, count, blockLength, stride, false);
    }

    @Override
    public Datatype hvector(long count, long blockLength, long byteStride) {
        return TypeConstructors.vector(this, count, blockLength, byteStride, true);
    }

    @Override
    public Datatype indexed(int[] blockLengths, int[] displacements) {
        return TypeConstructors.indexed(
                this, Combiner.INDEXED, blockLengths.clone(), TypeConstructors.widen(displacements));
    }

    @Override
    public Datatype indexed(int blockLength, int[] displacements) {
        return TypeConstructors.indexed(
                this, Combiner.INDEXED_BLOCK, new int[] {blockLength}, TypeConstructors.widen(displacements));
    }

    @Override
    public Datatype hindexed(int[] blockLengths, long[] byteDisplacements) {
        return TypeConstructors.indexed(this, Combiner.HINDEXED, blockLengths.clone(), byteDisplacements.clone());
    }

    @Override
    public Datatype hindexed(int blockLength, long[] byteDisplacements) {
        return TypeConstructors.indexed(
                this, Combiner.HINDEXED_BLOCK, new int[] {blockLength}, byteDisplacements.clone());
    }

    @Override
    public Datatype subarray(int[] sizes, int[] subsizes, int[] starts, Order order) {
        return ArrayTypes.subarray(this, sizes.clone(), subsizes.clone(), starts.clone(), order);
    }

    @Override
    public Datatype darray(int rank, Order order, Distribution... dimensions) {
        return ArrayTypes.darray(this, rank, order, List.of(dimensions));
    }

    @Override
    public Datatype resized(long lowerBound, long extent) {
        return TypeConstructors.resized(this, lowerBound, extent);
    }

    @Override
    public Datatype dup() {
        checkOpen();
        Attributes copies = attributes.copy();
        DerivedType dup = of(TypeConstructors.dup(this));
        dup.attributes.addAll(copies);
        return dup;
    }

    @Override
    public <A> Buf<A> over(Buf<A> buf, long origin, long count) {
        checkOpen();
        return ShapedRegion.over(buf, origin, count, this);
    }

    @Override
    public long size() {
        return shape.dataSize();
    }

    @Override
    public long lowerBound() {
        return map.lower();
    }

    @Override
    public long extent() {
        return extent;
    }

    @Override
    public long trueLowerBound() {
        return shape.primitives().low();
    }

    @Override
    public long trueExtent() {
        return shape.primitives().high() - shape.primitives().low();
    }

    @Override
    public Contents contents() {
        return new Contents(
                recipe.combiner, Arrays.stream(recipe.arguments).boxed().toList(), recipe.datatypes);
    }

    @Override
    public <T> Optional<T> attribute(AttributeKey<T> key) {
        checkOpen();
        return attributes.get(key);
    }

    @Override
    public <T> void setAttribute(AttributeKey<T> key, T value) {
        checkOpen();
        if (recipe.combiner == Combiner.NAMED) {
            attributes.deleteWithRuntime();
        }
        attributes.set(key, value);
    }

    @Override
    public void deleteAttribute(AttributeKey<?> key) {
        checkOpen();
        attributes.delete(key);
    }

    @Override
    public String name() {
        try (Call call = enter()) {
            String given = call.use(this).name;
            Type<?> element = recipe.combiner == Combiner.NAMED ? shape.element() : null;
            if (given != null || element == null || !element.isPrimitive()) {
                return Objects.requireNonNullElse(given, "");
            }
            long text = call.alloc(MPI_MAX_OBJECT_NAME + 1L);
            check(MPI_Type_get_name.call(Datatypes.of(element), text, call.word()));
            return Mem.getString(text);
        }
    }

    @Override
    public void setName(String name) {
        try (Call call = enter()) {
            call.use(this);
            long _ = CStrings.of(call, "A datatype's name", name, MPI_MAX_OBJECT_NAME);
            this.name = name;
        }
    }

    @Override
    protected synchronized void release(Call call) {
        if (target != null) {
            target.close();
        }

        attributes.deleteAll();
    }

    @Override
    public String toString() {
        if (recipe.combiner == Combiner.NAMED) {
            return String.valueOf(shape.element());
        }
        String from = recipe.combiner == Combiner.STRUCT ? "" : recipe.datatypes.getFirst() + ".";
        String numbers = recipe.arguments.length > MOST_ARGUMENTS_SHOWN ? "[...]" : Arrays.toString(recipe.arguments);
        return from + recipe.combiner.name().toLowerCase(Locale.ROOT) + "(" + numbers.substring(1, numbers.length() - 1)
                + ")";
    }
}
