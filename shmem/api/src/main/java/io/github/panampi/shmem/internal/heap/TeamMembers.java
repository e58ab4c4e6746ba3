package io.github.panampi.shmem.internal.heap;

import static io.github.panampi.shmem.internal.core.Native.RUNTIME;
import static io.github.panampi.shmem.internal.core.Native.refuse;
import static io.github.panampi.shmem.raw.neutral.Constants.SHMEM_TEAM_WORLD;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.NativeRuntime;
import io.github.panampi.lifecycle.Resource;
import io.github.panampi.shmem.internal.team.ActiveSet;
import io.github.panampi.shmem.internal.team.CollectiveKind;
import io.github.panampi.shmem.internal.team.LibraryTeam;
import io.github.panampi.shmem.internal.team.NativeTeam;
import io.github.panampi.shmem.internal.team.Rendezvous;
import io.github.panampi.shmem.internal.team.TeamSlots;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The members of a team, and its slot of symmetric work space. */
public final class TeamMembers extends Resource {
    public final Heap heap;
    /** The members' numbers in the world. */
    public final int[] pes;
    /** This PE's number in the team. */
    public final int place;
    /** The address of the slot. */
    public final long space;
    /** The library's name for these PEs, if its collectives may be used on them. */
    public final @Nullable LibraryTeam library;

    private final int slot;
    private final Rendezvous rendezvous;

    /** Some members of a team, by their numbers in it. */
    public record Members(int start, int stride, int size) {}

    private TeamMembers(Heap heap, int[] pes, int slot, @Nullable NativeTeam own, boolean libraryAllowed) {
        super(RUNTIME, slot <= TeamSlots.SHARED ? Release.NEVER : Release.LOCAL);
        this.heap = heap;
        this.pes = pes;
        this.slot = slot;
        this.place = indexOf(pes, heap.myPe);
        this.space = heap.slots.address(slot);
        this.library = own != null ? own : libraryAllowed ? ActiveSet.of(pes, space) : null;
        this.rendezvous = new Rendezvous(pes, place, space + TeamSlots.RENDEZVOUS);
    }

    static TeamMembers world(Heap heap, int[] pes) {
        NativeTeam own = heap.abilities.sandia() ? new NativeTeam(SHMEM_TEAM_WORLD) : null;
        return new TeamMembers(heap, pes, TeamSlots.WORLD, own, true);
    }

    /** Returns the PEs whose memory this one can address. */
    public static TeamMembers shared(Heap heap) {
        int[] pes = Arrays.stream(heap.world.pes)
                .filter(pe -> heap.shift(pe) != Heap.FAR)
                .toArray();
        return new TeamMembers(
                heap, pes, TeamSlots.SHARED, null, heap.abilities.sandia() || pes.length == heap.world.pes.length);
    }

    public static int indexOf(int[] pes, int pe) {
        for (int i = 0; i < pes.length; i++) {
            if (pes[i] == pe) {
                return i;
            }
        }
        return -1;
    }

    static IllegalArgumentException noSuchPe(int pe, int count) {
        return refuse("There is no PE " + pe + ": they are numbered from 0 to " + (count - 1));
    }

    public int worldPe(int pe) {
        if (pe < 0 || pe >= pes.length) {
            throw noSuchPe(pe, pes.length);
        }
        return pes[pe];
    }

    /** Begins a collective operation, which lasts until the result is closed. */
    public Rendezvous begin(Call call) {
        return call.use(this).rendezvous.begin(call);
    }

    /** Has all members compare the arguments of a split. Returns whether the library may learn of the new teams. */
    public boolean compareSplit(Rendezvous meeting, int start, int stride, int size) {
        // Open MPI makes a communicator for each active set, by messages with tag 1 on MPI_COMM_WORLD. A program's own
        // MPI
        // receives could take those, and so could another thread's split. Sandia's teams overlap in their work space.
        boolean crowded = heap.concurrent
                || (!heap.abilities.sandia()
                        && NativeRuntime.of("MPI").libraryPath().isPresent());
        meeting.compare(CollectiveKind.SPLIT, start, stride, size, crowded ? 1 : 0);
        meeting.requireSameNumber(0, "the start");
        meeting.requireSameNumber(1, "the stride");
        meeting.requireSameNumber(2, "the size");
        return meeting.highest(3) == 0;
    }

    /**
     * Makes teams that have no member in common, on all members of this one at once.
     *
     * @param mine the one of them that this PE is in, if it is in any
     * @return that team, or null
     */
    @Nullable
    public TeamMembers part(Call call, Rendezvous meeting, Members mine, List<Members> all, boolean libraryAllowed) {
        int[] chosen = new int[mine.size];
        Arrays.setAll(chosen, i -> pes[mine.start + i * mine.stride]);
        int free = heap.slots.agreeOnOne(meeting);
        NativeTeam own = null;
        if (libraryAllowed && library instanceof NativeTeam parent && meetsLimit(meeting, free)) {
            for (Members each : all) {
                // Its collectives count upwards from the first member.
                NativeTeam made = each.stride > 0 ? parent.split(call, each.start, each.stride, each.size) : null;
                own = made == null ? own : made;
            }
        }
        if (indexOf(chosen, heap.myPe) < 0) {
            heap.slots.free(free);
            return null;
        }
        TeamMembers part = new TeamMembers(heap, chosen, free, own, libraryAllowed);
        if (part.library instanceof ActiveSet set) {
            set.introduce();
        }
        return part;
    }

    /** The library has room for only a few teams, so those in the later slots do without it. */
    private static boolean meetsLimit(Rendezvous meeting, int slot) {
        meeting.compare(CollectiveKind.SPLIT, slot - TeamSlots.SHARED > NativeTeam.limit() ? 1 : 0);
        return meeting.highest(0) == 0;
    }

    /** Every update of the slot was awaited by the collective that caused it, so no PE needs to be told. */
    @Override
    protected void release(Call call) {
        if (library instanceof NativeTeam own) {
            own.destroy();
        }
        heap.slots.free(slot);
    }

    @Override
    public String toString() {
        return "The team of " + pes.length + " PEs";
    }
}
