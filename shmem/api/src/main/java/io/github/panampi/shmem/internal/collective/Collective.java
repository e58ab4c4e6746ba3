package io.github.panampi.shmem.internal.collective;

import static io.github.panampi.shmem.internal.core.Native.onThisPe;
import static io.github.panampi.shmem.internal.core.Native.refuse;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.lifecycle.tools.OwnWork;
import io.github.panampi.shmem.Reduction;
import io.github.panampi.shmem.internal.core.Arithmetic;
import io.github.panampi.shmem.internal.core.Element;
import io.github.panampi.shmem.internal.heap.TeamMembers;
import io.github.panampi.shmem.internal.rma.StridedTransfer;
import io.github.panampi.shmem.internal.team.CollectiveKind;
import io.github.panampi.shmem.internal.team.LibraryTeam;
import io.github.panampi.shmem.internal.team.Rendezvous;
import io.github.panampi.shmem.internal.team.TeamSlots;
import io.github.panampi.shmem.raw.neutral.Calls.pshmem_long_g;
import io.github.panampi.tool.Span;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One collective operation of a team that moves data. The members first compare their arguments, and check them only
 * then, so that either all throw or none does.
 */
@SuppressWarnings("EnumOrdinal") // PEs compare constants by ordinal. They all run the same jar, and nothing is stored.
public final class Collective {
    private static final int SOURCE_COUNT = 4;
    private static final int FIRST_EXTRA = 5;

    private final Call call;
    private final TeamMembers team;
    private final Rendezvous meeting;
    private final Operand dest;
    private final Operand source;
    private final Element element;

    public Collective(Call call, TeamMembers team, Rendezvous meeting, Operand dest, Operand source) {
        call.use(dest.allocation());
        call.use(source.allocation());
        this.call = call;
        this.team = team;
        this.meeting = meeting;
        this.dest = dest;
        this.source = source;
        this.element = dest.element();
    }

    public void broadcast(int root) {
        meeting.announce(root, null, element, dest.count());
        compare(CollectiveKind.BROADCAST, root, 0, 0);
        meeting.requireSameNumber(FIRST_EXTRA, "the root");
        requireEqualCounts();
        requireApart(true);
        if (team.worldPe(root) == team.heap.myPe) {
            MemorySegment.copy(Mem.ALL, source.address(), Mem.ALL, dest.address(), dest.byteSize());
        }
        LibraryTeam library = library();
        if (library != null) {
            library.broadcast(element, dest.address(), source.address(), dest.count(), root);
        } else {
            try (var _ = emulating(CollectiveKind.BROADCAST)) {
                new EmulatedCollective(team, meeting).broadcast(dest, source, root);
            }
        }
    }

    public long collect() {
        Mem.putLong(team.space + TeamSlots.SHARE, source.count());
        meeting.announce(-1, null, element, dest.count());
        compare(CollectiveKind.COLLECT, 0, 0, 0);
        boolean equal = meeting.same(SOURCE_COUNT);
        long longest = meeting.highest(SOURCE_COUNT);
        long[] counts = new long[team.pes.length];
        Arrays.setAll(counts, pe -> equal ? longest : pshmem_long_g.call(team.space + TeamSlots.SHARE, team.pes[pe]));
        if (!equal) {
            meeting.compare(CollectiveKind.SYNC);
        }
        long total = Arrays.stream(counts).sum();
        if (total > dest.count()) {
            throw refuse("The PEs give " + total + " elements, which do not fit the " + dest);
        }
        requireApart(false, total * element.width, longest * element.width);
        LibraryTeam library = library();
        if (library == null) {
            try (var _ = emulating(CollectiveKind.COLLECT)) {
                new EmulatedCollective(team, meeting).collect(dest, source, counts);
            }
        } else if (equal) {
            library.collectEqual(element, dest.address(), source.address(), longest);
        } else {
            library.collect(element, dest.address(), source.address(), source.count());
        }
        return total;
    }

    public void allToAll() {
        meeting.announce(-1, null, element, dest.count());
        compare(CollectiveKind.ALL_TO_ALL, 1, 1, dest.count() / team.pes.length);
        requireEqualCounts();
        requireSameStrides();
        if (dest.count() % team.pes.length != 0) {
            throw refuse("The " + dest + " does not divide into equal blocks for " + team.pes.length + " PEs");
        }
        exchange(1, 1, dest.count() / team.pes.length);
    }

