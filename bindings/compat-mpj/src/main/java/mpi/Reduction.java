package mpi;

import io.github.panampi.memory.Buf;
import io.github.panampi.mpi.Pieces;
import java.util.Arrays;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** One rank's part in a reduction. The library combines primitives; objects are collected, and combined in Java. */
final class Reduction {
    private final io.github.panampi.mpi.Comm comm;
    private final Slice data;
    private final Datatype type;
    private final Op op;

    Reduction(Comm comm, Slice data, Datatype type, Op op) {
        op.check(type);
        this.comm = comm.typed();
        this.data = data;
        this.type = type;
        this.op = op;
    }

    /** The result is null on all ranks but the root. */
    void toRoot(@Nullable Slice result, int root) {
        if (data.holdsObjects()) {
            Pieces<?> all = comm.gatherV(data.parcel(), root);
            if (result != null) {
                fold(all, comm.size(), result);
            }
        } else if (result == null) {
            withOp(data.data(), (mine, how) -> comm.reduce(mine, null, how, root));
        } else {
            into(result, (mine, room, how) -> comm.reduce(mine, room, how, root));
        }
    }

    void toAll(Slice result) {
        if (data.holdsObjects()) {
            fold(comm.allGatherV(data.parcel()), comm.size(), result);
        } else {
            into(result, comm::allReduce);
        }
    }

    void scan(Slice result) {
        if (data.holdsObjects()) {
            fold(comm.allGatherV(data.parcel()), comm.rank() + 1, result);
        } else {
            into(result, comm::scan);
        }
    }

    void scatter(int[] counts, Slice result) {
        if (op.builtIn() == null) {
            // A function is given all items at once, so the library cannot cut them up.
            Slice all = data.blank();
            toAll(all);
            int before = Arrays.stream(counts, 0, comm.rank()).sum();
            result.scatter(all.part(before, result.count()).gather(), result.elements());
        } else {
            long[] elements = Arrays.stream(counts)
                    .mapToLong(count -> (long) count * type.Size())
                    .toArray();
            into(result, (mine, room, how) -> comm.reduceScatterV(Pieces.of(mine, elements), room, how));
        }
    }

    private interface Call {
        void run(Buf<?> mine, Buf<?> room, io.github.panampi.mpi.Op how);
    }

    private void into(Slice result, Call call) {
        Slice.Room room = result.room();
        withOp(data.dataApartFrom(result.array()), (mine, how) -> call.run(mine, room.buf(), how));
        room.keep(result.elements());
    }

    private void withOp(Buf<?> mine, BiConsumer<Buf<?>, io.github.panampi.mpi.Op> call) {
        var builtIn = op.builtIn();
        if (builtIn != null) {
            call.accept(mine, builtIn);
        } else if (mine.count() > 0) {
            // Programs count on getting the whole array in one call, so it is one item to the library.
            try (var whole = io.github.panampi.mpi.Datatype.of(mine.type()).contiguous(mine.count())) {
                call.accept(whole.over(mine, 1), op.over(data, type));
            }
        }
    }

    /** Combines the first ranks' objects in order. They are copies, since a function changes what it is given. */
    private void fold(Pieces<?> all, int ranks, Slice result) {
        Slice sum = result.blank();
        sum.unwrap(all.get(0).toArray());
        for (int rank = 1; rank < ranks; rank++) {
            Slice next = result.blank();
            next.unwrap(all.get(rank).toArray());
            op.call(sum, next, type);
            sum = next;
        }
        result.scatter(sum.gather(), sum.elements());
    }
}
