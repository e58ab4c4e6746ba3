package mpi;

import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.Datatype.Member;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What a buffer's items are ({@code MPI_Datatype}). Sizes, bounds and extents count elements of the primitive type that a
 * datatype was derived from; for a struct or a pair they count bytes.
 */
public final class Datatype implements Freeable, Cloneable {
    private static final Attributes.Keys KEYS = new Attributes.Keys();

    private final Type<?> unit;
    private final @Nullable Type<?> leaf;
    private final Signature signature;
    private final boolean predefined;
    private final Views views = new Views(this);
    private final Attributes attributes = new Attributes(KEYS);

    private String name = "";
    private boolean freed;
    /** The layout of one item, if the typed API can take items as plain elements. */
    private @Nullable MemoryLayout layout;

    private @Nullable Type<?> element;
    /** The first half of a pair. */
    private @Nullable Type<?> value;

    private long start;
    private boolean complex;
    private io.github.panampi.mpi.@Nullable Datatype typed;
    private @Nullable Datatype whole;

    private Datatype(Type<?> unit, @Nullable Type<?> leaf, Signature signature, boolean predefined) {
        this.unit = unit;
        this.leaf = leaf;
        this.signature = signature;
        this.predefined = predefined;
    }

    private static Datatype named(String name, Type<?> unit, @Nullable Type<?> leaf, Signature signature) {
        Datatype type = new Datatype(unit, leaf, signature, true);
        type.name = name;
        return type;
    }

    static Datatype primitive(String name, Type<?> element) {
        Datatype type = named(name, element, element, Signature.basic(element.dataSize()));
        type.element = element;
        type.layout = element.layout();
        return type;
    }

    /** Not plain bytes, since packed data may meet any type at the other end. */
    static Datatype packed() {
        return named("MPI_PACKED", Type.BYTE, Type.BYTE, Signature.basic(1));
    }

    static Datatype complex(String name, Type<?> part) {
        Datatype type = named(name, part, part, Signature.basic(2 * part.dataSize()));
        type.complex = true;
        return type;
    }

    static Datatype pair(String name, Type<?> value) {
        long size = value.dataSize();
        Signature both = Signature.of(List.of(
                new Signature.Run(1, Signature.basic(size)), new Signature.Run(1, Signature.basic(Integer.BYTES))));
        Datatype type = named(name, Type.BYTE, value.equals(Type.INT) ? value : null, both);
        type.value = value;
        type.layout = size == Integer.BYTES
                ? MemoryLayout.structLayout(value.layout(), ValueLayout.JAVA_INT)
                : size < Integer.BYTES
                        ? MemoryLayout.structLayout(value.layout(), MemoryLayout.paddingLayout(2), ValueLayout.JAVA_INT)
                        : MemoryLayout.structLayout(
                                value.layout(), ValueLayout.JAVA_INT, MemoryLayout.paddingLayout(4));
        return type;
    }

    static Datatype none() {
        Datatype type = named("MPI_DATATYPE_NULL", Type.BYTE, null, Signature.of(List.of()));
        type.freed = true;
        return type;
    }

    /** Returns {@code count} items in a row ({@code MPI_Type_contiguous}). */
    public static Datatype createContiguous(int count, Datatype oldType) throws MPIException {
        return oldType.derive(old -> old.contiguous(count));
    }

    /** Returns blocks that start {@code stride} items apart ({@code MPI_Type_vector}). */
    public static Datatype createVector(int count, int blockLength, int stride, Datatype oldType) throws MPIException {
        return oldType.derive(old -> old.vector(count, blockLength, stride));
    }

    /** Returns blocks that start {@code stride} bytes apart ({@code MPI_Type_create_hvector}). */
    public static Datatype createHVector(int count, int blockLength, int stride, Datatype oldType) throws MPIException {
        return oldType.derive(old -> old.hvector(count, blockLength, stride));
    }

    /** Returns blocks that each have a length and a place, in items ({@code MPI_Type_indexed}). */
    public static Datatype createIndexed(int[] blockLengths, int[] displacements, Datatype oldType)
            throws MPIException {
        checkOneEach(blockLengths, displacements.length);
        return oldType.derive(old -> old.indexed(blockLengths, Arrays.copyOf(displacements, blockLengths.length)));
    }

    /** Returns blocks whose places are in bytes ({@code MPI_Type_create_hindexed}). */
    public static Datatype createHIndexed(int[] blockLengths, int[] displacements, Datatype oldType)
            throws MPIException {
        checkOneEach(blockLengths, displacements.length);
        long[] places = IntStream.of(displacements)
                .limit(blockLengths.length)
                .asLongStream()
                .toArray();
        return oldType.derive(old -> old.hindexed(blockLengths, places));
    }

