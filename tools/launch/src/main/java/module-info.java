import org.jspecify.annotations.NullMarked;

/** Finds MPI installations and starts Java jobs with their launchers, for the command and the JUnit extension. */
@NullMarked
module io.github.panampi.launch {
    requires io.github.panampi.lifecycle;
    requires static org.jspecify;

    exports io.github.panampi.launch to
            io.github.panampi.junit;
}
