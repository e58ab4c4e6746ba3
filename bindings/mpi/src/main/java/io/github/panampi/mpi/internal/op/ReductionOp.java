package io.github.panampi.mpi.internal.op;

import static io.github.panampi.mpi.internal.core.Native.refuse;

import io.github.panampi.lifecycle.memory.Region;
import io.github.panampi.lifecycle.memory.Witness;
import io.github.panampi.lifecycle.tools.Notes;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.Op;
import io.github.panampi.tool.Operator;
import org.jspecify.annotations.Nullable;

/** An operation, which is either predefined or a Java function. */
public final class ReductionOp extends Op {
    private final @Nullable PredefinedOp builtIn;

    private final @Nullable OpFunction function;

    private final boolean commutative;

    public ReductionOp(PredefinedOp builtIn) {
        this.builtIn = builtIn;
        this.function = null;
        this.commutative = builtIn != PredefinedOp.REPLACE && builtIn != PredefinedOp.NO_OP;
    }

    public ReductionOp(OpFunction function, boolean commutative) {
        this.builtIn = null;
        this.function = function;
        this.commutative = commutative;
    }

    @Override
    public Op commutative() {
        return function == null ? this : new ReductionOp(function, true);
    }

    @Override
    public boolean isCommutative() {
        return commutative;
    }

    /** Tells the tools that so many elements are about to be reduced with this, or -1 if the pieces vary. */
    public void announce(Type<?> type, long count) {
        if (Witness.present()) {
            Notes.reducing(builtIn == null ? Operator.FUNCTION : Operator.valueOf(builtIn.name()), type, count);
        }
    }

    /** Returns the number of a buffer's elements that a function must be given together. */
    public long unit(Region<?> buffer) {
        return function instanceof OpFunction.OfMemory && buffer.item() != null && buffer.dataSize() > 0
                ? buffer.elements().count() / buffer.count()
                : 1;
    }

    /** Tells whether it is the library's work to combine elements of a type, and not that of {@link #functionFor}. */
    public boolean isBuiltIn(Type<?> type) {
        return builtIn != null && ByComponent.of(builtIn, type) == null;
    }

    /** Tells whether this is a function of the program's. */
    public boolean isFunction() {
        return function != null;
    }

    /** Returns the library's own operation for a primitive type, or 0 unless that is right at any length. */
    public long plainHandle(Type<?> type) {
        return builtIn == null ? 0 : builtIn.plainHandle(type);
    }

    /** Returns the predefined operation that this is, for a reduction of a type. */
    public PredefinedOp builtInFor(Type<?> type) {
        if (builtIn == null || !builtIn.appliesTo(type)) {
            throw doesNotApplyTo(type);
        }
        if (!commutative) {
            throw refuse(this + " is for one-sided operations, not for reductions");
        }
        return builtIn;
    }

    /** Returns the function that this is, for a reduction of a type. */
    public OpFunction functionFor(Type<?> type) {
        OpFunction chosen = builtIn == null ? function : ByComponent.of(builtIn, type);
        if (chosen == null || !chosen.appliesTo(type)) {
            throw doesNotApplyTo(type);
        }
        return chosen;
    }

    /** Returns the predefined operation that this is, for accumulating a type into a window. */
    public PredefinedOp oneSided(Type<?> type) {
        if (builtIn == null) {
            throw refuse("A one-sided operation takes only a predefined Op, not a function");
        }
        if (!builtIn.appliesTo(type)) {
            throw doesNotApplyTo(type);
        }
        return builtIn;
    }

    private IllegalArgumentException doesNotApplyTo(Type<?> type) {
        return refuse(this + " does not apply to elements of type " + type);
    }

    @Override
    public String toString() {
        return switch (function) {
            case null -> "Op." + builtIn;
            case OpFunction.OfInts _ -> "Op.ofInts";
            case OpFunction.OfLongs _ -> "Op.ofLongs";
            case OpFunction.OfDoubles _ -> "Op.ofDoubles";
            case OpFunction.OfRecords<?> records -> "Op.of(" + records.records() + ")";
            case OpFunction.OfMemory _, ByComponent _ -> "Op.ofMemory";
        };
    }
}
