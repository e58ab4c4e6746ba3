package io.github.panampi.profiler;

import io.github.panampi.tool.ToolContext;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;

/** Watches for native libraries whose calls the profiler cannot see. One may be unloaded again before the job ends. */
final class OtherCallers {
    private static final Duration FIRST_PAUSE = Duration.ofMillis(100);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(2);

    private final ToolContext context;
    private final Set<Path> found = new ConcurrentSkipListSet<>();
    private volatile boolean stopped;

    OtherCallers(ToolContext context) {
        this.context = context;
        found.addAll(context.nativeCallers());
        Thread.ofPlatform().name("panampi-profiler").daemon().start(this::watch);
    }

    private void watch() {
        try {
            for (long pause = FIRST_PAUSE.toMillis();
                    !stopped;
                    pause = Math.min(pause * 3 / 2, LONGEST_PAUSE.toMillis())) {
                found.addAll(context.nativeCallers());
                Thread.sleep(pause);
            }
        } catch (InterruptedException _) {
            // The last look is still to come.
        }
    }

    List<String> stop() {
        stopped = true;
        found.addAll(context.nativeCallers());
        return found.stream().map(Path::toString).toList();
    }
}