    /** Returns blocks that each have a datatype, at places in bytes ({@code MPI_Type_create_struct}). */
    public static Datatype createStruct(int[] blockLengths, int[] displacements, Datatype[] types) throws MPIException {
        checkOneEach(blockLengths, Math.min(displacements.length, types.length));
        var members = new Member[blockLengths.length];
        List<Signature.Run> runs = new ArrayList<>();
        Type<?> leaf = members.length == 0 ? null : types[0].leaf;
        for (int i = 0; i < members.length; i++) {
            members[i] = new Member(displacements[i], blockLengths[i], types[i].typed());
            runs.add(new Signature.Run(blockLengths[i], types[i].signature));
            leaf = Objects.equals(leaf, types[i].leaf) ? leaf : null;
        }
        Datatype struct = new Datatype(Type.BYTE, leaf, Signature.of(runs), false);
        struct.typed = Errors.WORLD.get(() -> io.github.panampi.mpi.Datatype.struct(members));
        return struct;
    }

    /** Returns the same elements with another lower bound and extent, both in bytes ({@code MPI_Type_create_resized}). */
    public static Datatype createResized(Datatype oldType, int lb, int extent) throws MPIException {
        return oldType.derive(old -> old.resized(lb, extent));
    }

    private static void checkOneEach(int[] blockLengths, int entries) throws MPIException {
        if (entries < blockLengths.length) {
            throw Errors.misuse(
                    MPI.ERR_ARG,
                    "An array is too short: it has " + entries + " entries for " + blockLengths.length + " blocks");
        }
    }

    private Datatype derive(UnaryOperator<io.github.panampi.mpi.Datatype> how) throws MPIException {
        var made = Errors.WORLD.get(() -> how.apply(typed()));
        long copies = signature.bytes() == 0 ? 0 : made.size() / signature.bytes();
        Datatype type = new Datatype(unit, leaf, Signature.of(List.of(new Signature.Run(copies, signature))), false);
        type.typed = made;
        type.complex = complex;
        return type;
    }

    /** Returns a copy, with the attributes ({@code MPI_Type_dup}). */
    public Datatype dup() throws MPIException {
        Datatype copy = derive(io.github.panampi.mpi.Datatype::dup);
        copy.attributes.copyFrom(attributes);
        return copy;
    }

    /** Does what {@link #dup} does, but throws no checked exception. */
    @Override
    public Datatype clone() {
        return Errors.unchecked(this::dup);
    }

    /** Does nothing more than check the datatype, which is ready when it is made ({@code MPI_Type_commit}). */
    public void commit() throws MPIException {
        typed();
    }

    /** Frees a derived datatype ({@code MPI_Type_free}). */
    @Override
    public void free() throws MPIException {
        if (freed) {
            return;
        }
        if (predefined) {
            throw Errors.WORLD.raise(MPI.ERR_TYPE, label() + " is predefined and cannot be freed");
        }
        Errors.WORLD.run(typed()::close);
        freed = true;
    }

    /** Tells whether this is {@link MPI#DATATYPE_NULL}, or was freed. */
    public boolean isNull() {
        return freed;
    }

    /** Returns where an item starts ({@code MPI_Type_get_extent}). */
    public int getLb() throws MPIException {
        return layout == null ? inUnits(typed().lowerBound()) : 0;
    }

    /** Returns the distance from one item to the next ({@code MPI_Type_get_extent}). */
    public int getExtent() throws MPIException {
        return inUnits(byteExtent());
    }

    /** Returns where an item's data starts ({@code MPI_Type_get_true_extent}). */
    public int getTrueLb() throws MPIException {
        return inUnits(typed().trueLowerBound());
    }

    /** Returns the span of an item's data ({@code MPI_Type_get_true_extent}). */
    public int getTrueExtent() throws MPIException {
        return inUnits(typed().trueExtent());
    }

    /** Returns the amount of data in an item ({@code MPI_Type_size}). */
    public int getSize() throws MPIException {
        return inUnits(signature().bytes());
    }

    /** Names the datatype ({@code MPI_Type_set_name}). */
    public void setName(String name) throws MPIException {
        Errors.WORLD.run(() -> typed().setName(Names.cut(name)));
        this.name = Names.cut(name);
    }

    /** Returns the name ({@code MPI_Type_get_name}). */
    public String getName() throws MPIException {
        checkNotNull();
        return name;
    }

    /** Returns a new key for datatypes' attributes ({@code MPI_Type_create_keyval}). */
    public static int createKeyval() throws MPIException {
        return KEYS.create();
    }

