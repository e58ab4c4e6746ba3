package io.github.panampi.shmem.internal.heap;

import static io.github.panampi.shmem.internal.core.Native.DEFAULT_CONTEXT;
import static io.github.panampi.shmem.internal.core.Native.enter;
import static io.github.panampi.shmem.internal.core.Native.onThisPe;
import static io.github.panampi.shmem.internal.core.Native.refuse;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.Protocol;
import io.github.panampi.lifecycle.Resource;
import io.github.panampi.lifecycle.Threading;
import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.shmem.internal.core.Element;
import io.github.panampi.shmem.internal.core.Settings;
import io.github.panampi.shmem.internal.rma.SameHostPath;
import io.github.panampi.shmem.internal.team.ClosingCount;
import io.github.panampi.shmem.internal.team.CollectiveKind;
import io.github.panampi.shmem.internal.team.Rendezvous;
import io.github.panampi.shmem.internal.team.TeamSlots;
import io.github.panampi.shmem.internal.vendor.Abilities;
import io.github.panampi.shmem.raw.neutral.Calls.pshmem_barrier_all;
import io.github.panampi.shmem.raw.neutral.Calls.pshmem_int64_atomic_fetch_xor;
import io.github.panampi.shmem.raw.neutral.Calls.pshmem_long_atomic_fetch;
import io.github.panampi.shmem.raw.neutral.Calls.pshmem_long_atomic_swap;
import io.github.panampi.shmem.raw.neutral.Calls.pshmem_ptr;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_align;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_ctx_create;
import java.lang.foreign.MemorySegment;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The symmetric heap of this PE, and what its arrays, contexts and teams share. */
@SuppressWarnings("EnumOrdinal") // PEs compare constants by ordinal. They all run the same jar, and nothing is stored.
public final class Heap {
    /** In place of a shift, for a PE whose memory this one cannot address. */
    public static final long FAR = Long.MIN_VALUE;

    /** More than any heap, and too little to overflow the library's arithmetic. */
    private static final long TOO_LARGE = 1L << 46;

    private static long[] shiftsOfThisProcess = {};

    public final int myPe;
    final Settings options;
    public final Abilities abilities;
    public final boolean concurrent;
    /** Whether puts and gets may bypass the library. */
    public final boolean sameHost;

    /** Whether single values may take the {@link SameHostPath}. */
    public final boolean shortcuts;

    final TeamSlots slots;
    public final ClosingCount closing;
    public final TeamMembers world;
    /** The default context. */
    public final NativeContext standard;

    private final long[] shifts;
    private final Set<NativeContext> channels = ConcurrentHashMap.newKeySet();
    private final Set<MemorySegment.Scope> lifetimes = ConcurrentHashMap.newKeySet();
    private final Queue<Long> spareContexts = new ConcurrentLinkedQueue<>();
    private volatile @Nullable Boolean fetchesBitwise;

    /** Sets up on every PE at once. */
    @SuppressWarnings("StaticAssignmentInConstructor")
    public Heap(Protocol library, Abilities abilities, Settings options, boolean watched) {
        this.myPe = library.rank();
        this.options = options;
        this.abilities = abilities;
        this.concurrent = library.threading() == Threading.MULTIPLE;
        this.shortcuts = !watched && !concurrent;
        this.sameHost = options.sameHost() && !watched;
        int[] everyPe = new int[library.size()];
        slots = new TeamSlots(everyPe.length);
        closing = new ClosingCount(slots.end(), everyPe.length);
        shifts = new long[everyPe.length];
        for (int pe = 0; pe < everyPe.length; pe++) {
            everyPe[pe] = pe;
            long mapped = pshmem_ptr.call(slots.address(TeamSlots.WORLD), pe);
            shifts[pe] = mapped == 0 ? FAR : mapped - slots.address(TeamSlots.WORLD);
        }
        shiftsOfThisProcess = shifts;
        world = TeamMembers.world(this, everyPe);
        standard = new NativeContext(this, DEFAULT_CONTEXT, everyPe, Resource.Release.NEVER);
        pshmem_barrier_all.call();
    }

    /** Returns what to add to a symmetric address to get the same place on another PE, or {@link #FAR}. */
    public long shift(int pe) {
        return shifts[pe];
    }

    /** Returns the {@link #shift} of every PE, from the one heap that a process ever has. */
    public static long[] shiftsOfThisProcess() {
        return shiftsOfThisProcess;
    }