    public void allToAll(long destStride, long sourceStride, long count) {
        meeting.announce(-1, null, element, count);
        compare(CollectiveKind.ALL_TO_ALL, destStride, sourceStride, count);
        meeting.requireSameNumber(SOURCE_COUNT, "the length of the source");
        requireSameStrides();
        requireRoom(dest, destStride, count);
        requireRoom(source, sourceStride, count);
        exchange(destStride, sourceStride, count);
    }

    private void exchange(long destStride, long sourceStride, long count) {
        requireApart(false);
        LibraryTeam library = library();
        if (library == null) {
            try (var _ = emulating(CollectiveKind.ALL_TO_ALL)) {
                new EmulatedCollective(team, meeting).allToAll(dest, destStride, source, sourceStride, count);
            }
        } else if (destStride == 1 && sourceStride == 1) {
            library.allToAll(element, dest.address(), source.address(), count);
        } else {
            library.allToAll(element, dest.address(), destStride, source.address(), sourceStride, count);
        }
    }

    public void reduce(Reduction op) {
        meeting.announce(-1, op, element, dest.count());
        compare(CollectiveKind.REDUCE, op.ordinal(), 0, 0);
        meeting.requireSame(FIRST_EXTRA, "the operation");
        requireEqualCounts();
        requireApart(true);
        if (!Arithmetic.applies(op, element)) {
            throw refuse("Reduction." + op + " does not apply to " + element + "s");
        }
        LibraryTeam library = team.library;
        if (library != null && library.reduces(element, dest.count())) {
            library.reduce(element, op, dest.address(), source.address(), dest.count());
        } else {
            try (var _ = emulating(CollectiveKind.REDUCE)) {
                new EmulatedCollective(team, meeting).reduce(call, dest, source, op);
            }
        }
    }

    private static @Nullable OwnWork emulating(CollectiveKind kind) {
        return OwnWork.begin(Span.Kind.EMULATION, kind.routine);
    }

    private @Nullable LibraryTeam library() {
        return team.library != null && team.library.carries(element, dest.count()) ? team.library : null;
    }

    private void compare(CollectiveKind step, long first, long second, long third) {
        // Offsets, since the heap need not lie at the same address on every PE.
        long base = team.heap.world.space;
        long types = element == source.element() ? element.ordinal() : -1;
        meeting.compare(
                step,
                types,
                dest.address() - base,
                source.address() - base,
                dest.count(),
                source.count(),
                first,
                second,
                third);
        meeting.requireSame(0, "the type of the elements");
        meeting.requireSame(1, "the destination, or where its slice begins");
        meeting.requireSame(2, "the source, or where its slice begins");
        meeting.requireSameNumber(3, "the length of the destination");
        if (types < 0) {
            throw refuse("The " + source + " does not match the " + dest);
        }
    }

    private void requireEqualCounts() {
        meeting.requireSameNumber(SOURCE_COUNT, "the length of the source");
        if (dest.count() != source.count()) {
            throw refuse("The source has " + source.count() + " elements and the destination " + dest.count()
                    + ": take a slice of the longer one");
        }
    }

    private void requireSameStrides() {
        meeting.requireSameNumber(FIRST_EXTRA, "the stride of the destination");
        meeting.requireSameNumber(FIRST_EXTRA + 1, "the stride of the source");
        meeting.requireSameNumber(FIRST_EXTRA + 2, "the number of elements for each PE");
    }

    private void requireRoom(Operand array, long stride, long count) {
        if (StridedTransfer.span(count, stride) > array.count()
                || StridedTransfer.span(count * team.pes.length, stride) > array.count()) {
            throw new IndexOutOfBoundsException(team.pes.length + " blocks of " + count + " elements at stride "
                    + stride + " do not fit the " + array + onThisPe());
        }
    }

    private void requireApart(boolean mayCoincide) {
        requireApart(mayCoincide, dest.byteSize(), source.byteSize());
    }

    private void requireApart(boolean mayCoincide, long destBytes, long sourceBytes) {
        boolean overlap = Math.max(dest.address(), source.address())
                < Math.min(dest.address() + destBytes, source.address() + sourceBytes);
        if (overlap && !(mayCoincide && dest.address() == source.address())) {
            throw refuse(
                    "The source and the destination must " + (mayCoincide ? "be the same or " : "") + "not overlap");
        }
    }
}
