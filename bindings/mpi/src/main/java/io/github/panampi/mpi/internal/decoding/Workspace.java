package io.github.panampi.mpi.internal.decoding;

import static io.github.panampi.tool.Invocation.NONE;

import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.lifecycle.tools.DecodedCall;
import io.github.panampi.lifecycle.tools.TransferList;
import io.github.panampi.raw.neutral.Calls.PMPI_Test_cancelled;
import io.github.panampi.raw.neutral.Statuses;
import io.github.panampi.tool.Transfer;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** What a decoder carries from before a call to after it. */
final class Workspace {
    Peers peers = Peers.NOBODY;
    long changing;
    /** The number of the request that the call makes, or of the matched message that it receives. */
    long request;
    /** The requests in a call's array, by position. The library overwrites the handles of those that complete. */
    Requests.@Nullable Entry[] held = new Requests.Entry[0];

    int heldCount;

    private final MemorySegment word = Arena.ofAuto().allocate(Long.BYTES, Long.BYTES);

    static Workspace of(DecodedCall call) {
        if (call.attachment() instanceof Workspace workspace) {
            return workspace;
        }
        Workspace workspace = new Workspace();
        call.attach(workspace);
        return workspace;
    }

    void remember(Peers named) {
        if (!peers.equals(named)) {
            peers = named;
        }
    }

    /** Puts what a status says in the last transfer, or removes that if nothing came. */
    void settleLast(TransferList transfers, Peers from, long status) {
        TransferList.Entry last = transfers.get(transfers.size() - 1);
        if (last.kind() == Transfer.Kind.READ) {
            last.settle(NONE, NONE, Statuses.bytes(status, word.address()));
        } else if (Statuses.source(status) >= 0) {
            last.settle(
                    from.inWorld(Statuses.source(status)),
                    Statuses.tag(status),
                    Statuses.bytes(status, word.address()));
        } else {
            transfers.truncate(transfers.size() - 1);
        }
    }

    long scratch() {
        return word.address();
    }

    boolean cancelled(long status) {
        return PMPI_Test_cancelled.call(status, word.address()) == 0 && Mem.getInt(word.address()) != 0;
    }
}
