package io.github.panampi.mpi.internal.request;

import static io.github.panampi.mpi.internal.core.Native.check;
import static io.github.panampi.mpi.internal.core.Native.enter;
import static io.github.panampi.raw.neutral.Constants.MPI_ERR_PENDING;
import static io.github.panampi.raw.neutral.Constants.MPI_REQUEST_NULL;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.mpi.ErrorClass;
import io.github.panampi.mpi.MpiException;
import io.github.panampi.mpi.Request;
import io.github.panampi.mpi.internal.core.Errors;
import io.github.panampi.mpi.internal.core.NativeStatus;
import io.github.panampi.mpi.internal.vendor.WaitAllFaults;
import io.github.panampi.raw.neutral.Calls.MPI_Testall;
import io.github.panampi.raw.neutral.Calls.MPI_Testany;
import io.github.panampi.raw.neutral.Calls.MPI_Testsome;
import io.github.panampi.raw.neutral.Calls.MPI_Waitany;
import io.github.panampi.raw.neutral.Calls.MPI_Waitsome;
import io.github.panampi.raw.neutral.Handles;
import io.github.panampi.raw.neutral.Statuses;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/** Waits for and tests several requests at once. */
public final class RequestLists {
    private RequestLists() {}

    public static boolean all(List<? extends Request> list, boolean wait) {
        Object[] requests = list.toArray();
        if (wait && requests.length > 0 && requests[0] instanceof ShortRequest && ShortRequest.awaitAll(requests)) {
            return true;
        }
        if (!toOperations(requests) || (wait && Waits.parks())) {
            return PolledRequestLists.all(list, wait);
        }
        boolean done;
        try (Call call = enter()) {
            long statuses = NativeStatus.alloc(call, requests.length);
            long flag = call.alloc(Integer.BYTES);
            if (wait && LateProbes.any()) {
                LateProbes.probeUntil(call, inside -> allOver(inside, requests));
            }
            long handles = claim(call, requests);
            try {
                int code = wait
                        ? WaitAllFaults.waitAll(requests.length, handles, statuses)
                        : MPI_Testall.call(requests.length, handles, flag, statuses);
                done = code == 0 && (wait || Mem.getInt(flag) != 0);
                boolean partly = failedInStatus(code);
                for (int i = 0; (done || partly) && i < requests.length; i++) {
                    completeFromStatus(
                            call, at(requests, i), partly, cell(handles, i), statuses + (long) i * Statuses.SIZE);
                }
            } finally {
                unclaim(call, requests, requests.length);
            }
        }
        for (int i = 0; i < requests.length; i++) {
            at(requests, i).throwIfFailed();
        }
        return done;
    }

    public static OptionalInt any(List<? extends Request> list, boolean wait) {
        Object[] requests = list.toArray();
        if (!toOperations(requests) || (wait && Waits.parks())) {
            return PolledRequestLists.any(list, wait);
        }
        try (Call call = enter()) {
            long status = NativeStatus.alloc(call, 1);
            long index = call.alloc(Integer.BYTES);
            Mem.putInt(index, -1);
            probeUntilOneIsOver(call, requests, wait);
            long handles = claim(call, requests);
            try {
                for (int i = 0; i < requests.length; i++) {
                    if (at(requests, i).unreported()) {
                        at(requests, i).report(call);
                        at(requests, i).throwIfFailed();
                        return OptionalInt.of(i);
                    }
                }
                int code = wait
                        ? MPI_Waitany.call(requests.length, handles, index, status)
                        : MPI_Testany.call(requests.length, handles, index, call.alloc(Integer.BYTES), status);
                // MPI_UNDEFINED is negative in every ABI.
                int completed = Mem.getInt(index);
                if (completed < 0) {
                    check(code);
                    return OptionalInt.empty();
                }
                at(requests, completed).complete(call, code, cell(handles, completed), status);
                at(requests, completed).throwIfFailed();
                return OptionalInt.of(completed);
            } finally {
                unclaim(call, requests, requests.length);
            }
        }
    }

