package io.github.panampi.mpi.internal.datatype;

import static io.github.panampi.mpi.internal.core.Native.enter;
import static io.github.panampi.mpi.internal.core.Native.refuse;
import static java.lang.Math.multiplyExact;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.mpi.Datatype;
import io.github.panampi.mpi.Datatype.Combiner;
import io.github.panampi.mpi.Datatype.Member;
import io.github.panampi.mpi.internal.datatype.DerivedType.Recipe;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.LongStream;

/** Derives datatypes. They exist in Java alone, since the library only ever gets data that is {@link PackedType}. */
public final class TypeConstructors {
    private TypeConstructors() {}

    static Datatype make(Recipe recipe, Supplier<TypeMap> pattern) {
        try (Call call = enter()) {
            recipe.datatypes().forEach(part -> call.use(DerivedType.of(part)));
            return new DerivedType(pattern.get(), recipe);
        } catch (ArithmeticException e) {
            throw refuse("The datatype would span more than 2^63 bytes");
        }
    }

    static Datatype contiguous(DerivedType old, long count) {
        checkCount("count", count);
        return make(
                new Recipe(Combiner.CONTIGUOUS, List.of(old), count),
                () -> old.map().repeat(count, old.extent()));
    }

    static Datatype vector(DerivedType old, long count, long length, long stride, boolean inBytes) {
        checkCount("count", count);
        checkCount("block length", length);
        return make(
                new Recipe(inBytes ? Combiner.HVECTOR : Combiner.VECTOR, List.of(old), count, length, stride),
                () -> old.map()
                        .repeat(length, old.extent())
                        .repeat(count, inBytes ? stride : multiplyExact(stride, old.extent())));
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
        return make(new Recipe(combiner, List.of(old), arguments), () -> {
            List<TypeMap.Block> blocks = new ArrayList<>(count);
            for (int i = 0; i < count; i++) {
                long offset = multiplyExact(displacements[i], inBytes ? 1 : old.extent());
                blocks.add(new TypeMap.Block(offset, lengths[oneLength ? 0 : i], old.map()));
            }
            return TypeMap.of(blocks);
        });
    }

    public static Datatype struct(List<Member> members) {
        List<TypeMap.Block> blocks = new ArrayList<>();
        for (Member member : members) {
            checkCount("count", member.count());
            blocks.add(new TypeMap.Block(
                    member.byteOffset(),
                    member.count(),
                    DerivedType.of(member.datatype()).map()));
        }
        Recipe recipe = new Recipe(
                Combiner.STRUCT,
                members.stream().map(Member::datatype).toList(),
                members.stream()
                        .flatMapToLong(member -> LongStream.of(member.byteOffset(), member.count()))
                        .toArray());
        return make(recipe, () -> TypeMap.of(blocks).padded());
    }

    static Datatype resized(DerivedType old, long lowerBound, long extent) {
        return make(
                new Recipe(Combiner.RESIZED, List.of(old), lowerBound, extent),
                () -> old.map().within(old.shape().repeat(0, 1, 0), lowerBound, extent));
    }

    static Datatype dup(DerivedType old) {
        return make(new Recipe(Combiner.DUP, List.of(old)), () -> old.map().repeat(1, 0));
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
