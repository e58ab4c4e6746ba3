package io.github.panampi.mpi.internal.faults;

/**
 * What a library may get wrong. {@link OpenMpiFaults} and {@link MpichFaults} say which versions do, and a remedy only asks
 * whether its fault is {@link #present}. So the uses of a constant lead to its remedy.
 *
 * <p>A fault that depends on the processor or on the library's settings is not here. Its remedy probes for it.
 */
public enum Fault {
    /** A communicator that ends with a large message unreceived in it crashes the process, or fails the finalize. */
    UNRECEIVED_MESSAGE_CRASHES,
    /** A message that completes after its communicator was freed crashes the process. */
    LAST_MESSAGE_CRASHES,
    /** {@code MPI_Waitall} spins on a request that has failed, and reports success for a persistent one. */
    WAIT_ALL_MISSES_FAILURES,
    /** The library takes locks at every thread level above the lowest, which slows short messages. */
    NEEDLESS_LOCKS,
    /** Partitioned requests hang unless every rank makes one. */
    PARTITIONED_HANGS,
    /** A long message is cut between any two bytes, and a C rank that receives structs loses the value at the cut. */
    CUTS_INSIDE_VALUES,

    /** A collective's messages are cut between whole items, so all ranks must use items of one size. */
    CUTS_BETWEEN_ITEMS,
    /** Between groups, the blocking collectives with varying pieces count all ranks' pieces in one rank's datatype. */
    INTER_PIECES_MISCOUNTED,
    /** Between groups, a broadcast with a request is wrong from any root but rank 0 of its group. */
    INTER_BROADCAST_MISROUTED,
    /** A blocking reduction in place crashes on any root but rank 0. */
    IN_PLACE_REDUCE_CRASHES,
    /** Only {@code MPI_Neighbor_alltoallw_c} delivers to a rank with more sources than destinations. */
    NEIGHBOR_W_NEEDS_LARGE_COUNTS,
    /** A persistent collective may bring wrong data, as one that is started again does with that of its first round. */
    PERSISTENT_COLLECTIVES_REPEAT,
    /** An unfinished {@code MPI_Comm_idup} is mixed up with later collective requests. */
    IDUP_MIXES_WITH_COLLECTIVES,

    /** With many datatypes open, the end of one whose values are all of a kind is dropped. */
    UNIFORM_DATATYPE_CUT_SHORT,
    /** Only a window that was made as a shared one tells where the other ranks' parts are mapped. */
    ALLOCATED_WINDOW_HIDDEN,
    /** A window of one rank needs a component that Debian turns off. */
    LONE_WINDOW_FAILS,
    /** Neither a local flush nor a request across gaps delivers the results of gets. */
    LOCAL_FLUSH_LOSES_GETS,
    /** An accumulate, or an operation with a request, may crash if its target has gaps. */
    TARGET_GAPS_CRASH,
    /** An accumulate takes a pair's size for the distance to the next, which is wrong for a pair with padding. */
    ACCUMULATE_MISPLACES_PAIRS,
    /** The window component {@code rdma} fetches garbage from a target with gaps, and loses what a long accumulate fetches. */
    RDMA_FETCH_WRONG,
    /** The window component {@code rdma} gets bitwise accumulates of ints and longs wrong. */
    RDMA_BITWISE_WRONG,
    /** The window component {@code rdma} crashes over shared memory when it compares and swaps a long. */
    RDMA_SWAP_CRASHES,

    /** Even where it is GPU-aware, many operations work on device memory with the host's loads and stores. */
    DEVICE_MEMORY_PARTLY,

    /** Nonblocking and collective reads and writes keep a list without a lock, which any other thread's call walks. */
    FILE_REQUESTS_RACE,
    /** A long file name overflows a buffer. */
    LONG_FILE_NAME_OVERFLOWS,
    /** The network device cannot reach another job. */
    NO_WAY_TO_OTHER_JOBS,
    /** A spawn fails or hangs unless a network transport is allowed, since shared memory does not reach the new job. */
    SPAWN_NEEDS_NETWORK,
    /** The tool information interface crashes when it is opened again after its end. */
    VARIABLES_OPEN_ONLY_ONCE,
    /** A rank that is in {@code MPI_Finalize} stops serving its peers. */
    FINALIZE_STOPS_SERVING;

    /** Tells whether the loaded library has this fault. */
    public boolean present() {
        return Vendor.loadedHas(this);
    }
}
