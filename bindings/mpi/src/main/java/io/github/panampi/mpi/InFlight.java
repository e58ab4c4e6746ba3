package io.github.panampi.mpi;

import static io.github.panampi.mpi.Native.enter;

import io.github.panampi.lifecycle.Call;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** The requests on a window or a file. They point into it, so they must end before it does. */
@SuppressWarnings("ThreadPriorityCheck") // Polling yields, since the awaited rank may need this core.
final class InFlight {
    private final Set<Operation> operations = new LinkedHashSet<>();

    /** Takes over the request that a call has written to an address, as {@link Operation#started} does. */
    Operation started(Call call, Operation.Kind kind, long request, Consumer<Operation> onSuccess) {
        Operation operation = Operation.started(call, kind, request);
        synchronized (this) {
            operations.add(operation);
        }
        return operation.then(new Epilogue() {
            @Override
            public void completed(Call completing) {
                onSuccess.accept(operation);
            }

            @Override
            public void released(Call completing) {
                synchronized (InFlight.this) {
                    operations.remove(operation);
                }
            }
        });
    }

    /** Returns a request that has nothing to wait for. */
    Operation ofNothing(Call call) {
        return Operation.ofNothing(call);
    }

    /** Waits for all of them. A request that fails keeps its failure for whoever awaits it. */
    void awaitAll() {
        List<Operation> waiting;
        synchronized (this) {
            waiting = List.copyOf(operations);
        }
        waiting.forEach(InFlight::await);
    }

    /** Waits for one, even if the program has given it up or another thread is using it. */
    static void await(Operation operation) {
        try (Call call = enter()) {
            // Another thread may be waiting for it, and then lets go when it is complete.
            while (!operation.claim(call)) {
                Thread.yield();
            }
            try {
                operation.awaitUnasked(call);
            } finally {
                operation.unclaim(call);
            }
        }
    }
}
