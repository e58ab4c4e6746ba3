package mpi;

import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Processes in an order. It is a list of ranks in the world, and holds nothing native, since programs never free it. */
public final class Group {
    static final Group NULL = new Group(null);

    private final int @Nullable [] members;
    /** Programs ask for it in their inner loops. */
    private final int rank;

    Group(int @Nullable [] members) {
        this.members = members;
        rank = members == null ? MPI.UNDEFINED : rankOf(Session.rank());
    }

    /** Returns the same members, and closes the typed group. */
    static Group of(io.github.panampi.mpi.Group typed) {
        try (typed;
                var world = Session.mpi().world().group()) {
            return new Group(IntStream.range(0, typed.size())
                    .map(member -> typed.translate(member, world).orElse(MPI.UNDEFINED))
                    .toArray());
        }
    }

    /** Returns a typed group, which the caller closes. */
    io.github.panampi.mpi.Group typed() {
        try (var world = Session.mpi().world().group()) {
            return world.include(members());
        }
    }

    private int[] members() {
        if (members == null) {
            throw Errors.refuse("The group is MPI.GROUP_NULL");
        }
        return members;
    }

    int inWorld(int member) {
        if (member < 0 || member >= Size()) {
            throw Errors.refuse("There is no rank " + member + " among " + Size() + " ranks");
        }
        return members()[member];
    }

    private int rankOf(int inWorld) {
        int[] all = members();
        return IntStream.range(0, all.length)
                .filter(i -> all[i] == inWorld)
                .findFirst()
                .orElse(MPI.UNDEFINED);
    }

    private BitSet set() {
        BitSet set = new BitSet();
        Arrays.stream(members()).forEach(set::set);
        return set;
    }

    /** Returns the number of members ({@code MPI_Group_size}). */
    public int Size() {
        return members().length;
    }

    /** Returns this process's rank, or {@link MPI#UNDEFINED} if it is no member ({@code MPI_Group_rank}). */
    public int Rank() {
        return rank;
    }

    /** Returns the ranks that members of one group have in another ({@code MPI_Group_translate_ranks}). */
    public static int[] Translate_ranks(Group group1, int[] ranks1, Group group2) {
        return Arrays.stream(ranks1)
                .map(member -> group2.rankOf(group1.inWorld(member)))
                .toArray();
    }

    /** Returns {@link MPI#IDENT}, {@link MPI#SIMILAR} or {@link MPI#UNEQUAL} ({@code MPI_Group_compare}). */
    public static int Compare(Group group1, Group group2) {
        if (Arrays.equals(group1.members(), group2.members())) {
            return MPI.IDENT;
        }
        return group1.set().equals(group2.set()) ? MPI.SIMILAR : MPI.UNEQUAL;
    }

    /** Returns the first group's members, and then the rest of the second's ({@code MPI_Group_union}). */
    public static Group Union(Group group1, Group group2) {
        return of(IntStream.concat(Arrays.stream(group1.members()), Arrays.stream(group2.members()))
                .distinct());
    }

    /** Returns those of the first group's members that are in the second ({@code MPI_Group_intersection}). */
    public static Group Intersection(Group group1, Group group2) {
        return of(Arrays.stream(group1.members()).filter(group2.set()::get));
    }

    /** Returns those of the first group's members that are not in the second ({@code MPI_Group_difference}). */
    public static Group Difference(Group group1, Group group2) {
        BitSet others = group2.set();
        return of(Arrays.stream(group1.members()).filter(member -> !others.get(member)));
    }

    private static Group of(IntStream inWorld) {
        int[] members = inWorld.toArray();
        return members.length == 0 ? MPI.GROUP_EMPTY : new Group(members);
    }

    /** Returns some members, in the order given ({@code MPI_Group_incl}). */
    public Group Incl(int[] ranks) {
        Group chosen = of(Arrays.stream(ranks).map(this::inWorld));
        if (chosen.set().cardinality() < ranks.length) {
            throw Errors.refuse("A rank is named twice in " + Arrays.toString(ranks));
        }
        return chosen;
    }

    /** Returns all members but some ({@code MPI_Group_excl}). */
    public Group Excl(int[] ranks) {
        return Difference(this, Incl(ranks));
    }

    /** Returns the members in ranges, each of a first rank, a last rank and a stride ({@code MPI_Group_range_incl}). */
    public Group Range_incl(int[][] ranges) {
        return Incl(Arrays.stream(ranges).flatMapToInt(this::ranksIn).toArray());
    }

    /** Returns all members but those in ranges ({@code MPI_Group_range_excl}). */
    public Group Range_excl(int[][] ranges) {
        return Difference(this, Range_incl(ranges));
    }

    private IntStream ranksIn(int[] range) {
        if (range.length < 3 || range[2] == 0) {
            throw Errors.refuse(Arrays.toString(range) + " is not a first rank, a last rank and a stride other than 0");
        }
        long steps = Math.floorDiv((long) range[1] - range[0], range[2]);
        // One rank too many is enough for the refusal.
        return IntStream.rangeClosed(0, Math.clamp(steps, -1, Size())).map(step -> range[0] + step * range[2]);
    }

    /** Does nothing, since a group holds nothing native ({@code MPI_Group_free}). */
    public void free() {}

    /** Does nothing. Programs call it in place of {@link #free}. */
    @Override
    @SuppressWarnings({"removal", "Finalize"})
    public void finalize() {}
}
