import org.jspecify.annotations.NullMarked;

/** Buffers and scopes, and the manager that loads a native library into an arena and ends it in order. */
@NullMarked
module io.github.panampi.lifecycle {
    requires java.logging;
    requires jdk.management;
    requires jdk.unsupported;
    requires static org.jspecify;

    uses io.github.panampi.tool.Tool;

    exports io.github.panampi.memory;
    exports io.github.panampi.tool;
    exports io.github.panampi.lifecycle.places;
    exports io.github.panampi.lifecycle.settings;
    exports io.github.panampi.lifecycle.tools to
            io.github.panampi.raw,
            io.github.panampi.mpi,
            io.github.panampi.shmem.raw,
            io.github.panampi.shmem;
    exports io.github.panampi.lifecycle to
            io.github.panampi.raw,
            io.github.panampi.mpi,
            io.github.panampi.shmem.raw,
            io.github.panampi.shmem;
    exports io.github.panampi.lifecycle.ending to
            io.github.panampi.mpi;
    exports io.github.panampi.lifecycle.loader to
            io.github.panampi.mpi,
            io.github.panampi.shmem;
    exports io.github.panampi.lifecycle.os to
            io.github.panampi.mpi,
            io.github.panampi.shmem;
    exports io.github.panampi.lifecycle.memory to
            io.github.panampi.raw,
            io.github.panampi.mpi,
            io.github.panampi.shmem.raw,
            io.github.panampi.shmem;
}
