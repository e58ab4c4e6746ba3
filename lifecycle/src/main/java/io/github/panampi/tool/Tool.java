package io.github.panampi.tool;

import io.github.panampi.lifecycle.tools.Toolbox;
import java.time.Duration;
import java.util.Optional;

/**
 * Stands between a program and its MPI or OpenSHMEM library, and sees raw, typed and compat calls alike.
 *
 * <p>Tools are stacked in this order, the first nearest to the program: the classes that the property
 * {@code panampi.tools} lists, with commas between them; those given to {@link #install}; and the providers of this
 * service, by class name. Every rank must have the same tools. One instance serves both runtimes of a process.
 *
 * <p>Whatever a tool calls from its methods and interceptors goes to the profiling entry points ({@code PMPI_*},
 * {@code pshmem_*}), so no tool sees it, native or Java. A tool that throws ends the job, with a message that names it.
 */
public interface Tool {
    /**
     * Adds a tool to this process.
     *
     * @throws IllegalStateException if a runtime was opened or a {@link Region} begun, since the tool has missed that
     */
    static void install(Tool tool) {
        Toolbox.install(tool);
    }

    /** Tells whether this tool takes part. It is asked once, so that a service can wait for its own property. */
    default boolean enabled() {
        return true;
    }

    /**
     * Returns what to run in place of a function, or nothing to let its calls pass. It is asked once for each function,
     * when that is first used, and must not call the library. Init comes before {@link #opened}, and finalize after
     * {@link #closing}.
     */
    Optional<Interceptor> wrap(NativeFunction function);

    /**
     * Does what {@link #wrap} does, for the calls that panampi makes for itself through {@code PMPI_*} and {@code
     * pshmem_*}: to compare the arguments of a new window, say, or to give up a request. It is not asked about functions
     * of the kind {@link NativeFunction.Kind#OTHER}.
     */
    default Optional<Interceptor> wrapOwn(NativeFunction function) {
        return Optional.empty();
    }

    /**
     * Tells whether this tool needs {@link Transfer#buffer}, and exact {@link Invocation#requests}. Both take time.
     * Libraries give one handle to all sends that are complete at once, so that a wait may otherwise name the wrong one.
     */
    default boolean inspectsRequests() {
        return false;
    }

    /** Runs on a thread that begins a span of panampi's own work. */
    default void spanBegan(Span span) {}

    /** Runs on a thread that ends its innermost span. */
    default void spanEnded(Span span) {}

    /** Runs on every rank once a runtime has started, before the program gets it. */
    default void opened(ToolContext context) {}

    /**
     * Runs before {@link #closing}, with the length of a time that has just ended and was not the program's: its {@code
     * close()} waited for the other ranks, or had left the rest for the end of the program. It cannot communicate.
     */
    default void idled(Duration time) {}

    /** Runs when the program's handles in a runtime are gone, before any tool's {@link #closing}. It must not wait. */
    default void programEnded(ToolContext context) {}

    /**
     * Runs on every rank when a runtime closes, even if the program just ended, innermost tool first. The program's
     * handles are gone, but the library is not finalized, and handles that tools made still work.
     */
    default void closing(ToolContext context) {}

    /**
     * Runs in place of {@link #closing} on a rank that has failed or was told to stop, on any thread. It cannot
     * communicate, and the launcher may leave it only a fraction of a second.
     */
    default void failing(ToolContext context) {}

    /** Runs on a thread that begins a {@link Region}. */
    default void regionBegan(String name) {}

    /** Runs on a thread that ends its innermost {@link Region}. */
    default void regionEnded(String name) {}
}
