package io.github.panampi.mpi;

import static io.github.panampi.mpi.Native.check;
import static io.github.panampi.mpi.Native.enter;
import static io.github.panampi.mpi.Native.refuse;
import static java.lang.Math.multiplyExact;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.memory.Shape;
import io.github.panampi.mpi.Datatype.Combiner;
import io.github.panampi.mpi.Datatype.Member;
import io.github.panampi.mpi.DerivedType.Recipe;
import io.github.panampi.raw.neutral.Calls.MPI_Type_commit;
import io.github.panampi.raw.neutral.Calls.MPI_Type_contiguous;
import io.github.panampi.raw.neutral.Calls.MPI_Type_create_hindexed;
import io.github.panampi.raw.neutral.Calls.MPI_Type_create_hindexed_block;
import io.github.panampi.raw.neutral.Calls.MPI_Type_create_hvector;
import io.github.panampi.raw.neutral.Calls.MPI_Type_create_indexed_block;
import io.github.panampi.raw.neutral.Calls.MPI_Type_create_resized;
import io.github.panampi.raw.neutral.Calls.MPI_Type_create_struct;
import io.github.panampi.raw.neutral.Calls.MPI_Type_dup;
import io.github.panampi.raw.neutral.Calls.MPI_Type_indexed;
import io.github.panampi.raw.neutral.Calls.MPI_Type_vector;
import io.github.panampi.raw.neutral.Handles;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.LongStream;

/** Derives datatypes. Each is worked out in Java first, so that no size that overflows reaches the library. */
final class Deriving {
    private Deriving() {}

    /** One of the library's constructors, which writes the new handle to {@code result}. */
    interface Constructor {
        int call(Call call, long result);
    }

    static Datatype make(Recipe recipe, Supplier<Shape> pattern, Constructor constructor) {
        Shape shape;
        try {
            shape = pattern.get();
        } catch (ArithmeticException e) {
            throw refuse("The datatype would span more than 2^63 bytes");
        }
        try (Call call = enter()) {
            long result = call.alloc(Handles.SIZE);
            check(constructor.call(call, result));
            check(MPI_Type_commit.call(result));
            return new DerivedType(call, Handles.read(result), shape, recipe);
        }
    }

    static Datatype contiguous(DerivedType old, long count) {
        checkCount("count", count);
        return make(
                new Recipe(Combiner.CONTIGUOUS, List.of(old), count),
                () -> old.shape().repeat(0, count, old.extent()),
                (call, result) -> count <= Integer.MAX_VALUE
                        ? MPI_Type_contiguous.call(count, old.handle(call), result)
                        : LargeCounts.contiguous(call, count, old.handle(call), result));
    }

    static Datatype vector(DerivedType old, long count, long length, long stride, boolean inBytes) {
        checkCount("count", count);
        checkCount("block length", length);
        return make(
                new Recipe(inBytes ? Combiner.HVECTOR : Combiner.VECTOR, List.of(old), count, length, stride),
                () -> old.shape()
                        .repeat(0, length, old.extent())
                        .repeat(0, count, inBytes ? stride : multiplyExact(stride, old.extent())),
                (call, result) -> inBytes || stride != (int) stride
                        ? MPI_Type_create_hvector.call(
                                count, length, inBytes ? stride : stride * old.extent(), old.handle(call), result)
                        : MPI_Type_vector.call(count, length, stride, old.handle(call), result));
    }

    /** The two block combiners have one length for all displacements. */
    static Datatype indexed(DerivedType old, Combiner combiner, int[] lengths, long[] displacements) {
        boolean oneLength = combiner == Combiner.INDEXED_BLOCK || combiner == Combiner.HINDEXED_BLOCK;
        boolean inBytes = combiner == Combiner.HINDEXED || combiner == Combiner.HINDEXED_BLOCK;
        int count = displacements.length;
        if (!oneLength && lengths.length != count) {
            throw refuse("There are " + lengths.length + " block lengths for " + count + " displacements");
        }
        for (int length : lengths) {
            checkCount("block length", length);
        }
        long[] arguments = LongStream.concat(Arrays.stream(widen(lengths)), Arrays.stream(displacements))
                .toArray();
        Supplier<Shape> pattern = () -> {
            List<Shape.Block> blocks = new ArrayList<>(count);
            for (int i = 0; i < count; i++) {
                long offset = multiplyExact(displacements[i], inBytes ? 1 : old.extent());
                blocks.add(new Shape.Block(offset, lengths[oneLength ? 0 : i], old.extent(), old.shape()));
            }
            return Shape.of(blocks);
        };
        return make(new Recipe(combiner, List.of(old), arguments), pattern, (call, result) -> {
            long places = inBytes
                    ? call.longs(displacements)
                    : call.ints(Arrays.stream(displacements)
                            .mapToInt(Math::toIntExact)
                            .toArray());
            long type = old.handle(call);
            if (oneLength) {
                return inBytes
                        ? MPI_Type_create_hindexed_block.call(count, lengths[0], places, type, result)
                        : MPI_Type_create_indexed_block.call(count, lengths[0], places, type, result);
            }
            return inBytes
                    ? MPI_Type_create_hindexed.call(count, call.ints(lengths), places, type, result)
                    : MPI_Type_indexed.call(count, call.ints(lengths), places, type, result);
        });
    }

    static Datatype struct(List<Member> members) {
        List<Shape.Block> blocks = new ArrayList<>();
        for (Member member : members) {
            checkCount("count", member.count());
            DerivedType type = DerivedType.of(member.datatype());
            blocks.add(new Shape.Block(member.byteOffset(), member.count(), type.extent(), type.shape()));
        }
        Recipe recipe = new Recipe(
                Combiner.STRUCT,
                members.stream().map(Member::datatype).toList(),
                members.stream()
                        .flatMapToLong(member -> LongStream.of(member.byteOffset(), member.count()))
                        .toArray());
        return make(
                recipe,
                () -> Shape.of(blocks),
                (call, result) -> MPI_Type_create_struct.call(
                        members.size(),
                        call.ints(members.stream().mapToInt(Member::count).toArray()),
                        call.longs(
                                members.stream().mapToLong(Member::byteOffset).toArray()),
                        Native.handles(
                                call,
                                members.stream()
                                        .mapToLong(member -> DerivedType.of(member.datatype())
                                                .handle(call))
                                        .toArray()),
                        result));
    }

    static Datatype resized(DerivedType old, long lowerBound, long extent) {
        return make(
                new Recipe(Combiner.RESIZED, List.of(old), lowerBound, extent),
                () -> old.shape().repeat(0, 1, Math.addExact(lowerBound, extent)),
                (call, result) -> MPI_Type_create_resized.call(old.handle(call), lowerBound, extent, result));
    }

    static Datatype dup(DerivedType old) {
        return make(
                new Recipe(Combiner.DUP, List.of(old)),
                () -> old.shape().repeat(0, 1, 0),
                (call, result) -> MPI_Type_dup.call(old.handle(call), result));
    }

    static long[] widen(int[] values) {
        return Arrays.stream(values).asLongStream().toArray();
    }

    private static void checkCount(String what, long count) {
        if (count < 0) {
            throw refuse("A datatype's " + what + " cannot be negative: " + count);
        }
    }
}
