package io.github.panampi.profiler;

import io.github.panampi.tool.Interceptor;
import io.github.panampi.tool.NativeFunction;
import io.github.panampi.tool.Span;
import io.github.panampi.tool.Tool;
import io.github.panampi.tool.ToolContext;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The profiler's life. One profile covers both runtimes of a process, from the first opening to the last closing. */
public final class Profiler implements Tool {
    /** These run before and after the profile. */
    private static final Set<String> OUTSIDE =
            Set.of("MPI_Init_thread", "MPI_Finalize", "shmem_init_thread", "shmem_finalize");

    private final AtomicInteger openRuntimes = new AtomicInteger();
    private @Nullable Recorder recorder;
    private volatile @Nullable Output output;

    /** For the service loader. */
    public Profiler() {}

    @Override
    public boolean enabled() {
        if (System.getProperty(Settings.FOLDER) != null) {
            recorder = new Recorder(Settings.fromProperties());
        }
        return recorder != null;
    }

    private Recorder recorder() {
        return Objects.requireNonNull(recorder);
    }

    @Override
    public Optional<Interceptor> wrap(NativeFunction function) {
        if (function.name().equals("MPI_Pcontrol") || function.name().equals("shmem_pcontrol")) {
            return Optional.of(call -> {
                recorder().setRunning(call.argument(0) != 0);
                call.proceed();
            });
        }
        return OUTSIDE.contains(function.name())
                ? Optional.empty()
                : Optional.of(recorder().interceptor(function));
    }

    @Override
    public Optional<Interceptor> wrapOwn(NativeFunction function) {
        return Optional.of(recorder().ownInterceptor(function));
    }

    @Override
    public void opened(ToolContext context) {
        if (openRuntimes.getAndIncrement() == 0) {
            output = Output.open(recorder(), context);
        }
    }

    @Override
    public void idled(Duration time) {
        recorder().leaveOut(time.toNanos());
    }

    @Override
    public void closing(ToolContext context) {
        if (openRuntimes.decrementAndGet() == 0) {
            try {
                Objects.requireNonNull(output).finish(context);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    @Override
    public void failing(ToolContext context) {
        try {
            Objects.requireNonNull(output).rescue(context);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void spanBegan(Span span) {
        recorder().beginSpan(span);
    }

    @Override
    public void spanEnded(Span span) {
        recorder().endSpan(span);
    }

    @Override
    public void regionBegan(String name) {
        recorder().beginRegion(name);
    }

    @Override
    public void regionEnded(String name) {
        recorder().endRegion(name);
    }
}
