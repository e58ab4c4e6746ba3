package io.github.panampi.checker;

import io.github.panampi.checker.log.Events.Question;
import io.github.panampi.tool.Interceptor;
import io.github.panampi.tool.Invocation;
import io.github.panampi.tool.NativeFunction;
import io.github.panampi.tool.Span;
import io.github.panampi.tool.Tool;
import io.github.panampi.tool.ToolContext;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The checker's life. One log covers both runtimes of a process, from the first opening to the last closing. */
public final class Checker implements Tool {
    private static final String PROPERTY = "panampi.check";

    /** A region of this name, begun on all ranks while they do nothing else, has everything so far judged. */
    private static final String CHECKPOINT = "panampi.check";

    private @Nullable Recorder recorder;
    private volatile @Nullable Uplink uplink;
    private int runtimes;

    /** For the service loader. */
    public Checker() {}

    @Override
    public boolean enabled() {
        String setting = System.getProperty(PROPERTY, "false").strip();
        if (setting.isEmpty() || setting.equalsIgnoreCase("true")) {
            recorder = new Recorder();
        } else if (!setting.equalsIgnoreCase("false")) {
            throw new IllegalArgumentException("-D" + PROPERTY + " must be true or false, not '" + setting + "'");
        }
        return recorder != null;
    }

    private Recorder recorder() {
        return Objects.requireNonNull(recorder);
    }

    @Override
    public boolean inspectsRequests() {
        return true;
    }

    @Override
    public Optional<Interceptor> wrap(NativeFunction function) {
        Optional<Interceptor> recording = recorder().wrap(function, false);
        Optional<Interceptor> first = recorder().windowBuffers.before(function);
        return first.isEmpty()
                ? recording
                : Optional.of(call -> {
                    first.get().intercept(call);
                    recording.orElse(Invocation::proceed).intercept(call);
                });
    }

    @Override
    public Optional<Interceptor> wrapOwn(NativeFunction function) {
        return recorder().wrap(function, true);
    }

    @Override
    public void spanBegan(Span span) {
        recorder().spanBegan(span);
    }

    @Override
    public void spanEnded(Span span) {
        recorder().spanEnded(span);
    }

    @Override
    public void opened(ToolContext context) {
        // Each runtime may have a thread of its own.
        recorder().log.open(context.rank(), context.size(), context.concurrent() || runtimes > 0);
        if (runtimes++ == 0) {
            uplink = Uplink.open(context, recorder().log);
        }
    }

    @Override
    public void regionBegan(String name) {
        if (name.equals(CHECKPOINT)) {
            ask(Question.CHECKPOINT);
        } else if (name.equals(Recorder.FREEING)) {
            recorder().cleanUpBegan(name);
        }
    }

    @Override
    public void regionEnded(String name) {
        if (name.equals(Recorder.FREEING)) {
            recorder().cleanUpEnded();
        }
    }

    @Override
    public void programEnded(ToolContext context) {
        if (runtimes == 1) {
            recorder().programEnded();
        }
    }

    @Override
    public void closing(ToolContext context) {
        if (--runtimes == 0) {
            // Unlike the wait for the verdict, this keeps the last messages moving.
            context.barrier();
            ask(Question.FINISHED);
        }
    }

    @Override
    public void failing(ToolContext context) {
        ask(Question.FAILING);
    }

    private void ask(Question question) {
        Uplink link = uplink;
        if (link != null) {
            link.ask(question);
        }
    }
}
