package io.github.panampi.lifecycle.tools;

import io.github.panampi.lifecycle.memory.Item;
import io.github.panampi.lifecycle.memory.Region;
import io.github.panampi.lifecycle.memory.Shape;
import io.github.panampi.memory.Type;
import io.github.panampi.tool.TypeSignature;
import io.github.panampi.tool.TypeSignature.Run;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;

/** Works out the signatures of the program's types, once each. */
public final class Signatures {
    /** An item of more runs counts as bytes. */
    public static final int MOST_RUNS = 256;

    private static final Type<?>[] PRIMITIVES = {
        Type.DOUBLE, Type.INT, Type.LONG, Type.BYTE, Type.FLOAT, Type.SHORT, Type.CHAR, Type.BOOLEAN
    };
    private static final TypeSignature[] OF_PRIMITIVES = new TypeSignature[PRIMITIVES.length];
    private static final Map<Type<?>, TypeSignature> OF_TYPES = new ConcurrentHashMap<>();
    private static final Map<Shape, TypeSignature> OF_SHAPES = Collections.synchronizedMap(new WeakHashMap<>());

    static {
        for (int i = 0; i < PRIMITIVES.length; i++) {
            OF_PRIMITIVES[i] = new TypeSignature(PRIMITIVES[i].toString(), List.of(new Run(PRIMITIVES[i], 1)));
        }
    }

    private Signatures() {}

    /** Returns the signature of a primitive, a record or a layout. */
    @SuppressWarnings("ReferenceEquality") // There is one instance of each primitive type.
    public static TypeSignature of(Type<?> type) {
        for (int i = 0; i < PRIMITIVES.length; i++) {
            if (PRIMITIVES[i] == type) {
                return OF_PRIMITIVES[i];
            }
        }
        return OF_TYPES.computeIfAbsent(type, _ -> new TypeSignature(type.toString(), runs(Shape.of(type))));
    }

    static TypeSignature of(Region<?> region) {
        Type<?> element = region.element();
        if (element != null) {
            return of(element);
        }
        Item item = Objects.requireNonNull(region.item());
        return OF_SHAPES.computeIfAbsent(item.shape(), shape -> of(runs(shape)));
    }

    /** Returns the signature of a struct that has no name. */
    public static TypeSignature of(List<Run> runs) {
        List<Run> joined = new TypeSignature("", runs.size() > MOST_RUNS ? List.of() : runs).runs();
        if (joined.size() == 1) {
            return of(joined.getFirst().primitive());
        }
        StringJoiner name = new StringJoiner(", ", "{", "}");
        for (Run run : joined) {
            name.add(run.primitive() + (run.count() == 1 ? "" : "[" + run.count() + "]"));
        }
        return new TypeSignature(name.toString(), joined);
    }

    private static List<Run> runs(Shape shape) {
        Shape item = shape.primitives();
        while (item.blocks().size() == 1) {
            item = item.blocks().getFirst().shape();
        }
        List<Run> runs = new ArrayList<>();
        list(item, 1, runs);
        return runs.size() > MOST_RUNS ? List.of() : runs;
    }

    private static void list(Shape shape, long copies, List<Run> runs) {
        Type<?> element = shape.element();
        if (element != null) {
            runs.add(new Run(element, copies * shape.dataSize() / element.dataSize()));
            return;
        }
        for (long i = 0; i < copies && runs.size() <= MOST_RUNS; i++) {
            shape.blocks().forEach(block -> list(block.shape(), block.count(), runs));
        }
    }
}
