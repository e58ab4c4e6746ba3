package io.github.panampi.shmem.internal.heap;

import static io.github.panampi.shmem.internal.core.Native.RUNTIME;
import static io.github.panampi.shmem.internal.core.Native.refuse;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.NativeRuntime;
import io.github.panampi.lifecycle.Resource;
import io.github.panampi.shmem.internal.team.ActiveSet;
import io.github.panampi.shmem.internal.team.CollectiveKind;
import io.github.panampi.shmem.internal.team.Rendezvous;
import io.github.panampi.shmem.internal.team.TeamSlots;
import java.util.Arrays;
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
    public final @Nullable ActiveSet activeSet;

    private final int slot;
    private final Rendezvous rendezvous;

    TeamMembers(Heap heap, int[] pes, int slot, boolean libraryAllowed) {
        super(RUNTIME, slot <= TeamSlots.SHARED ? Release.NEVER : Release.LOCAL);
        this.heap = heap;
        this.pes = pes;
        this.slot = slot;
        this.place = indexOf(pes, heap.myPe);
        this.space = heap.slots.address(slot);
        this.activeSet = libraryAllowed ? ActiveSet.of(pes, space) : null;
        this.rendezvous = new Rendezvous(pes, place, space + TeamSlots.RENDEZVOUS);
    }

    /** Returns the PEs whose memory this one can address. */
    public static TeamMembers shared(Heap heap) {
        int[] pes = Arrays.stream(heap.world.pes)
                .filter(pe -> heap.shift(pe) != Heap.FAR)
                .toArray();
        return new TeamMembers(heap, pes, TeamSlots.SHARED, pes.length == heap.world.pes.length);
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

    /** Has all members compare the arguments of a split. Returns whether the new teams may use active sets. */
    public boolean compareSplit(Rendezvous meeting, int start, int stride, int size) {
        // The library makes a communicator for each active set, by messages with tag 1 on MPI_COMM_WORLD. A program's
        // own MPI receives could take those, and so could another thread's split.
        boolean crowded =
                heap.concurrent || NativeRuntime.of("MPI").libraryPath().isPresent();
        meeting.compare(CollectiveKind.SPLIT, start, stride, size, crowded ? 1 : 0);
        meeting.requireSameNumber(0, "the start");
        meeting.requireSameNumber(1, "the stride");
        meeting.requireSameNumber(2, "the size");
        return meeting.highest(3) == 0;
    }

    /** Makes a team of some members, or null on the others. All members call it, each with the part that it is in. */
    @Nullable
    public TeamMembers part(Rendezvous meeting, int start, int stride, int size, boolean libraryAllowed) {
        int[] chosen = new int[size];
        Arrays.setAll(chosen, i -> pes[start + i * stride]);
        int free = heap.slots.agreeOnOne(meeting);
        if (indexOf(chosen, heap.myPe) < 0) {
            heap.slots.free(free);
            return null;
        }
        TeamMembers part = new TeamMembers(heap, chosen, free, libraryAllowed);
        if (part.activeSet != null) {
            part.activeSet.introduce();
        }
        return part;
    }

    /** Every update of the slot was awaited by the collective that caused it, so no PE needs to be told. */
    @Override
    protected void release(Call call) {
        heap.slots.free(slot);
    }

    @Override
    public String toString() {
        return "The team of " + pes.length + " PEs";
    }
}
