package io.github.panampi.shmem;

import static io.github.panampi.shmem.internal.core.Native.RUNTIME;
import static io.github.panampi.shmem.internal.core.Native.enter;
import static io.github.panampi.shmem.internal.core.Native.refuse;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.shmem.internal.collective.Collective;
import io.github.panampi.shmem.internal.collective.EmulatedCollective;
import io.github.panampi.shmem.internal.heap.TeamMembers;
import io.github.panampi.shmem.internal.heap.TeamMembers.Members;
import io.github.panampi.shmem.internal.team.Rendezvous;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_barrier_all;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_sync_all;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/**
 * Some PEs, numbered from 0, that synchronize and exchange data together.
 *
 * <p>All members make the same collective calls in the same order, on the same arrays; a slice chooses a part of one.
 * If their arguments differ or are wrong, all of them throw and the team stays usable. Collectives may follow each other
 * with no barrier between, and a member may reuse both arrays as soon as its own call returns.
 *
 * {@snippet :
 * try (Team.Axes grid = shmem.world().split2d(2)) {
 *     grid.x().reduce(rowSums, values, Reduction.SUM);
 * }
 * }
 */
public final class Team implements AutoCloseable {
    /**
     * The two teams of a PE in a grid. Closing closes both.
     *
     * @param x its row: the PEs that differ from it in x
     * @param y its column
     */
    public record Axes(Team x, Team y) implements AutoCloseable {
        @Override
        public void close() {
            y.close();
            x.close();
        }
    }

    private final TeamMembers roster;

    Team(TeamMembers roster) {
        this.roster = roster;
    }

    /** Returns this PE's number in the team ({@code shmem_team_my_pe}). */
    public int myPe() {
        checkOpen();
        return roster.place;
    }

    /** Returns the number of members ({@code shmem_team_n_pes}). */
    public int peCount() {
        checkOpen();
        return roster.pes.length;
    }

    /** Returns a member's number in another team, if it is in that too ({@code shmem_team_translate_pe}). */
    public OptionalInt translate(int pe, Team other) {
        checkOpen();
        other.checkOpen();
        int translated = TeamMembers.indexOf(other.roster.pes, roster.worldPe(pe));
        return translated < 0 ? OptionalInt.empty() : OptionalInt.of(translated);
    }

    /**
     * Makes a team of the members {@code start + i * stride}, for {@code i} below {@code size}
     * ({@code shmem_team_split_strided}). This is collective. The stride may be any number, even a negative one.
     *
     * @return the team on its members, and nothing on the others
     */
    public Optional<Team> splitStrided(int start, int stride, int size) {
        try (Call call = enter();
                Rendezvous meeting = roster.begin(call)) {
            boolean libraryAllowed = roster.compareSplit(meeting, start, stride, size);
            long last = start + (size - 1L) * stride;
            if (size < 1
                    || (stride == 0 && size > 1)
                    || Math.min(start, last) < 0
                    || Math.max(start, last) >= roster.pes.length) {
                throw refuse("A team of " + roster.pes.length + " has no " + size + " different PEs from " + start
                        + " at stride " + stride);
            }
            Members chosen = new Members(start, stride, size);
            return Optional.ofNullable(roster.part(call, meeting, chosen, List.of(chosen), libraryAllowed))
                    .map(Team::new);
        }
    }

    /**
     * Lays the members out in rows of {@code xRange}, of which the last may be short, and makes a team of each row and
     * each column ({@code shmem_team_split_2d}). This is collective.
     */
    public Axes split2d(int xRange) {
        try (Call call = enter();
                Rendezvous meeting = roster.begin(call)) {
            boolean libraryAllowed = roster.compareSplit(meeting, -1, 0, xRange);
            if (xRange < 1) {
                throw refuse("A row needs at least one PE, not " + xRange);
            }
            int size = roster.pes.length;
            int width = Math.min(xRange, size);
            List<Members> rows = IntStream.range(0, Math.ceilDiv(size, width))
                    .mapToObj(y -> new Members(y * width, 1, Math.min(width, size - y * width)))
                    .toList();
            List<Members> columns = IntStream.range(0, width)
                    .mapToObj(x -> new Members(x, width, Math.ceilDiv(size - x, width)))
                    .toList();
            TeamMembers row = Objects.requireNonNull(
                    roster.part(call, meeting, rows.get(roster.place / width), rows, libraryAllowed));
            try {
                TeamMembers column =
                        roster.part(call, meeting, columns.get(roster.place % width), columns, libraryAllowed);
                return new Axes(new Team(row), new Team(Objects.requireNonNull(column)));
            } catch (IllegalStateException noSlotLeft) {
                row.close();
                throw noSlotLeft;
            }
        }
    }

