package io.github.panampi.mpi;

/** A request that is not one native request, so that a list with one in it is waited for by {@link Polling}. */
sealed interface Composite extends Request permits Exchange, Generalized {
    /** Tells whether no await or test has yet said that it is complete. */
    boolean active();
}
