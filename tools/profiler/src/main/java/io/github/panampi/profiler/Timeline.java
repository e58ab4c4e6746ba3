package io.github.panampi.profiler;

import io.github.panampi.profiler.format.Pauses;
import io.github.panampi.tool.Invocation;
import io.github.panampi.tool.Transfer;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReferenceArray;

/** The first events of a rank, in memory that is taken at the start, and their text in the Chrome trace format. */
final class Timeline {
    static final String HEAD = "{\"otherData\":{\"format\":\"panampi-timeline\",\"version\":1},"
            + "\"displayTimeUnit\":\"ns\",\"traceEvents\":[\n";
    static final String TAIL = "\n]}\n";

    private static final int START = 0;
    private static final int END = 1;
    private static final int THREAD = 2;
    private static final int PEER = 3;
    private static final int TAG = 4;
    private static final int BYTES = 5;
    private static final int FIELDS = 6;
    /** In place of the bytes. */
    private static final long REGION = -1;

    private static final long OWN_WORK = -2;
    /** No thread has this number. */
    private static final int COLLECTOR = 0;

    private final long[] fields;
    /** An event is whole once it has its name. */
    private final AtomicReferenceArray<String> names;

    private final Messages messages;
    private final AtomicLong offered = new AtomicLong();
    private final Map<Thread, String> threads = new ConcurrentHashMap<>();

    Timeline(int capacity) {
        fields = new long[capacity * FIELDS];
        messages = new Messages(capacity);
        names = new AtomicReferenceArray<>(capacity);
    }

    void addCall(Invocation call, long start, long end, boolean shown) {
        messages.add(call, start, end, shown && offered.get() < names.length());
        if (!shown) {
            return;
        }
        List<Transfer> transfers = call.transfers();
        // A single transfer knows more than the arguments: the true source, or what a wait was for.
        boolean single = transfers.size() == 1 && transfers.get(0).peer() >= 0;
        add(
                call.function().name(),
                start,
                end,
                single ? transfers.get(0).peer() : call.peer(),
                single ? transfers.get(0).tag() : call.tag(),
                bytes(call));
    }

    static long bytes(Invocation call) {
        long bytes = 0;
        for (int i = 0; i < call.transfers().size(); i++) {
            bytes += call.transfers().get(i).bytes();
        }
        return bytes;
    }

    void addRegion(String name, long start, long end) {
        add(name, start, end, Invocation.NONE, Invocation.NONE, REGION);
    }

    void addOwnWork(String name, long start, long end) {
        add(name, start, end, Invocation.NONE, Invocation.NONE, OWN_WORK);
    }

    private void add(String name, long start, long end, int peer, int tag, long bytes) {
        long event = names.length() == 0 ? 0 : offered.getAndIncrement();
        if (event < names.length()) {
            Thread thread = Thread.currentThread();
            threads.computeIfAbsent(thread, Thread::getName);
            int at = (int) event * FIELDS;
            fields[at + START] = start;
            fields[at + END] = end;
            fields[at + THREAD] = thread.threadId();
            fields[at + PEER] = peer;
            fields[at + TAG] = tag;
            fields[at + BYTES] = bytes;
            names.setRelease((int) event, name);
        }
    }

    long dropped() {
        return Math.max(0, offered.get() - names.length());
    }

    /** Returns the events, with commas between them. A rank is a process, and times are in microseconds. */
    String text(int rank, Clock clock, Pauses pauses) {
        StringBuilder text = new StringBuilder();
        text.append("{\"ph\":\"M\",\"name\":\"process_name\",\"pid\":" + rank);
        // Viewers put the process's number after its name.
        text.append(",\"args\":{\"name\":\"rank\"}}");
        threads.forEach((thread, name) -> text.append(",\n{\"ph\":\"M\",\"name\":\"thread_name\",\"pid\":" + rank
                + ",\"tid\":" + thread.threadId() + ",\"args\":{\"name\":" + Json.of(name) + "}}"));
        for (int event = 0; event < names.length(); event++) {
            String name = names.get(event);
            if (name != null) {
                append(text, rank, name, event * FIELDS, clock);
            }
        }
        messages.appendTo(text, rank, clock);
        appendPauses(text, rank, clock, pauses);
        return text.toString();
    }

    private static void appendPauses(StringBuilder text, int rank, Clock clock, Pauses pauses) {
        String track = ",\"pid\":" + rank + ",\"tid\":" + COLLECTOR;
        text.append(",\n{\"ph\":\"M\",\"name\":\"thread_name\"" + track + ",\"args\":{\"name\":\"collector\"}}");
        for (Pauses.Pause pause : pauses.longest()) {
            text.append(",\n{\"ph\":\"X\",\"cat\":\"pause\",\"name\":\"collector pause\"")
                    .append(track);
            text.append(",\"ts\":").append(BigDecimal.valueOf(clock.sinceStart(clock.zero() + pause.start()), 3));
            text.append(",\"dur\":").append(BigDecimal.valueOf(pause.end() - pause.start(), 3));
            text.append('}');
        }
    }

    private void append(StringBuilder text, int rank, String name, int at, Clock clock) {
        long start = clock.sinceStart(fields[at + START]);
        long bytes = fields[at + BYTES];
        text.append(",\n{\"ph\":\"X\",\"cat\":")
                .append(bytes == REGION ? "\"region\"" : bytes == OWN_WORK ? "\"own\"" : "\"call\"");
        text.append(",\"name\":").append(Json.of(name));
        text.append(",\"pid\":").append(rank).append(",\"tid\":").append(fields[at + THREAD]);
        text.append(",\"ts\":").append(BigDecimal.valueOf(start, 3));
        text.append(",\"dur\":").append(BigDecimal.valueOf(clock.sinceStart(fields[at + END]) - start, 3));
        if (bytes >= 0) {
            text.append(",\"args\":{\"bytes\":").append(bytes);
            if (fields[at + PEER] >= 0) {
                text.append(",\"peer\":").append(fields[at + PEER]);
            }
            if (fields[at + TAG] >= 0) {
                text.append(",\"tag\":").append(fields[at + TAG]);
            }
            text.append('}');
        }
        text.append('}');
    }
}