    /** Returns a new context that numbers PEs as this team does ({@code shmem_team_create_ctx}). Not collective. */
    public Context newContext() {
        try (Call call = enter()) {
            return roster.heap.openChannel(call, call.use(roster).pes);
        }
    }

    /** Waits until every member is here ({@code shmem_team_sync}). Remote updates may still be under way. */
    public void sync() {
        try (Call call = enter();
                Rendezvous meeting = roster.begin(call)) {
            if (roster.equals(roster.heap.world)) {
                shmem_sync_all.call();
            } else if (roster.library != null) {
                roster.library.sync();
            } else {
                new EmulatedCollective(roster, meeting).barrier();
            }
        }
    }

    /** Completes the default context's operations, and waits until every member has ({@code shmem_barrier}). */
    public void barrier() {
        try (Call call = enter();
                Rendezvous meeting = roster.begin(call)) {
            try {
                roster.heap.standard.deliver(call);
            } finally {
                if (roster.equals(roster.heap.world)) {
                    shmem_barrier_all.call();
                } else if (roster.library != null) {
                    roster.library.barrier();
                } else {
                    new EmulatedCollective(roster, meeting).barrier();
                }
            }
        }
    }

    /**
     * Copies the root's source to the destination of every member, the root included ({@code shmem_broadcast}). The
     * two have the same length, and may be the same array.
     */
    public <A> void broadcast(SymArray<A> dest, SymArray<A> source, int root) {
        try (Call call = enter();
                Rendezvous meeting = roster.begin(call)) {
            new Collective(call, roster, meeting, dest.operand(), source.operand()).broadcast(root);
        }
    }

    /**
     * Joins the members' sources, in their order, at the start of every destination ({@code shmem_fcollect}). The
     * sources begin at the same element and may differ in length ({@code shmem_collect}).
     *
     * @return the number of elements collected
     */
    public <A> long collect(SymArray<A> dest, SymArray<A> source) {
        try (Call call = enter();
                Rendezvous meeting = roster.begin(call)) {
            return new Collective(call, roster, meeting, dest.operand(), source.operand()).collect();
        }
    }

    /**
     * Cuts both arrays into one block for each member, and copies block {@code j} of member {@code i} to block
     * {@code i} of member {@code j} ({@code shmem_alltoall}).
     */
    public <A> void allToAll(SymArray<A> dest, SymArray<A> source) {
        try (Call call = enter();
                Rendezvous meeting = roster.begin(call)) {
            new Collective(call, roster, meeting, dest.operand(), source.operand()).allToAll();
        }
    }

    /** As {@link #allToAll}, with blocks of {@code count} elements that lie a stride apart ({@code shmem_alltoalls}). */
    public <A> void allToAllStrided(
            SymArray<A> dest, long destStride, SymArray<A> source, long sourceStride, long count) {
        try (Call call = enter();
                Rendezvous meeting = roster.begin(call)) {
            new Collective(call, roster, meeting, dest.operand(), source.operand())
                    .allToAll(destStride, sourceStride, count);
        }
    }

    /**
     * Combines the members' sources, element by element, into every destination ({@code shmem_sum_reduce} and its
     * kin). The two have the same length, and may be the same array.
     */
    public <A> void reduce(SymArray<A> dest, SymArray<A> source, Reduction op) {
        try (Call call = enter();
                Rendezvous meeting = roster.begin(call)) {
            new Collective(call, roster, meeting, dest.operand(), source.operand()).reduce(op);
        }
    }

    /**
     * Ends this PE's part in the team, without waiting for the others ({@code shmem_team_destroy}). Closing again, or
     * closing the world or the shared team, does nothing.
     */
    @Override
    public void close() {
        roster.close();
    }

    @Override
    public String toString() {
        return "team of " + roster.pes.length + " PEs";
    }

    private void checkOpen() {
        RUNTIME.checkOpen();
        roster.checkOpen();
    }
}
