package io.github.panampi.mpi.internal.request;

import io.github.panampi.lifecycle.tools.OwnWork;
import io.github.panampi.mpi.Request;
import io.github.panampi.tool.Span;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;

/** The wait and test families for lists that the library cannot be handed, since they hold a {@link CompositeRequest} or their thread parks. */
final class PolledRequestLists {
    static final String FOR_A_FUTURE = "a wait for a future";
    private static final long REST_NANOS = 50_000;

    private PolledRequestLists() {}

    static boolean all(List<? extends Request> requests, boolean wait) {
        for (Request request : requests) {
            if (!wait && request.peek().isEmpty()) {
                return false;
            }
        }
        requests.forEach(Request::await);
        return true;
    }

    static OptionalInt any(List<? extends Request> requests, boolean wait) {
        return Arrays.stream(some(requests, wait, 1)).findFirst();
    }

    static int[] some(List<? extends Request> list, boolean wait, int most) {
        List<Request> requests = List.copyOf(list);
        int[] open = IntStream.range(0, requests.size())
                .filter(i -> active(requests.get(i)))
                .toArray();
        boolean awaitsJava = Arrays.stream(open).anyMatch(i -> requests.get(i) instanceof FutureRequest);
        try (var _ = wait ? OwnWork.begin(Span.Kind.WAITING, awaitsJava ? FOR_A_FUTURE : "MPI_Waitsome") : null) {
            return poll(requests, open, wait, awaitsJava, most);
        }
    }

    private static int[] poll(List<Request> requests, int[] open, boolean wait, boolean awaitsJava, int most) {
        int[] completed = new int[Math.min(most, open.length)];
        int count = 0;
        while (true) {
            for (int i = 0; i < open.length && count < most; i++) {
                if (requests.get(open[i]).test()) {
                    completed[count++] = open[i];
                }
            }
            if (count > 0 || !wait || open.length == 0) {
                return Arrays.copyOf(completed, count);
            }
            if (Waits.parks()) {
                Waits.until(call -> Arrays.stream(open).anyMatch(i -> Waits.ready(call, requests.get(i))));
            } else if (awaitsJava) {
                rest();
            }
        }
    }

    /** Leaves the core to the threads that work on a future. */
    static void rest() {
        LockSupport.parkNanos(REST_NANOS);
    }

    private static boolean active(Request request) {
        return switch (request) {
            case NativeRequest operation -> operation.open();
            case CompositeRequest composite -> composite.active();
            default -> ((ForwardingRequest) request).operation().open();
        };
    }
}