    /** Frees a key ({@code MPI_Type_free_keyval}). */
    public static void freeKeyval(int keyval) throws MPIException {
        KEYS.free(keyval);
    }

    /** Keeps an object under a key ({@code MPI_Type_set_attr}). */
    public void setAttr(int keyval, Object value) throws MPIException {
        attributes.set(keyval, value, Errors.WORLD);
    }

    /** Returns the object under a key, or null ({@code MPI_Type_get_attr}). */
    public @Nullable Object getAttr(int keyval) throws MPIException {
        return attributes.get(keyval, Errors.WORLD);
    }

    /** Forgets the object under a key ({@code MPI_Type_delete_attr}). */
    public void deleteAttr(int keyval) throws MPIException {
        attributes.delete(keyval, Errors.WORLD);
    }

    Buf<?> view(@Nullable Object buffer, long count) throws MPIException {
        return views().of(buffer, count);
    }

    /** Returns a view of data to send, {@linkplain Copies#apart apart} from the buffer that the same call fills. */
    Buf<?> apart(@Nullable Object buffer, long count, @Nullable Buf<?> into) throws MPIException {
        return Copies.apart(view(buffer, count), this, into);
    }

    Views views() throws MPIException {
        checkNotNull();
        return views;
    }

    io.github.panampi.mpi.Datatype typed() throws MPIException {
        checkNotNull();
        if (typed == null) {
            typed = Errors.WORLD.get(this::makePredefined);
        }
        return typed;
    }

    private io.github.panampi.mpi.Datatype makePredefined() {
        if (value == null) {
            var plain = io.github.panampi.mpi.Datatype.of(unit);
            return complex ? plain.contiguous(2) : plain;
        }
        // A layout's datatype has explicit bounds, which would become those of any struct that holds it.
        return io.github.panampi.mpi.Datatype.struct(
                new Member(0, 1, io.github.panampi.mpi.Datatype.of(value)),
                new Member(Math.max(value.dataSize(), Integer.BYTES), 1, io.github.panampi.mpi.Datatype.of(Type.INT)));
    }

    Signature signature() throws MPIException {
        checkNotNull();
        return signature;
    }

    /** Returns the type that sizes are counted in. */
    Type<?> unit() {
        return unit;
    }

    /** Returns the type of all the basic elements, or null if they differ. */
    @Nullable
    Type<?> leaf() {
        return leaf;
    }

    /** Returns the type of which an item is one element, or null if it takes a derived datatype. */
    @Nullable
    Type<?> element() {
        if (element == null && layout != null) {
            element = Type.of(layout);
        }
        return element;
    }

    /** Returns the byte of a buffer at which its first {@link #element} starts. */
    long start() {
        return start;
    }

    boolean isComplex() {
        return complex;
    }

    boolean reachesBack() throws MPIException {
        return typed().trueLowerBound() < 0 || typed().extent() < 0;
    }

    long byteExtent() throws MPIException {
        return layout == null ? typed().extent() : layout.byteSize();
    }

    int inUnits(long bytes) {
        long units = bytes / unit.dataSize();
        return units == (int) units ? (int) units : MPI.UNDEFINED;
    }

    /** Returns these items as elements whose gaps are padding, which is how a {@link UserFunction} expects them. */
    Datatype asElements() throws MPIException {
        if (layout != null) {
            return this;
        }
        if (whole == null) {
            Datatype made = named(label(), unit, leaf, signature);
            made.layout = Gaps.layoutOf(typed());
            made.start = typed().lowerBound();
            whole = made;
        }
        checkNotNull();
        return whole;
    }

    String label() {
        if (predefined && name.startsWith("MPI_")) {
            // As programs spell it.
            return switch (name) {
                case "MPI_INT8_T" -> "MPI.BYTE";
                case "MPI_UINT16_T" -> "MPI.CHAR";
                case "MPI_INT16_T" -> "MPI.SHORT";
                case "MPI_INT32_T" -> "MPI.INT";
                case "MPI_INT64_T" -> "MPI.LONG";
                case "MPI_C_BOOL" -> "MPI.BOOLEAN";
                case "MPI_2INT" -> "MPI.INT2";
                default -> name.replaceFirst("MPI_(C_)?", "MPI.");
            };
        }
        return name.isEmpty() ? Wording.of(String.valueOf(typed)) : name;
    }

    private void checkNotNull() throws MPIException {
        if (freed) {
            throw Errors.WORLD.raise(MPI.ERR_TYPE, "The datatype is null, or was freed");
        }
    }
}
