package io.github.panampi.lifecycle.tools;

import io.github.panampi.lifecycle.Interposer;
import io.github.panampi.tool.Caller;
import io.github.panampi.tool.Tool;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What is kept for each thread while there are tools: whose code is running, and the calls that it is in. */
@SuppressWarnings("ReferenceEquality") // A thread is equal only to itself.
final class ToolThread implements Caller {
    private static final ThreadLocal<ToolThread> ALL = ThreadLocal.withInitial(ToolThread::new);
    /** Most programs call from one thread, which this saves a look-up. */
    private static final ToolThread FIRST = ALL.get();

    final Thread thread = Thread.currentThread();
    /** Whether a tool's code is running, as opposed to the program's or the library's. */
    boolean inTool;

    final OwnWork outermostSpan = new OwnWork(this);
    final Notes programsNotes = new Notes();
    /** A tool's own typed calls must not disturb the notes on the call that it is wrapping. */
    private final Notes toolsNotes = new Notes();

    private @Nullable CallFrame[] frames = {};

    private ToolThread() {}

    static ToolThread current() {
        return FIRST.thread == Thread.currentThread() ? FIRST : ALL.get();
    }

    static boolean runsTool() {
        return current().inTool;
    }

    @Override
    public Optional<StackTraceElement> caller() {
        return CallingLine.of(thread);
    }

    Notes notes() {
        return inTool ? toolsNotes : programsNotes;
    }

    CallFrame frameFor(ToolSplice splice) {
        if (splice.number >= frames.length) {
            frames = Arrays.copyOf(frames, 2 * splice.number + 1);
        }
        CallFrame frame = frames[splice.number];
        if (frame == null) {
            frame = new CallFrame(this, splice);
            frames[splice.number] = frame;
        }
        return frame;
    }

    /** Runs a tool's method. If it throws, the job ends: its other ranks may be waiting for this one. */
    void run(Tool tool, String where, Runnable method) {
        boolean before = inTool;
        inTool = true;
        try {
            method.run();
        } catch (Throwable thrown) {
            throw Interposer.endJob(blame(tool, where, thrown));
        } finally {
            inTool = before;
        }
    }

    static RuntimeException blame(Tool tool, String where, Throwable thrown) {
        return new IllegalStateException(
                "The tool " + tool.getClass().getName() + " failed in " + where + ": " + thrown, thrown);
    }
}
