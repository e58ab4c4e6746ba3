package io.github.panampi.profiler;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.github.panampi.profiler.format.Folder;
import io.github.panampi.profiler.format.Profile;
import io.github.panampi.profiler.format.RankProfile;
import io.github.panampi.profiler.format.RegionProfile;
import io.github.panampi.profiler.format.StuckCall;
import io.github.panampi.tool.ToolContext;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes the profile. Each rank first saves its own part, which is all that remains if the job fails. Rank 0 then
 * gathers the parts into one file, so the ranks need no shared file system.
 */
final class Output {
    private static final String TAIL = "\n]}\n";

    private final Recorder recorder;
    private final Folder folder;
    private final int rank;
    private final String head;
    private final PauseLog pauses = new PauseLog();
    private final OtherCallers otherCallers;
    private final Clock clock;
    private @Nullable RankProfile saved;

    private Output(Recorder recorder, ToolContext context) throws IOException {
        this.recorder = recorder;
        folder = recorder.settings.folder();
        rank = context.rank();
        if (rank == 0) {
            folder.claim();
        }
        String now = Instant.now().truncatedTo(ChronoUnit.SECONDS).toString();
        String program = System.getProperty("sun.java.command", "");
        String empty = Json.of(new Profile(
                Profile.FORMAT, Profile.VERSION, program, context.library(), now, context.size(), List.of()));
        // Also keeps the other ranks from writing anything before rank 0 has found the folder free.
        byte[] shared = context.broadcast(empty.getBytes(US_ASCII));
        head = new String(shared, 0, shared.length - "]}".length(), US_ASCII) + "\n";
        Files.createDirectories(folder.path());
        if (recorder.settings.jfr()) {
            CallEvent.recordTo(folder.ofRank(rank, ".jfr"));
        }
        otherCallers = new OtherCallers(context);
        // The first walk of a stack loads many classes.
        var _ = StackWalker.getInstance()
                .walk(frames -> frames.dropWhile(_ -> false).filter(_ -> true).findFirst())
                .map(StackWalker.StackFrame::toStackTraceElement);
        pauses.start();
        // So that no rank's first call is charged with the others' start.
        context.barrier();
        clock = new Clock(context);
        recorder.start(context, clock);
    }

    static Output open(Recorder recorder, ToolContext context) {
        try {
            return new Output(recorder, context);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private synchronized RankProfile save(boolean finished, ToolContext context) throws IOException {
        if (saved == null) {
            List<StuckCall> stuck = finished ? List.of() : recorder.stuck(context);
            List<RegionProfile> regions = recorder.stop();
            saved = new RankProfile(
                    rank,
                    finished,
                    recorder.timeline.dropped(),
                    regions,
                    recorder.samples.snapshot(),
                    pauses.snapshot(recorder.samples::sinceStart),
                    stuck,
                    otherCallers.stop());
            write(folder.ofRank(rank, ".json"), head + Json.of(saved) + TAIL);
        }
        return saved;
    }

    void finish(ToolContext context) throws IOException {
        RankProfile part = save(true, context);
        clock.realign(context);
        gather(context, folder.profile(), head, Json.of(part.withDrift(clock.drift())), TAIL);
        if (recorder.settings.events() > 0) {
            String events = recorder.timeline.text(rank, clock, part.pauses());
            gather(context, folder.timeline(), Timeline.HEAD, events, Timeline.TAIL);
        }
        context.barrier();
        Files.delete(folder.ofRank(rank, ".json"));
    }

    /** Saves what this rank has, without the others. */
    void rescue(ToolContext context) throws IOException {
        RankProfile part = save(false, context);
        if (rank == 0) {
            folder.release();
        }
        if (recorder.settings.events() > 0) {
            String events = recorder.timeline.text(rank, clock, part.pauses());
            write(folder.ofRank(rank, "-timeline.json"), Timeline.HEAD + events + Timeline.TAIL);
        }
    }

    private void gather(ToolContext context, Path file, String before, String part, String after) throws IOException {
        try (Writer out = rank == 0 ? Files.newBufferedWriter(Folder.partial(file)) : Writer.nullWriter()) {
            String[] separator = {before};
            context.gather(part.getBytes(US_ASCII), bytes -> {
                try {
                    out.append(separator[0]).append(new String(bytes, US_ASCII));
                    separator[0] = ",\n";
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            });
            out.write(after);
        }
        if (rank == 0) {
            Files.move(Folder.partial(file), file, StandardCopyOption.ATOMIC_MOVE);
        }
    }

    /** A rank that is killed meanwhile leaves no half of a file under the real name. */
    private static void write(Path file, String text) throws IOException {
        Files.writeString(Folder.partial(file), text);
        Files.move(Folder.partial(file), file, StandardCopyOption.ATOMIC_MOVE);
    }
}
