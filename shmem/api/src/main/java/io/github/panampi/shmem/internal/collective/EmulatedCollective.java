package io.github.panampi.shmem.internal.collective;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.shmem.Reduction;
import io.github.panampi.shmem.internal.core.Arithmetic;
import io.github.panampi.shmem.internal.core.Element;
import io.github.panampi.shmem.internal.heap.TeamMembers;
import io.github.panampi.shmem.internal.rma.StridedTransfer;
import io.github.panampi.shmem.internal.team.ActiveSet;
import io.github.panampi.shmem.internal.team.CollectiveKind;
import io.github.panampi.shmem.internal.team.Rendezvous;
import io.github.panampi.shmem.raw.neutral.Calls.pshmem_getmem;
import io.github.panampi.shmem.raw.neutral.Calls.pshmem_getmem_nbi;
import io.github.panampi.shmem.raw.neutral.Calls.pshmem_putmem;
import java.lang.foreign.MemorySegment;

/**
 * Collectives made of remote access, for the teams and types that the library has none for. Each begins after a
 * {@link Rendezvous}, when all sources are ready, and ends with one, after which they may change.
 */
public final class EmulatedCollective {
    private static final long CHUNK_BYTES = 64 << 10;

    private final TeamMembers team;
    private final Rendezvous meeting;

    public EmulatedCollective(TeamMembers team, Rendezvous meeting) {
        this.team = team;
        this.meeting = meeting;
    }

    public void barrier() {
        // A barrier of this PE alone is a quiet, and is the one call by which tools see the collective. Threads take
        // turns because the library's table of active sets has no lock.
        synchronized (EmulatedCollective.class) {
            new ActiveSet(team.heap.myPe, 0, 1, team.space).barrier();
        }
        meeting.compare(CollectiveKind.SYNC);
    }

    void broadcast(Operand dest, Operand source, int root) {
        if (root != team.place) {
            pull(dest.address(), source.address(), source.byteSize(), root);
        }
        barrier();
    }

    void collect(Operand dest, Operand source, long[] counts) {
        long target = dest.address();
        for (int pe = 0; pe < counts.length; pe++) {
            long bytes = counts[pe] * dest.element().width;
            pull(target, source.address(), bytes, pe);
            target += bytes;
        }
        barrier();
    }

    void allToAll(Operand dest, long destStride, Operand source, long sourceStride, long count) {
        int width = dest.element().width;
        long mine = source.address() + team.place * count * sourceStride * width;
        for (int i = 0; i < team.pes.length; i++) {
            // Each starts with itself, so that they do not all ask the same PE at once.
            int pe = (team.place + i) % team.pes.length;
            long target = dest.address() + pe * count * destStride * width;
            if (destStride == 1 && sourceStride == 1) {
                pull(target, mine, count * width, pe);
            } else {
                new StridedTransfer(width, sourceStride, destStride, count)
                        .fetch(mine, Mem.ALL.asSlice(target), team.pes[pe]);
            }
        }
        barrier();
    }

    /** Each PE reduces one share for all. Only it touches that share anywhere, so the two arrays may be the same. */
    void reduce(Call call, Operand dest, Operand source, Reduction op) {
        Element element = dest.element();
        long share = Math.ceilDiv(dest.count(), team.pes.length) * element.width;
        long end = Math.min(dest.byteSize(), (team.place + 1) * share);
        MemorySegment result = call.temporary(Math.min(share, CHUNK_BYTES));
        MemorySegment operand = call.temporary(Math.min(share, CHUNK_BYTES));
        for (long offset = team.place * share; offset < end; offset += CHUNK_BYTES) {
            long bytes = Math.min(CHUNK_BYTES, end - offset);
            pshmem_getmem.call(result, source.address() + offset, bytes, team.pes[0]);
            for (int pe = 1; pe < team.pes.length; pe++) {
                pshmem_getmem.call(operand, source.address() + offset, bytes, team.pes[pe]);
                combine(element, op, result.address(), operand.address(), bytes);
            }
            for (int pe : team.pes) {
                pshmem_putmem.call(dest.address() + offset, result, bytes, pe);
            }
        }
        barrier();
    }

    private static void combine(Element element, Reduction op, long result, long operand, long bytes) {
        for (long i = 0; i < bytes; i += element.width) {
            element.store(
                    result + i, Arithmetic.combine(op, element, element.load(result + i), element.load(operand + i)));
        }
    }

    private void pull(long target, long source, long bytes, int pe) {
        pshmem_getmem_nbi.call(Mem.ALL.asSlice(target, bytes), source, bytes, team.pes[pe]);
    }
}
