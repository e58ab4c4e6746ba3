package mpi;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The active requests of an array, which are waited for or tested together. */
final class Batch {
    private final @Nullable Request[] requests;
    private final List<io.github.panampi.mpi.Request> active = new ArrayList<>();
    /** Where each active request is in the array. */
    private final int[] places;

    Batch(@Nullable Request[] requests) throws MPIException {
        this.requests = requests;
        this.places = new int[requests.length];
        for (int i = 0; i < requests.length; i++) {
            Request request = requests[i];
            if (request != null && request.active) {
                places[active.size()] = i;
                active.add(request.typed());
            }
        }
    }

    Status[] awaitAll() throws MPIException {
        try {
            io.github.panampi.mpi.Request.awaitAll(active);
        } catch (RuntimeException e) {
            throw failure(e);
        }
        return completeAll();
    }

    Status @Nullable [] testAll() throws MPIException {
        try {
            return io.github.panampi.mpi.Request.testAll(active) ? completeAll() : null;
        } catch (RuntimeException e) {
            throw failure(e);
        }
    }

    @Nullable
    Status any(boolean wait) throws MPIException {
        if (active.isEmpty()) {
            return new Status(0).at(MPI.UNDEFINED);
        }
        int[] seen = seen();
        if (seen.length > 0) {
            return complete(seen[0]);
        }
        try {
            OptionalInt done = wait
                    ? io.github.panampi.mpi.Request.awaitAny(active)
                    : io.github.panampi.mpi.Request.testAny(active);
            return done.isPresent() ? complete(done.getAsInt()) : null;
        } catch (RuntimeException e) {
            throw failure(e);
        }
    }

    Status @Nullable [] some(boolean wait) throws MPIException {
        if (active.isEmpty()) {
            return null;
        }
        int[] done = seen();
        try {
            if (done.length == 0) {
                done = wait
                        ? io.github.panampi.mpi.Request.awaitSome(active)
                        : io.github.panampi.mpi.Request.testSome(active);
            }
        } catch (RuntimeException e) {
            throw failure(e);
        }
        Status[] statuses = new Status[done.length];
        for (int i = 0; i < done.length; i++) {
            statuses[i] = complete(done[i]);
        }
        return statuses;
    }

    private int[] seen() {
        return IntStream.range(0, active.size()).filter(i -> request(i).seen).toArray();
    }

    private Request request(int index) {
        return Objects.requireNonNull(requests[places[index]]);
    }

    private Status complete(int index) throws MPIException {
        return request(index).waitStatus().at(places[index]);
    }

    private Status[] completeAll() throws MPIException {
        Status[] statuses = new Status[requests.length];
        for (int i = 0; i < statuses.length; i++) {
            Request request = requests[i];
            statuses[i] = request == null ? new Status(0) : request.waitStatus();
        }
        return statuses;
    }

    /** Retires the requests that failed, and has one's handler decide. The others can still be waited for. */
    private MPIException failure(RuntimeException thrown) {
        Errors errors = active.isEmpty() ? Errors.WORLD : request(0).errors;
        for (int i = 0; i < active.size(); i++) {
            try {
                request(i).seen = active.get(i).test();
            } catch (RuntimeException failed) {
                errors = request(i).errors;
                request(i).retire();
            }
        }
        return errors.translate(thrown);
    }
}
