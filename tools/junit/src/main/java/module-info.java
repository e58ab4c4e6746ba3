import org.jspecify.annotations.NullMarked;

/** A JUnit 5 extension that runs a test class on real ranks. */
@NullMarked
module io.github.panampi.junit {
    requires transitive io.github.panampi.mpi;
    requires transitive io.github.panampi.shmem;
    requires transitive org.junit.jupiter.api;
    requires io.github.panampi.launch;
    requires org.junit.platform.launcher;
    requires static org.jspecify;

    exports io.github.panampi.junit;

    opens io.github.panampi.junit to
            org.junit.platform.commons;
}
