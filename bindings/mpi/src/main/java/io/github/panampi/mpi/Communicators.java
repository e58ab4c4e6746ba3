package io.github.panampi.mpi;

import static io.github.panampi.mpi.internal.core.Native.enter;
import static io.github.panampi.mpi.internal.core.Native.onThisRank;
import static io.github.panampi.raw.neutral.Constants.MPI_COMM_TYPE_SHARED;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.mpi.internal.comm.CommDup;
import io.github.panampi.mpi.internal.comm.CommProperties;
import io.github.panampi.mpi.internal.comm.CommSplit;
import io.github.panampi.mpi.internal.comm.Communicator;
import io.github.panampi.mpi.internal.comm.Intercomms;
import io.github.panampi.mpi.internal.comm.NativeGroup;
import io.github.panampi.mpi.internal.core.HandleArguments;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * Making a {@link Comm} from another, and asking about one.
 *
 * <p>All ranks must call a method that makes a communicator, unless it says otherwise. Where C would give a rank
 * {@code MPI_COMM_NULL}, the result is empty.
 */
public sealed interface Communicators permits Comm {
    /** Returns this rank's group, which the caller may close ({@code MPI_Comm_group}). */
    default Group group() {
        return NativeGroup.of(communicator());
    }

    /** Compares the members, their order and the context ({@code MPI_Comm_compare}). */
    default Similarity compare(Comm other) {
        return CommProperties.compare(communicator(), (Communicator) other);
    }

    /** Returns the same ranks with a context of their own, the topology and the attributes ({@code MPI_Comm_dup}). */
    default Comm dup() {
        return CommDup.now(communicator(), null);
    }

    /** Duplicates as {@link #dup()} does, with hints ({@code MPI_Comm_dup_with_info}). */
    default Comm dup(Map<String, String> hints) {
        return CommDup.now(communicator(), Objects.requireNonNull(hints, "hints"));
    }

    /**
     * Starts a {@link #dup()} ({@code MPI_Comm_idup}). The attributes are copied as they are now.
     *
     * <p>On Open MPI, which would mix them up, the next call that starts a collective request or makes a communicator,
     * window or file from this communicator first waits for the duplicate.
     */
    default ValueRequest<Comm> idup() {
        return CommDup.start(communicator(), null);
    }

    /** Starts a {@link #dup(Map)} ({@code MPI_Comm_idup_with_info}). A library of MPI 3 ignores the hints. */
    default ValueRequest<Comm> idup(Map<String, String> hints) {
        return CommDup.start(communicator(), Objects.requireNonNull(hints, "hints"));
    }

    /**
     * Returns the ranks that give the same color, ordered by key and then by rank ({@code MPI_Comm_split}).
     *
     * @param color zero or more
     * @throws IllegalStateException on an intercommunicator, if no remote rank gives this color
     */
    default Comm split(int color, int key) {
        return split(OptionalInt.of(color), key)
                .orElseThrow(() -> new IllegalStateException("No remote rank has the color " + color + onThisRank()));
    }

    /** Splits as {@link #split(int, int)} does. A rank with no color is left out ({@code MPI_UNDEFINED}). */
    default Optional<Comm> split(OptionalInt color, int key) {
        return CommSplit.byColor(communicator(), color, key);
    }

    /** Returns the ranks that can share memory with this one, in their order ({@code MPI_Comm_split_type}). */
    default Comm splitShared() {
        return splitShared(0, Map.of());
    }

    /** Splits as {@link #splitShared()} does, ordered by key and then by rank, with hints. */
    default Comm splitShared(int key, Map<String, String> hints) {
        return CommSplit.byType(communicator(), MPI_COMM_TYPE_SHARED, key, hints)
                .orElseThrow();
    }

    /**
     * Returns the ranks that are bound to the same piece of hardware as this one, or nothing if it is not bound to one
     * ({@code MPI_Comm_split_type}). Needs {@link Feature#HARDWARE_SPLIT}.
     *
     * @param resource the library's name for a kind of hardware, or empty for the largest kind that divides the ranks
     */
    default Optional<Comm> splitByHardware(Optional<String> resource, int key) {
        return CommSplit.byHardware(communicator(), resource, key);
    }

