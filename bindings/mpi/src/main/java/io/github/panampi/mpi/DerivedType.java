package io.github.panampi.mpi;

import static io.github.panampi.mpi.Native.RUNTIME;
import static io.github.panampi.mpi.Native.check;
import static io.github.panampi.mpi.Native.enter;
import static io.github.panampi.mpi.Native.refuse;
import static io.github.panampi.raw.neutral.Constants.MPI_MAX_OBJECT_NAME;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.Resource;
import io.github.panampi.lifecycle.memory.Item;
import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.lifecycle.memory.Shape;
import io.github.panampi.lifecycle.memory.ShapedRegion;
import io.github.panampi.memory.Buf;
import io.github.panampi.mpi.Datatype.Combiner;
import io.github.panampi.mpi.Datatype.Distribution;
import io.github.panampi.mpi.Datatype.Order;
import io.github.panampi.raw.neutral.Calls.MPI_Type_free;
import io.github.panampi.raw.neutral.Calls.MPI_Type_get_name;
import io.github.panampi.raw.neutral.Calls.MPI_Type_set_name;
import io.github.panampi.raw.neutral.Calls.PMPI_Type_get_extent_x;
import io.github.panampi.raw.neutral.Calls.PMPI_Type_get_true_extent_x;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;

/** A native datatype, and the same pattern in Java, by which buffers are checked and heap arrays are packed. */
final class DerivedType extends Resource implements Datatype, Item {
    private static final int MOST_ARGUMENTS_SHOWN = 8;

    private final long handle;
    private final Shape shape;
    private final Recipe recipe;
    private final long lowerBound;
    private final long extent;
    private final long trueLowerBound;
    private final long trueExtent;
    private final boolean reliable;
    private final Attributes attributes = new Attributes();
    /** The datatypes of packed items: one for buffers of elements, and one for raw bytes. */
    private final IdentityHashMap<Shape, KeptType> packed = new IdentityHashMap<>(2);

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
    }

    DerivedType(Call call, long handle, Shape shape, Recipe recipe) {
        super(RUNTIME, recipe.combiner == Combiner.NAMED ? Release.NEVER : Release.LOCAL);
        this.handle = handle;
        this.shape = shape;
        this.recipe = recipe;
        long bounds = call.alloc(2 * Long.BYTES);
        check(PMPI_Type_get_extent_x.call(handle, bounds, bounds + Long.BYTES));
        lowerBound = Mem.getLong(bounds);
        extent = Mem.getLong(bounds + Long.BYTES);
        check(PMPI_Type_get_true_extent_x.call(handle, bounds, bounds + Long.BYTES));
        // Libraries differ in what they answer for a datatype without data.
        trueLowerBound = size() == 0 ? 0 : Mem.getLong(bounds);
        trueExtent = size() == 0 ? 0 : Mem.getLong(bounds + Long.BYTES);
        // MPICH misplaces items whose extent is negative, and Open MPI those with a member that has bounds but no data.
        reliable = extent >= 0 && recipe.datatypes.stream().allMatch(part -> of(part).reliable && part.size() > 0);
    }

    static DerivedType of(Datatype datatype) {
        return (DerivedType) Objects.requireNonNull(datatype, "datatype");
    }

    /** Returns the native handle, which stays valid for the length of the call. */
    long handle(Call call) {
        call.use(this);
        // A record's datatype is made anew if it is needed after the closing runtime has freed it.
        return recipe.combiner == Combiner.NAMED ? Datatypes.of(Objects.requireNonNull(shape.element())) : handle;
    }

    /** Returns the datatype of an item whose elements were put side by side. */
    synchronized long packedHandle(Call call, Shape item) {
        call.use(this);
        KeptType kept = packed.get(item);
        if (kept == null || kept.freed()) {
            kept = KeptType.packed(call, item);
            packed.put(item, kept);
        }
        return kept.handle();
    }

    @Override
    public boolean reliable() {
        return reliable;
    }

    /** Returns this datatype for memory or a file that only the library can reach. */
    DerivedType requireReliable() {
        if (!reliable && size() > 0) {
            throw refuse(
                    this + " has a negative extent or an empty member, which libraries misplace in a window or file");
        }
        return this;
    }

    @Override
    public Shape shape() {
        return shape;
    }

    @Override
    public Datatype contiguous(long count) {
        return Deriving.contiguous(this, count);
    }

    @Override
    public Datatype vector(long count, long blockLength, long stride) {
        return Deriving.vector(this, count, blockLength, stride, false);
    }

    @Override
    public Datatype hvector(long count, long blockLength, long byteStride) {
        return Deriving.vector(this, count, blockLength, byteStride, true);
    }

    @Override
    public Datatype indexed(int[] blockLengths, int[] displacements) {
        return Deriving.indexed(this, Combiner.INDEXED, blockLengths.clone(), Deriving.widen(displacements));
    }

    @Override
    public Datatype indexed(int blockLength, int[] displacements) {
        return Deriving.indexed(this, Combiner.INDEXED_BLOCK, new int[] {blockLength}, Deriving.widen(displacements));
    }

    @Override
    public Datatype hindexed(int[] blockLengths, long[] byteDisplacements) {
        return Deriving.indexed(this, Combiner.HINDEXED, blockLengths.clone(), byteDisplacements.clone());
    }

    @Override
    public Datatype hindexed(int blockLength, long[] byteDisplacements) {
        return Deriving.indexed(this, Combiner.HINDEXED_BLOCK, new int[] {blockLength}, byteDisplacements.clone());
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
        return Deriving.resized(this, lowerBound, extent);
    }

    @Override
    public Datatype dup() {
        checkOpen();
        Attributes copies = attributes.copy();
        DerivedType dup = of(Deriving.dup(this));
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
        return lowerBound;
    }

    @Override
    public long extent() {
        return extent;
    }

    @Override
    public long trueLowerBound() {
        return trueLowerBound;
    }

    @Override
    public long trueExtent() {
        return trueExtent;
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
            long text = call.alloc(MPI_MAX_OBJECT_NAME + 1L);
            check(MPI_Type_get_name.call(handle(call), text, call.word()));
            return Mem.getString(text);
        }
    }

    @Override
    public void setName(String name) {
        try (Call call = enter()) {
            check(MPI_Type_set_name.call(
                    handle(call), CStrings.of(call, "A datatype's name", name, MPI_MAX_OBJECT_NAME)));
        }
    }

    @Override
    protected synchronized void release(Call call) {
        for (KeptType kept : packed.values()) {
            kept.close();
        }
        long cell = Native.handles(call, handle);
        check(MPI_Type_free.call(cell));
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
