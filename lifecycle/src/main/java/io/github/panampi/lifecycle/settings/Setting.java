package io.github.panampi.lifecycle.settings;

/**
 * Every variable that panampi sets for a library or its launcher. {@code panampi doctor} prints this table, and a test holds
 * the manual to it.
 */
public enum Setting {
    /** The signals on which UCX prints a backtrace. */
    UCX_ERROR_SIGNALS(
            Setter.RANK,
            "UCX_ERROR_SIGNALS",
            "",
            "always",
            "UCX, a network layer beneath both MPIs, would take signals that the JVM needs, such as SIGSEGV for "
                    + "null checks."),
    /** The signal that turns on UCX's debugging. */
    UCX_DEBUG_SIGNAL(Setter.RANK, "UCX_DEBUG_SIGNO", "0", "always", "UCX would also take SIGHUP."),
    /** Whether UCX watches memory. */
    UCX_MEMORY_EVENTS(
            Setter.RANK,
            "UCX_MEM_EVENTS",
            "no",
            "on a host without a GPU, an RDMA card, XPMEM or KNEM",
            "UCX would spend time on rewriting the C library, for the sake of devices that are not there."),
    /** PSM's backtraces. */
    PSM_BACKTRACE(
            Setter.RANK, "IPATH_NO_BACKTRACE", "1", "always", "The network library PSM would take such signals too."),
    /** PSM2's backtraces. */
    PSM2_BACKTRACE(Setter.RANK, "HFI_NO_BACKTRACE", "1", "always", "So would PSM2."),
    /** How Open MPI watches memory. */
    MEMORY_HOOKS(
            Setter.RANK,
            "OMPI_MCA_memory",
            "^patcher",
            "on Open MPI",
            "It would rewrite munmap and madvise while other threads run them, and crash the JVM. Its UCX, "
                    + "libfabric and RDMA transports each ask for that."),
    /** The rank of Open MPI's component for RDMA windows. */
    RDMA_WINDOWS(
            Setter.RANK,
            "OMPI_MCA_osc_rdma_priority",
            "99",
            "on Open MPI up to 4.1.4",
            "The component rdma crashes in a compare-and-swap over shared memory. The component sm then serves "
                    + "allocated windows on one host."),
    /** Open MPI's components for windows. */
    WINDOW_COMPONENTS(
            Setter.RANK,
            "OMPI_MCA_osc",
            "^ucx",
            "on Open MPI 4 with Debian's own value",
            "That value leaves no component that can create a window of one rank."),
    /**
     * Where the symmetric heap lies. On aarch64 the JVM puts its classes at a random address whose set bits are all adjacent,
     * so this is none of those.
     */
    HEAP_ADDRESS(
            Setter.RANK,
            "OMPI_MCA_sshmem_base_start_address",
            "0x2a0000000000",
            "on Open MPI's OpenSHMEM",
            "Version 4 would map the symmetric heap on top of a small Java heap."),
    /** The symmetric heap's size, under the standard's name. */
    HEAP_SIZE(
            Setter.RANK,
            "SHMEM_SYMMETRIC_SIZE",
            "SIZE",
            "if the program asks for a size",
            "It is the size of OpenSHMEM's heap, and replaces yours."),
    /** The same under Open MPI 4's name. */
    OPEN_MPI_4_HEAP_SIZE(
            Setter.RANK,
            "SHMEM_SYMMETRIC_HEAP_SIZE",
            "SIZE",
            "if the program asks for a size",
            "Open MPI 4 reads this name."),
    /** The same under SGI's name. */
    OLD_HEAP_SIZE(
            Setter.RANK,
            "SMA_SYMMETRIC_SIZE",
            "SIZE",
            "in place of those two, if you have set it",
            "The library warns if this older name is set beside a newer one."),
    /** Whether MVAPICH 2 binds ranks. */
    MVAPICH2_BINDING(
            Setter.RANK,
            "MV2_ENABLE_AFFINITY",
            "0",
            "on MVAPICH",
            "Version 2 would bind the JVM to one core, and then allow no threads."),
    /** Whether MVAPICH 3 does. */
    MVAPICH_BINDING(Setter.RANK, "MVP_ENABLE_AFFINITY", "0", "on MVAPICH", "Version 3 reads this name."),
    /** Whether Intel MPI does. */
    INTEL_BINDING(
            Setter.COMMAND,
            "I_MPI_PIN",
            "0",
            "on Intel MPI, with no I_MPI_PIN setting of yours",
            "The launcher would bind each JVM to one core when there are as many ranks as cores."),
    /** Whether Open MPI's launcher runs as root. */
    AS_ROOT(
            Setter.COMMAND,
            "OMPI_ALLOW_RUN_AS_ROOT",
            "1",
            "on Open MPI, as root",
            "The launcher would refuse to run, as in a container."),
    /** Its second question. */
    AS_ROOT_CONFIRMED(
            Setter.COMMAND, "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM", "1", "on Open MPI, as root", "The launcher asks twice."),
    /** Open MPI's transports of bytes. */
    TRANSPORTS(
            Setter.COMMAND,
            "OMPI_MCA_btl",
            "^tcp,openib,ofi,uct",
            "on Open MPI, on one host, if nobody has chosen a pml or mtl",
            "The job starts sooner, and opens no port for messages."),
    /** Its transports that match messages themselves. */
    MATCHING_TRANSPORTS(
            Setter.COMMAND,
            "OMPI_MCA_mtl",
            "^ofi,psm,psm2",
            "on Open MPI, on one host, if nobody has chosen a pml",
            "The PSM libraries sleep for a fifth of a second when they are loaded."),
    /** Its transports of bytes, for a job that spawns. */
    SPAWN_TRANSPORTS(
            Setter.COMMAND,
            "OMPI_MCA_btl",
            "^openib,ofi,uct",
            "in place of the other value, with --spawn",
            "Shared memory does not reach a spawned job, so TCP is allowed."),
    /** The interface of such a job. */
    SPAWN_INTERFACE(
            Setter.COMMAND,
            "OMPI_MCA_btl_tcp_if_include",
            "lo",
            "on Open MPI, on one host, with --spawn",
            "TCP then stays on loopback."),
    /** UCX's transports. */
    UCX_TRANSPORTS(
            Setter.COMMAND,
            "UCX_TLS",
            "^tcp",
            "on one host, if nobody has chosen UCX_NET_DEVICES",
            "UCX opens no port. It keeps its other transports, such as those for GPU memory."),
    /** The banners of Open MPI 4's launcher. */
    QUIET_LAUNCHER(
            Setter.COMMAND,
            "OMPI_MCA_orte_execute_quiet",
            "1",
            "on Open MPI 4, on one host, without -L or --verbose",
            "The launcher's banners would bury the message of a failing rank."),
    /** The interface of MPICH's launcher. */
    HYDRA_INTERFACE(
            Setter.COMMAND,
            "HYDRA_IFACE",
            "lo",
            "under MPICH's launcher, on one host",
            "The job then starts even if the host's name does not resolve."),
    /** Whether a waiting rank of Open MPI yields its core. */
    OPEN_MPI_YIELD(
            Setter.COMMAND,
            "OMPI_MCA_mpi_yield_when_idle",
            "1",
            "on Open MPI, with more ranks than cores, or as many with --check",
            "A waiting rank would spin, and keep the rank that it waits for, or the checker, off the core."),
    /** Whether one of MPICH does. */
    MPICH_YIELD(
            Setter.COMMAND,
            "MPIR_CVAR_ENABLE_HEAVY_YIELD",
            "1",
            "on MPICH, with more ranks than cores",
            "A rank that gives way sleeps for a moment, and so lets the others run. It has no effect before MPICH 4.1."),
    /** Whether MPICH slows its polling. */
    MPICH_THROTTLE(
            Setter.COMMAND,
            "MPIR_CVAR_CH4_PROGRESS_THROTTLE",
            "1",
            "on MPICH, with more ranks than cores",
            "A waiting rank gives way, where it would spin. It has no effect before MPICH 5."),
    /** When it does. */
    MPICH_THROTTLE_COUNT(
            Setter.COMMAND,
            "MPIR_CVAR_CH4_PROGRESS_THROTTLE_NO_PROGRESS_COUNT",
            "100",
            "on MPICH, with more ranks than cores",
            "It does so after this many polls."),
    /** Whether a waiting rank of Intel MPI gives way. */
    INTEL_WAIT_MODE(
            Setter.COMMAND,
            "I_MPI_WAIT_MODE",
            "1",
            "on Intel MPI, with more ranks than cores",
            "A waiting rank gives way, where it would spin.");

    /** Who decides on a variable. */
    public enum Setter {
        /** Each rank, under any launcher. */
        RANK,
        /** {@code panampi run}, and the JUnit extension. */
        COMMAND
    }

    private final Setter setter;
    private final String variable;
    private final String value;
    private final String condition;
    private final String reason;

    Setting(Setter setter, String variable, String value, String condition, String reason) {
        this.setter = setter;
        this.variable = variable;
        this.value = value;
        this.condition = condition;
        this.reason = reason;
    }

    /** Returns who decides on it. */
    public Setter setter() {
        return setter;
    }

    /** Returns the variable's name. */
    public String variable() {
        return variable;
    }

    /** Returns its value. */
    public String value() {
        return value;
    }

    /** Returns when it is set, in words. */
    public String condition() {
        return condition;
    }

    /** Returns why it is set. */
    public String reason() {
        return reason;
    }
}