    /** Returns a communicator of some of these ranks, or nothing to the others ({@code MPI_Comm_create}). */
    default Optional<Comm> create(Group members) {
        return CommSplit.byGroup(communicator(), (NativeGroup) members);
    }

    /**
     * Returns a communicator of some of these ranks, who alone call this ({@code MPI_Comm_create_group}).
     *
     * @param tag tells apart calls that threads make at the same time
     */
    default Comm createAmong(Group members, int tag) {
        return CommSplit.amongMembers(communicator(), (NativeGroup) members, tag);
    }

    /** Tells whether this joins two groups, each of which addresses the other ({@code MPI_Comm_test_inter}). */
    boolean isInter();

    /**
     * Joins these ranks with another group, which makes the same call ({@code MPI_Intercomm_create}).
     *
     * @param leader the rank here that speaks for this group
     * @param bridge a communicator that holds both leaders; only the leader's is used
     * @param remoteLeader the other leader's rank in the bridge
     * @param tag tells apart calls that the same leaders make at the same time
     */
    default Comm createInter(int leader, Comm bridge, int remoteLeader, int tag) {
        return Intercomms.create(communicator(), leader, (Communicator) bridge, remoteLeader, tag);
    }

    /** Returns the size of an intercommunicator's other group ({@code MPI_Comm_remote_size}). */
    default int remoteSize() {
        communicator().requireInter("remoteSize");
        return communicator().peerCount();
    }

    /** Returns an intercommunicator's other group, which the caller may close ({@code MPI_Comm_remote_group}). */
    default Group remoteGroup() {
        return NativeGroup.remoteOf(communicator());
    }

    /**
     * Makes one group of an intercommunicator's two ({@code MPI_Intercomm_merge}).
     *
     * @param high whether this group's ranks come last; the same throughout the group
     */
    default Comm merge(boolean high) {
        return Intercomms.merge(communicator(), high);
    }

    /** Returns the name that debuggers show, which is empty for a new communicator ({@code MPI_Comm_get_name}). */
    default String name() {
        return CommProperties.name(communicator());
    }

    /** Names the communicator on this rank, in 63 bytes or as many as the library allows ({@code MPI_Comm_set_name}). */
    default void setName(String name) {
        CommProperties.setName(communicator(), name);
    }

    /** Returns the hints that the library is using ({@code MPI_Comm_get_info}). */
    default Map<String, String> hints() {
        return CommProperties.hints(communicator());
    }

    /** Adds or changes hints, on all ranks together ({@code MPI_Comm_set_info}). The library may ignore any. */
    default void setHints(Map<String, String> hints) {
        CommProperties.setHints(communicator(), hints);
    }

    /** Returns the object that this rank keeps here under a key, as {@code MPI_Comm_get_attr} does. */
    default <T> Optional<T> attribute(AttributeKey<T> key) {
        return communicator().attributes().get(key);
    }

    /** Keeps an object under a key and deletes the one before, as {@code MPI_Comm_set_attr} does. */
    default <T> void setAttribute(AttributeKey<T> key, T value) {
        communicator().attributesToSet().set(key, value);
    }

    /** Deletes the object under a key, if there is one, as {@code MPI_Comm_delete_attr} does. */
    default void deleteAttribute(AttributeKey<?> key) {
        communicator().attributes().delete(key);
    }

    /**
     * Returns the {@code MPI_Comm}, to pass to a C library that is built on the same MPI. It is an int with
     * {@link MpiAbi#MPICH} and a pointer otherwise. It is valid until this is closed, and C code must not free it.
     */
    default long nativeHandle() {
        try (Call call = enter()) {
            return communicator().handle(call);
        }
    }

    /**
     * Returns the {@link #nativeHandle} as the argument for a parameter of {@link MpiLibrary#handleLayout}, whatever the ABI.
     * Pass it to {@code MethodHandle.invoke}.
     */
    default Number nativeArgument() {
        return HandleArguments.of(nativeHandle());
    }

    private Communicator communicator() {
        return (Communicator) this;
    }
}
