package io.github.panampi.tool;

import java.util.List;

/**
 * A communicator, a window, a file, or a set of PEs. It may be kept.
 *
 * @param id a number that is equal on all its ranks, on any ABI, and that no other of the job has, not even a duplicate.
 *     OpenSHMEM's teams are told apart by their members alone. It is {@link #UNKNOWN} if native code made the handle.
 * @param name its name, or a description if it has none. A team of all PEs has "".
 * @param members the world rank of each of its ranks, with {@link Invocation#NONE} for a process of another job
 * @param remoteMembers the same for the other group of an intercommunicator, and else empty
 */
public record CommInfo(long id, String name, List<Integer> members, List<Integer> remoteMembers) {
    /** The id of what cannot be recognised on other ranks. */
    public static final long UNKNOWN = 0;

    /** Stands where there is no communicator. */
    public static final CommInfo NONE = new CommInfo(UNKNOWN, "", List.of(), List.of());

    /** Copies the lists. */
    public CommInfo {
        members = List.copyOf(members);
        remoteMembers = List.copyOf(remoteMembers);
    }
}
