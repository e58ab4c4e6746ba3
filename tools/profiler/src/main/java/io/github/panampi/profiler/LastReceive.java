package io.github.panampi.profiler;

import io.github.panampi.tool.Invocation;
import io.github.panampi.tool.NativeFunction;
import io.github.panampi.tool.Transfer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A receive that is counted after the next call. That is often the answer, for which another rank is waiting. */
@SuppressWarnings("ReferenceEquality") // Not storing the same reference again saves the collector's write barrier.
final class LastReceive {
    private @Nullable NativeFunction function;
    private boolean held;
    private long nanos;
    private long bytes;
    private int peer;
    private int tag;

    /** Keeps a call if it received one message of its own and none is kept yet, and tells whether it did. */
    boolean take(Invocation call, long duration) {
        if (held) {
            return false;
        }
        List<Transfer> transfers = call.transfers();
        Transfer only = transfers.size() == 1 ? transfers.get(0) : null;
        NativeFunction called = call.function();
        if (only == null
                || only.kind() != Transfer.Kind.RECEIVE
                || only.function() != called
                || called.kind() != NativeFunction.Kind.MESSAGE) {
            return false;
        }
        if (function != called) {
            function = called;
        }
        nanos = duration;
        bytes = only.bytes();
        peer = only.peer();
        tag = only.tag();
        held = true;
        return true;
    }

    void countIn(Tally tally, Sampler sampler) {
        if (held && function != null) {
            held = false;
            tally.countReceive(function, nanos, bytes);
            sampler.received(peer, tag);
        }
    }
}
