package io.github.panampi.mpi.internal.request;

import static io.github.panampi.mpi.internal.core.Native.enter;

import io.github.panampi.lifecycle.Call;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** The requests on a window or a file. They point into it, so they must end before it does. */
@SuppressWarnings("ThreadPriorityCheck") // Polling yields, since the awaited rank may need this core.
public final class OpenRequests {
    private final Set<NativeRequest> operations = new LinkedHashSet<>();

    /** Takes over the request that a call has written to an address, as {@link NativeRequest#started} does. */
    public NativeRequest started(Call call, NativeRequest.Kind kind, long request, Consumer<NativeRequest> onSuccess) {
        NativeRequest operation = NativeRequest.started(call, kind, request);
        operation.endWithItsWindowOrFile();
        synchronized (this) {
            operations.add(operation);
        }
        return operation.then(new CompletionAction() {
            @Override
            public void completed(Call completing) {
                onSuccess.accept(operation);
            }

            @Override
            public void released(Call completing) {
                synchronized (OpenRequests.this) {
                    operations.remove(operation);
                }
            }
        });
    }

    /** Returns a request that has nothing to wait for. */
    public NativeRequest ofNothing(Call call) {
        return NativeRequest.ofNothing(call);
    }

    /** Waits for all of them. A request that fails keeps its failure for whoever awaits it. */
    public void awaitAll() {
        List<NativeRequest> waiting;
        synchronized (this) {
            waiting = List.copyOf(operations);
        }
        waiting.forEach(OpenRequests::await);
    }

    /** Waits for one, even if the program has given it up or another thread is using it. */
    public static void await(NativeRequest operation) {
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