    /** Allocates zeroed memory on every PE, or throws on every PE. */
    public Allocation allocate(Element element, long count, long alignment) {
        try (Call call = enter();
                Rendezvous meeting = world.begin(call)) {
            meeting.announce(-1, null, element, count);
            meeting.compare(CollectiveKind.ALLOCATE, options.heapSize(), element.ordinal(), count, alignment);
            meeting.requireSameNumber(0, "the size of the symmetric heap");
            meeting.requireSame(1, "the type of the elements");
            meeting.requireSameNumber(2, "the number of elements");
            meeting.requireSameNumber(3, "the alignment");
            if (count < 0) {
                throw refuse("Cannot allocate " + count + " elements");
            }
            if (count > TOO_LARGE || alignment > TOO_LARGE) {
                throw exhausted(element, count);
            }
            // Whole words, and at least one, so that every array has an address.
            long bytes = Math.max(1, Math.ceilDiv(count * element.width, Long.BYTES)) * Long.BYTES;
            // shmem_calloc clears after its barrier, and so can wipe a quick PE's put.
            long address = shmem_align.call(Math.max(alignment, TeamSlots.CACHE_LINE), bytes);
            if (address == 0) {
                throw exhausted(element, count);
            }
            Mem.ALL.asSlice(address, bytes).fill((byte) 0);
            pshmem_barrier_all.call();
            Allocation allocation = new Allocation(this, address, element, count);
            lifetimes.add(allocation.lifetime());
            if (sameHost) {
                RawFences.expectSameHostStores();
            }
            return allocation;
        }
    }

    private IllegalStateException exhausted(Element element, long count) {
        String size = options.heapSize() == 0 ? "" : " of " + options.heapSize() + " bytes";
        return new IllegalStateException("The symmetric heap" + size + " has no room for " + element + "[" + count + "]"
                + onThisPe() + ". Raise -D" + Settings.HEAP_SIZE + ", as in =4g, or ShmemOptions.heapSize.");
    }

    /** Tells whether the bitwise atomics that fetch work. On UCX 1.13 they use the old value as their operand. */
    public boolean fetchesBitwise() {
        Boolean known = fetchesBitwise;
        return known != null ? known : probeBitwise();
    }

    private synchronized boolean probeBitwise() {
        long word = world.space + TeamSlots.WORK;
        pshmem_long_atomic_swap.call(word, 0b110, myPe);
        pshmem_int64_atomic_fetch_xor.call(word, 0b011, myPe);
        boolean works = pshmem_long_atomic_fetch.call(word, myPe) == 0b101;
        fetchesBitwise = works;
        return works;
    }

    /** Tells whether a segment is symmetric memory, which is never freed under a transfer. */
    public boolean holds(MemorySegment segment) {
        return lifetimes.contains(segment.scope());
    }

    void forget(Allocation allocation) {
        lifetimes.remove(allocation.lifetime());
    }

    /** Open MPI 4 can hang in finalize over a context that has reached another host. */
    private boolean contextsWork() {
        return abilities.sandia()
                || (abilities.contexts() && LongStream.of(shifts).noneMatch(shift -> shift == FAR));
    }

    /** Opens a context whose PE numbers are indexes into {@code pes}. */
    public NativeContext openChannel(Call call, int[] pes) {
        // Sharing the default context is correct, since that only completes operations sooner.
        Long handle = contextsWork() ? spareContexts.poll() : Long.valueOf(DEFAULT_CONTEXT);
        if (handle == null) {
            int code = shmem_ctx_create.call(0, call.word());
            if (code != 0) {
                throw new IllegalStateException("The library cannot create another context (code " + code + ")"
                        + onThisPe() + ". Close some of the " + channels.size() + " that are open.");
            }
            handle = Mem.getLong(call.word());
        }
        NativeContext channel = new NativeContext(this, handle, pes, Resource.Release.LOCAL);
        channels.add(channel);
        return channel;
    }

    /** Keeps a closed context's handle for the next one. Version 4 neither frees nor reuses what it destroys. */
    void retire(NativeContext channel) {
        channels.remove(channel);
        if (channel.handle != DEFAULT_CONTEXT) {
            spareContexts.add(channel.handle);
        }
    }

    /** Has the library finish the transfers of every context. */
    void flushAll() {
        standard.flush();
        for (NativeContext channel : channels) {
            channel.flush();
        }
    }

    /** Ends the staging of every context. */
    void deliverAll(Call call) {
        for (NativeContext channel : channels) {
            channel.deliver(call);
        }
        standard.deliver(call);
    }
}
