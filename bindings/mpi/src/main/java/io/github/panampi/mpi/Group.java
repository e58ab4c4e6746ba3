package io.github.panampi.mpi;

import io.github.panampi.mpi.internal.comm.NativeGroup;
import java.util.Map;
import java.util.OptionalInt;

/**
 * An ordered set of processes, from which communicators are made. Only making a communicator communicates.
 *
 * <p>Each method that returns a group returns a new one. A group that is not closed is freed with the runtime.
 */
public abstract sealed class Group implements AutoCloseable permits NativeGroup {
    /** For the one implementation. */
    protected Group() {}

    /** Returns the number of members ({@code MPI_Group_size}). */
    public abstract int size();

    /** Returns this process's rank, if it is a member ({@code MPI_Group_rank}). */
    public abstract OptionalInt rank();

    /** Returns the rank that a member has in another group, if it is there ({@code MPI_Group_translate_ranks}). */
    public abstract OptionalInt translate(int rank, Group other);

    /** Compares the members and their order ({@code MPI_Group_compare}). */
    public abstract Similarity compare(Group other);

    /** Returns some members, in the order given ({@code MPI_Group_incl}). With none, it is the empty group. */
    public abstract Group include(int... ranks);

    /** Returns all members but some ({@code MPI_Group_excl}). */
    public abstract Group exclude(int... ranks);

    /** Returns these members, and then the other group's that are not among them ({@code MPI_Group_union}). */
    public abstract Group union(Group other);

    /** Returns those of these members that are in the other group ({@code MPI_Group_intersection}). */
    public abstract Group intersection(Group other);

    /** Returns those of these members that are not in the other group ({@code MPI_Group_difference}). */
    public abstract Group difference(Group other);

    /**
     * Makes a communicator of the members, who all call this ({@code MPI_Comm_create_from_group}). Needs
     * {@link Feature#SESSIONS}.
     *
     * @param tag tells apart calls that run at the same time, such as "org.example.solver"
     */
    public abstract Comm createComm(String tag, Map<String, String> hints);

    /**
     * Makes an intercommunicator with another group, whose members make the mirrored call
     * ({@code MPI_Intercomm_create_from_groups}). Needs {@link Feature#SESSIONS}.
     */
    public abstract Comm createInter(int leader, Group remote, int remoteLeader, String tag, Map<String, String> hints);

    /** Frees the group ({@code MPI_Group_free}). What was made from it lives on. Closing again does nothing. */
    @Override
    public abstract void close();
}
