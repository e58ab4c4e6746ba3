package io.github.panampi.mpi.internal.request;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.mpi.Request;

/** A request that is not one native request, so that a list with one in it is waited for by {@link PolledRequestLists}. */
public sealed interface CompositeRequest extends Request permits SendRecvRequest, FutureRequest {
    /** Tells whether no await or test has yet said that it is complete. */
    boolean active();

    /** Tells whether a test is worth making. The progress thread asks this while the program's thread waits. */
    default boolean ready(Call call) {
        return peek().isPresent();
    }
}
