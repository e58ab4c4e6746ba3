package io.github.panampi.shmem.internal.team;

/** The collective operations, so that PEs which are in different ones can tell. */
public enum CollectiveKind {
    ALLOCATE("allocating"),
    FREE("freeing symmetric memory"),
    SPLIT("splitting a team"),
    SYNC("synchronizing"),
    BROADCAST("broadcasting"),
    COLLECT("collecting"),
    ALL_TO_ALL("in an all-to-all"),
    REDUCE("reducing");

    private final String doing;

    CollectiveKind(String doing) {
        this.doing = doing;
    }

    @Override
    public String toString() {
        return doing;
    }
}
