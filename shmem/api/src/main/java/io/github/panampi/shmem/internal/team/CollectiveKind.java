package io.github.panampi.shmem.internal.team;

/** The collective operations, so that PEs which are in different ones can tell. */
public enum CollectiveKind {
    ALLOCATE("allocating", "shmem_malloc"),
    FREE("freeing symmetric memory", "shmem_free"),
    SPLIT("splitting a team", "shmem_team_split"),
    SYNC("synchronizing", "shmem_team_sync"),
    BROADCAST("broadcasting", "shmem_broadcast"),
    COLLECT("collecting", "shmem_collect"),
    ALL_TO_ALL("in an all-to-all", "shmem_alltoall"),
    REDUCE("reducing", "shmem_reduce");

    /** What tools call it. */
    public final String routine;

    private final String doing;

    CollectiveKind(String doing, String routine) {
        this.routine = routine;
        this.doing = doing;
    }

    @Override
    public String toString() {
        return doing;
    }
}