    public static int[] some(List<? extends Request> list, boolean wait) {
        Object[] requests = list.toArray();
        if (!toOperations(requests) || (wait && Waits.parks())) {
            return PolledRequestLists.some(list, wait, Integer.MAX_VALUE);
        }
        int[] completed;
        try (Call call = enter()) {
            long statuses = NativeStatus.alloc(call, requests.length);
            long count = call.alloc(Integer.BYTES);
            long indices = call.alloc((long) requests.length * Integer.BYTES);
            probeUntilOneIsOver(call, requests, wait);
            long handles = claim(call, requests);
            try {
                boolean anyUnreported = anyUnreported(requests);
                boolean partly = failedInStatus(
                        wait && !anyUnreported
                                ? MPI_Waitsome.call(requests.length, handles, count, indices, statuses)
                                : MPI_Testsome.call(requests.length, handles, count, indices, statuses));
                completed = Mem.getInts(indices, Math.max(0, Mem.getInt(count)));
                for (int i = 0; i < completed.length; i++) {
                    completeFromStatus(
                            call,
                            at(requests, completed[i]),
                            partly,
                            cell(handles, completed[i]),
                            statuses + (long) i * Statuses.SIZE);
                }
                if (anyUnreported) {
                    completed = withUnreported(call, requests, completed);
                }
            } finally {
                unclaim(call, requests, requests.length);
            }
        }
        for (int index : completed) {
            at(requests, index).throwIfFailed();
        }
        return completed;
    }

    private static boolean allOver(Call call, Object[] requests) {
        for (int i = 0; i < requests.length; i++) {
            if (!at(requests, i).over(call)) {
                return false;
            }
        }
        return true;
    }

    private static void probeUntilOneIsOver(Call call, Object[] requests, boolean wait) {
        if (wait && LateProbes.any()) {
            LateProbes.probeUntil(call, inside -> oneOver(inside, requests));
        }
    }

    /** Requests that have been reported do not count, unless there are no others. */
    private static boolean oneOver(Call call, Object[] requests) {
        boolean anyOpen = false;
        for (int i = 0; i < requests.length; i++) {
            if (at(requests, i).open()) {
                if (at(requests, i).over(call)) {
                    return true;
                }
                anyOpen = true;
            }
        }
        return !anyOpen;
    }

    private static boolean anyUnreported(Object[] requests) {
        for (int i = 0; i < requests.length; i++) {
            if (at(requests, i).unreported()) {
                return true;
            }
        }
        return false;
    }

    /** Reports the requests that the library was done with before this call, and adds their indices to some others. */
    private static int[] withUnreported(Call call, Object[] requests, int[] others) {
        int[] earlier = IntStream.range(0, requests.length)
                .filter(i -> at(requests, i).unreported())
                .toArray();
        for (int index : earlier) {
            at(requests, index).report(call);
        }
        return IntStream.concat(IntStream.of(earlier), IntStream.of(others))
                .sorted()
                .toArray();
    }

    /** Tells whether the statuses hold each request's own outcome, and throws if the call failed as a whole. */
    public static boolean failedInStatus(int code) {
        if (code == 0) {
            return false;
        }
        MpiException failure = Errors.of(code);
        if (failure.errorClass() != ErrorClass.IN_STATUS) {
            throw failure;
        }
        return true;
    }

    private static void completeFromStatus(
            Call call, NativeRequest operation, boolean hasCode, long cell, long status) {
        int code = hasCode ? Statuses.error(status) : 0;
        if (code != MPI_ERR_PENDING) {
            operation.complete(call, code, cell, status);
        }
    }

    /** Claims the requests, and returns the address of an array of their handles. */
    private static long claim(Call call, Object[] requests) {
        long handles = call.alloc((long) requests.length * Handles.SIZE);
        int claimed = 0;
        try {
            for (; claimed < requests.length; claimed++) {
                NativeRequest operation = at(requests, claimed);
                operation.claimOpen(call);
                long handle = operation.active() ? operation.handle() : MPI_REQUEST_NULL;
                Handles.write(cell(handles, claimed), handle);
            }
        } finally {
            if (claimed < requests.length) {
                unclaim(call, requests, claimed);
            }
        }
        return handles;
    }

    private static void unclaim(Call call, Object[] requests, int count) {
        for (int i = 0; i < count; i++) {
            at(requests, i).unclaim(call);
        }
    }

    private static NativeRequest at(Object[] requests, int index) {
        return (NativeRequest) requests[index];
    }

    private static long cell(long handles, int index) {
        return handles + (long) index * Handles.SIZE;
    }

    /** Replaces each request with its native operation, and tells whether each had exactly one. */
    private static boolean toOperations(Object[] requests) {
        for (int i = 0; i < requests.length; i++) {
            if (!(requests[i] instanceof NativeRequest)) {
                if (requests[i] == null) {
                    throw new NullPointerException("The request at index " + i + " is null");
                }
                if (requests[i] instanceof CompositeRequest) {
                    return false;
                }
                requests[i] = ((ForwardingRequest) requests[i]).operation();
            }
        }
        return true;
    }
}
