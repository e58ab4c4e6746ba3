package io.github.panampi.checker.log;

import io.github.panampi.checker.log.LogWriter.Code;
import io.github.panampi.memory.Type;
import io.github.panampi.tool.CommInfo;
import io.github.panampi.tool.Operator;
import io.github.panampi.tool.TypeSignature;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Turns what one {@link LogWriter} has written back into events. */
@SuppressWarnings("EnumOrdinal") // All ranks run the same jar, and nothing is stored.
public final class LogReader {
    static final List<Type<?>> PRIMITIVES =
            List.of(Type.BYTE, Type.BOOLEAN, Type.CHAR, Type.SHORT, Type.INT, Type.LONG, Type.FLOAT, Type.DOUBLE);

    private static final Code[] CODES = Code.values();
    private static final long[] NO_REQUESTS = {};

    private final Site[] sites = new Site[LogWriter.SLOTS];
    private final Line[] lines = new Line[LogWriter.SLOTS];
    private final Events events;
    private ByteBuffer in = ByteBuffer.allocate(0);

    /** Reads for a listener. */
    public LogReader(Events events) {
        this.events = events;
    }

    /** Reads some whole events. */
    public void read(ByteBuffer bytes) {
        in = bytes;
        while (in.hasRemaining()) {
            readEvent();
        }
    }

    private void readEvent() {
        switch (CODES[in.get()]) {
            case SITE -> sites[in.getShort()] = site();
            case LINE -> lines[in.getShort()] = new Line(text(), flag());
            case COMM -> events.comm(new CommInfo(in.getLong(), "", list(in::getInt), list(in::getInt)));
            case BEGAN -> events.began(sites[in.getShort()], lines[in.getShort()], requests());
            case RETURNED -> events.returned(in.getInt(), flag(), outcomes());
            case SEVERAL_THREADS -> events.severalThreads();
            case LOCATED -> events.located(in.getInt(), lines[in.getShort()]);
            case WAITING -> events.waiting(flag());
            case NEVER_AWAITED -> events.neverAwaited(in.getLong(), text());
            case MISTAKE -> events.mistake(text());
            case LEFT_OPEN -> events.leftOpen(text());
            case ASKED -> events.asked(Events.Question.values()[in.get()]);
        }
    }

    private Site site() {
        return new Site(
                text(),
                Site.Role.values()[in.get()],
                Site.Timing.values()[in.get()],
                in.getLong(),
                text(),
                in.getInt(),
                in.getInt(),
                Operator.values()[in.get()],
                list(() -> new Site.Part(flag(), in.getInt(), in.getInt(), in.getLong(), type(), flag())));
    }

    private TypeSignature type() {
        return new TypeSignature(text(), list(() -> new TypeSignature.Run(PRIMITIVES.get(in.get()), in.getLong())));
    }

    private long[] requests() {
        int count = in.getInt();
        long[] requests = count == 0 ? NO_REQUESTS : new long[count];
        for (int i = 0; i < count; i++) {
            requests[i] = in.getLong();
        }
        return requests;
    }

    private List<Outcome> outcomes() {
        return list(() -> new Outcome(in.getLong(), in.getInt(), in.getInt(), in.getLong()));
    }

    private <T> List<T> list(Supplier<T> item) {
        int count = in.getInt();
        if (count < 2) {
            return count == 0 ? List.of() : List.of(item.get());
        }
        List<T> items = new ArrayList<>(count);
        for (int i = 0; i < count; i++) {
            items.add(item.get());
        }
        return items;
    }

    private String text() {
        byte[] bytes = new byte[in.getInt()];
        in.get(bytes);
        return new String(bytes, StandardCharsets.UTF_8);
    }

    private boolean flag() {
        return in.get() != 0;
    }
}
