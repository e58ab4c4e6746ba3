package mpi;

import io.github.panampi.mpi.MpiException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The requests of an array, waited for or tested together. If one fails, a later call still finds the others. */
final class Batch {
    private final Request[] requests;
    /** Where each request in flight is in the array. */
    private final int[] places;

    private final List<io.github.panampi.mpi.Request> inFlight;

    Batch(@Nullable Request[] array) {
        Request[] all = Arrays.stream(array)
                .map(request -> request == null ? MPI.REQUEST_NULL : request)
                .toArray(Request[]::new);
        requests = all;
        places = IntStream.range(0, all.length).filter(i -> !all[i].Is_null()).toArray();
        inFlight = Arrays.stream(places)
                .mapToObj(i -> Objects.requireNonNull(all[i].active).typed())
                .toList();
    }

    Status[] awaitAll() {
        complete(typed -> {
            io.github.panampi.mpi.Request.awaitAll(typed);
            return true;
        });
        return finishAll();
    }

    Status @Nullable [] testAll() {
        return complete(io.github.panampi.mpi.Request::testAll) ? finishAll() : null;
    }

    /** Returns at most so many statuses, of requests that were complete before or else of those that a call completes. */
    Status[] some(int most, Function<List<io.github.panampi.mpi.Request>, IntStream> call) {
        int[] seen =
                Arrays.stream(places).filter(i -> requests[i].seen).limit(most).toArray();
        return finish(
                seen.length > 0 ? seen : complete(call).map(i -> places[i]).toArray());
    }

    private <V> V complete(Function<List<io.github.panampi.mpi.Request>, V> call) {
        return Errors.get(() -> {
            try {
                return call.apply(inFlight);
            } catch (MpiException failure) {
                noteOutcomes(failure);
                throw failure;
            }
        });
    }

    /** Retires the request whose failure is being thrown. Any other that failed throws when its turn comes. */
    private void noteOutcomes(MpiException thrown) {
        for (int i = 0; i < places.length; i++) {
            Request request = requests[places[i]];
            try {
                request.seen = inFlight.get(i).test();
            } catch (MpiException own) {
                request.seen = true;
                if (own.equals(thrown)) {
                    request.retire();
                }
            }
        }
    }

    private Status[] finishAll() {
        return finish(IntStream.range(0, requests.length).toArray());
    }

    /** The library has completed these. Waiting for each takes its data to the program, which may fail too. */
    private Status[] finish(int[] done) {
        for (int place : done) {
            requests[place].seen = !requests[place].Is_null();
        }
        return Arrays.stream(done)
                .mapToObj(place -> requests[place].Wait().at(place))
                .toArray(Status[]::new);
    }
}
