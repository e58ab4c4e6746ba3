package mpi;

import io.github.panampi.memory.Buf;
import java.lang.foreign.MemorySegment;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** How a reduction combines values. */
public class Op {
    private final String name;
    private final Predicate<Datatype> appliesTo;
    private final io.github.panampi.mpi.@Nullable Op builtIn;
    private final @Nullable User_function function;
    private final boolean commute;

    /** Makes an operation of a function. Unless it commutes, the ranks are combined in order ({@code MPI_Op_create}). */
    public Op(User_function function, boolean commute) {
        this("The operation", _ -> true, null, function, commute);
    }

    private Op(
            String name,
            Predicate<Datatype> appliesTo,
            io.github.panampi.mpi.@Nullable Op builtIn,
            @Nullable User_function function,
            boolean commute) {
        this.name = name;
        this.appliesTo = appliesTo;
        this.builtIn = builtIn;
        this.function = function;
        this.commute = commute;
    }

    static Op arithmetic(String name, io.github.panampi.mpi.Op op) {
        return builtIn(name, op, base -> base != Base.BOOLEAN);
    }

    static Op logical(String name, io.github.panampi.mpi.Op op) {
        return builtIn(name, op, base -> base == Base.BOOLEAN);
    }

    static Op bitwise(String name, io.github.panampi.mpi.Op op) {
        return builtIn(name, op, base -> base != Base.FLOAT && base != Base.DOUBLE);
    }

    private static Op builtIn(String name, io.github.panampi.mpi.Op op, Predicate<Base> takes) {
        return new Op(name, type -> type.map.base() != Base.OBJECT && takes.test(type.map.base()), op, null, true);
    }

    static Op located(String name, int sign) {
        return new Op(
                name + ", which takes pairs such as MPI.INT2,", Extremum::appliesTo, null, new Extremum(sign), true);
    }

    void check(Datatype type) {
        if (!appliesTo.test(type)) {
            throw Errors.refuse(name + " does not apply to " + type.map.base());
        }
    }

    /** Returns the library's own operation, or null for a function. */
    io.github.panampi.mpi.@Nullable Op builtIn() {
        return builtIn;
    }

    /** Combines one slice into another. */
    void call(Slice in, Slice inout, Datatype type) {
        if (function == null) {
            throw Errors.refuse("The operation has no function");
        }
        function.Call(in.array(), in.offset(), inout.array(), inout.offset(), in.count(), type);
    }

    /** Returns the function as an operation on the elements of all of a slice, which the library has side by side. */
    io.github.panampi.mpi.Op over(Slice shape, Datatype type) {
        var op = io.github.panampi.mpi.Op.ofMemory((left, right, _) -> {
            Slice inout = spread(right, shape);
            call(spread(left, shape), inout, type);
            Base.copy(inout.data(), right);
        });
        return commute ? op.commutative() : op;
    }

    private static Slice spread(MemorySegment elements, Slice shape) {
        Slice slice = shape.blank();
        slice.unwrap(Buf.of(elements, shape.base().wire).toArray());
        return slice;
    }

    /** Does nothing, since an operation holds nothing native ({@code MPI_Op_free}). */
    public void free() {}

    /** Does nothing. Programs call it in place of {@link #free}. */
    @Override
    @SuppressWarnings({"removal", "Finalize"})
    public void finalize() {}
}
