package mpi;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An ordered set of processes ({@code MPI_Group}). */
public final class Group implements Freeable {
    private io.github.panampi.mpi.@Nullable Group typed;
    private boolean freed;

    /** Makes a group, or with null {@link MPI#GROUP_EMPTY}, which takes an open runtime and so is made at first use. */
    Group(io.github.panampi.mpi.@Nullable Group typed) {
        this.typed = typed;
    }

    /** Returns the number of members ({@code MPI_Group_size}). */
    public int getSize() throws MPIException {
        return Errors.WORLD.get(() -> typed().size());
    }

    /** Returns this process's rank, or {@link MPI#UNDEFINED} ({@code MPI_Group_rank}). */
    public int getRank() throws MPIException {
        return Errors.WORLD.get(() -> typed().rank()).orElse(MPI.UNDEFINED);
    }

    /** Frees the group ({@code MPI_Group_free}). */
    @Override
    public void free() throws MPIException {
        if (!equals(MPI.GROUP_EMPTY)) {
            Errors.WORLD.run(() -> typed().close());
            freed = true;
        }
    }

    /** Tells whether this was freed. */
    public boolean isNull() {
        return freed;
    }

    /** Returns the ranks that some members have in another group, or {@link MPI#UNDEFINED} ({@code MPI_Group_translate_ranks}). */
    public static int[] translateRanks(Group group1, int[] ranks1, Group group2) throws MPIException {
        var from = group1.typed();
        var to = group2.typed();
        return Errors.WORLD.get(
                MPI.ERR_RANK,
                () -> IntStream.of(ranks1)
                        .map(rank -> rank == MPI.PROC_NULL
                                ? rank
                                : from.translate(rank, to).orElse(MPI.UNDEFINED))
                        .toArray());
    }

    /** Returns {@link MPI#IDENT}, {@link MPI#SIMILAR} or {@link MPI#UNEQUAL} ({@code MPI_Group_compare}). */
    public static int compare(Group group1, Group group2) throws MPIException {
        return Ranks.fromTyped(Errors.WORLD.get(() -> group1.typed().compare(group2.typed())));
    }

    /** Returns the first group's members, and then the second's others ({@code MPI_Group_union}). */
    public static Group union(Group group1, Group group2) throws MPIException {
        return made(() -> group1.typed().union(group2.typed()));
    }

    /** Returns the first group's members that are in the second ({@code MPI_Group_intersection}). */
    public static Group intersection(Group group1, Group group2) throws MPIException {
        return made(() -> group1.typed().intersection(group2.typed()));
    }

    /** Returns the first group's members that are not in the second ({@code MPI_Group_difference}). */
    public static Group difference(Group group1, Group group2) throws MPIException {
        return made(() -> group1.typed().difference(group2.typed()));
    }

    /** Returns some members, in the order given ({@code MPI_Group_incl}). */
    public Group incl(int[] ranks) throws MPIException {
        return made(() -> typed().include(ranks));
    }

    /** Returns all members but some ({@code MPI_Group_excl}). */
    public Group excl(int[] ranks) throws MPIException {
        return made(() -> typed().exclude(ranks));
    }

    /** Returns the members in some ranges, each a first rank, a last one and a stride ({@code MPI_Group_range_incl}). */
    public Group rangeIncl(int[][] ranges) throws MPIException {
        return incl(spelledOut(ranges));
    }

    /** Returns the members outside some ranges ({@code MPI_Group_range_excl}). */
    public Group rangeExcl(int[][] ranges) throws MPIException {
        return excl(spelledOut(ranges));
    }

    private int[] spelledOut(int[][] ranges) throws MPIException {
        int size = getSize();
        IntStream.Builder ranks = IntStream.builder();
        for (int[] range : ranges) {
            long steps = range.length < 3 || range[2] == 0 ? -1 : Math.floorDiv((long) range[1] - range[0], range[2]);
            if (steps < 0 || steps >= size) {
                throw Errors.WORLD.raise(
                        MPI.ERR_RANK,
                        Arrays.toString(range) + " is not a first rank, a last one and a stride among " + size
                                + " ranks");
            }
            for (int i = 0; i <= steps; i++) {
                ranks.add(range[0] + i * range[2]);
            }
        }
        return ranks.build().toArray();
    }

    private static Group made(Errors.Query<io.github.panampi.mpi.Group> how) throws MPIException {
        return new Group(Errors.WORLD.get(MPI.ERR_RANK, how));
    }

    io.github.panampi.mpi.Group typed() throws MPIException {
        if (freed) {
            throw Errors.WORLD.raise(MPI.ERR_GROUP, "The group was freed");
        }
        if (typed == null) {
            try (var self = Session.mpi().self().group()) {
                typed = self.exclude(0);
            }
        }
        return typed;
    }
}
