package io.github.panampi.cli.report;

import com.google.gson.Gson;
import com.google.gson.JsonParseException;
import com.google.gson.stream.JsonReader;
import io.github.panampi.profiler.format.Folder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the first calls and messages of each rank from a profile's timeline, for the page to draw. */
final class TimelineReader {
    /** Over all ranks, so that the page stays small. */
    private static final int MOST_EVENTS = 40_000;

    private final List<Call> calls = new ArrayList<>();
    private final Map<Long, Event> sends = new HashMap<>();
    private final List<Event> receives = new ArrayList<>();
    private final Map<String, Integer> taken = new HashMap<>();
    private final int mostOfARank;

    /** Times are in nanoseconds. */
    record Call(int rank, String name, long start, long end) {}

    /** @param messages for each: its sender, when it left, its receiver, and when it had arrived */
    record Events(List<Call> calls, List<long[]> messages, List<String> warnings) {}

    private record Event(
            @Nullable String ph,
            @Nullable String cat,
            @Nullable String name,
            int pid,
            double ts,
            double dur,
            long id) {
        long nanos() {
            return Math.round(ts * 1000);
        }
    }

    private TimelineReader(int ranks) {
        mostOfARank = MOST_EVENTS / ranks;
    }

    static Events beside(Path profile, int ranks) {
        Path file = new Folder(profile).timeline();
        TimelineReader reader = new TimelineReader(ranks);
        try {
            if (Files.exists(file)) {
                reader.read(file);
            }
            return new Events(reader.calls, reader.messages(), List.of());
        } catch (IOException | JsonParseException | IllegalStateException e) {
            return new Events(List.of(), List.of(), List.of(file + " is cut off or damaged, and is not shown."));
        }
    }

    private void read(Path file) throws IOException {
        Gson gson = new Gson();
        try (JsonReader json = new JsonReader(Files.newBufferedReader(file))) {
            json.beginObject();
            while (!json.nextName().equals("traceEvents")) {
                json.skipValue();
            }
            json.beginArray();
            while (json.hasNext()) {
                add(gson.fromJson(json, Event.class));
            }
        }
    }

    private void add(@Nullable Event event) {
        if (event == null || taken.merge(event.pid + " " + event.ph, 1, Integer::sum) > mostOfARank) {
            return;
        }
        if ("s".equals(event.ph)) {
            sends.put(event.id, event);
        } else if ("f".equals(event.ph)) {
            receives.add(event);
        } else if ("call".equals(event.cat) && event.name != null) {
            calls.add(new Call(event.pid, event.name, event.nanos(), event.nanos() + Math.round(event.dur * 1000)));
        }
    }

    private List<long[]> messages() {
        List<long[]> messages = new ArrayList<>();
        for (Event receive : receives) {
            Event send = sends.get(receive.id);
            if (send != null) {
                messages.add(new long[] {send.pid, send.nanos(), receive.pid, receive.nanos()});
            }
        }
        return messages;
    }
}
