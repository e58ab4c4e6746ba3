import org.jspecify.annotations.NullMarked;

/** OpenSHMEM for Java. */
@NullMarked
module io.github.panampi.shmem {
    requires transitive io.github.panampi.lifecycle;
    requires io.github.panampi.shmem.raw;
    requires static org.jspecify;

    exports io.github.panampi.shmem;
}
