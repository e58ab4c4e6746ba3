package io.github.panampi.checker.log;

import io.github.panampi.checker.log.Events.Question;
import io.github.panampi.checker.log.LogWriter.Code;
import io.github.panampi.memory.Type;
import io.github.panampi.tool.CommInfo;
import io.github.panampi.tool.Operator;
import io.github.panampi.tool.TypeSignature;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Keeps what one {@link LogWriter} has written, until it is turned back into events or skipped as a repetition. */
@SuppressWarnings("EnumOrdinal") // All ranks run the same jar, and nothing is stored.
public final class LogReader {
    static final List<Type<?>> PRIMITIVES =
            List.of(Type.BYTE, Type.BOOLEAN, Type.CHAR, Type.SHORT, Type.INT, Type.LONG, Type.FLOAT, Type.DOUBLE);

    private static final Code[] CODES = Code.values();
    private static final int NO_MARK = -1;

    private final Site[] sites = new Site[LogWriter.SLOTS];
    private final Line[] lines = new Line[LogWriter.SLOTS];
    private final Outcome[] outcomes = new Outcome[LogWriter.SLOTS];
    private final Events events;
    private long[] words = {};
    private int position;
    private int limit;
    private int mark = NO_MARK;
    private int calls;
    private @Nullable Question question;

    /** Reads for a listener. */
    public LogReader(Events events) {
        this.events = events;
    }

    /** Takes the whole frames out of some bytes, and returns the size of the next if that has begun, and else 0. */
    public int receive(ByteBuffer bytes) {
        bytes.order(LogWriter.ORDER);
        while (bytes.remaining() >= Long.BYTES) {
            long head = bytes.getLong(bytes.position());
            int count = (int) (head >>> Integer.SIZE);
            int size = (1 + count) * Long.BYTES;
            if (size > bytes.remaining()) {
                return size;
            }
            makeRoom(count);
            bytes.asLongBuffer().get(1, words, limit, count);
            bytes.position(bytes.position() + size);
            limit += count;
            question = (int) head < 0 ? question : Question.values()[(int) head];
        }
        return 0;
    }

    private void makeRoom(int count) {
        int unread = unread();
        if (position >= unread || limit + count > words.length) {
            long[] target = unread + count > words.length / 2 ? new long[3 * (unread + count)] : words;
            System.arraycopy(words, position, target, 0, unread);
            words = target;
            position = 0;
            limit = unread;
            mark = NO_MARK;
        }
    }

    /** Returns how many words have come and are not yet read. */
    public int unread() {
        return limit - position;
    }

    /** Returns the question that is among the unread events, if one is. */
    public @Nullable Question question() {
        return question;
    }

    /** Begins a stretch that may turn out to be repeated. Only one of nothing but calls can be. */
    public void mark() {
        mark = position;
    }

    /** Returns the number of words since the mark, or -1 if they cannot be repeated. */
    public int stretch() {
        return mark == NO_MARK ? -1 : position - mark;
    }

    /** Returns how often the last words that were read come again at once, up to a limit. */
    public int repetitions(int count, int most) {
        if (count == 0) {
            return most;
        }
        int ahead = (int) Math.min(unread(), (long) count * most);
        int same =
                Arrays.mismatch(words, position, position + ahead, words, position - count, position - count + ahead);
        return (same < 0 ? ahead : same) / count;
    }

    /** Passes over words that are {@link #repetitions} of a stretch, as if those calls had not been made. */
    public void skip(int count) {
        position += count;
    }

    /** Gives the listener the next event, which must have come. */
    public void read() {
        long head = next();
        Code code = CODES[(byte) head];
        int detail = (int) head >>> Byte.SIZE;
        int number = (int) (head >>> Integer.SIZE);
        if (code == Code.BEGAN) {
            calls++;
            events.began(
                    sites[detail >>> LogWriter.SLOT_BITS], lines[detail & (LogWriter.SLOTS - 1)], requests(number));
        } else if (code == Code.RETURNED || code == Code.RECEIVED) {
            events.returned(calls - number, false, code == Code.RETURNED ? List.of() : List.of(outcomes[detail]));
        } else if (code == Code.ENDED) {
            events.returned(calls - number, detail != 0, list(this::outcome));
        } else {
            mark = NO_MARK;
            readRare(code, detail, number);
        }
    }

    private void readRare(Code code, int detail, int number) {
        switch (code) {
            case SITE -> sites[detail] = site();
            case LINE -> lines[detail] = new Line(text(), number != 0);
            case OUTCOME -> outcomes[detail] = outcome();
            case COMM -> events.comm(new CommInfo(next(), "", list(this::nextInt), list(this::nextInt)));
            case SEVERAL_THREADS -> events.severalThreads();
            case LOCATED -> events.located(calls - number, lines[detail]);
            case WAITING -> events.waiting(detail != 0);
            case NEVER_AWAITED -> events.neverAwaited(next(), text());
            case MISTAKE -> events.mistake(text());
            case LEFT_OPEN -> events.leftOpen(text());
            case ASKED -> {
                question = null;
                events.asked(Question.values()[detail]);
            }
            case BEGAN, RETURNED, RECEIVED, ENDED -> throw new AssertionError(code);
        }
    }

    private Site site() {
        return new Site(
                text(),
                Site.Role.values()[nextInt()],
                Site.Timing.values()[nextInt()],
                next(),
                text(),
                nextInt(),
                nextInt(),
                Operator.values()[nextInt()],
                list(() -> new Site.Part(next() != 0, nextInt(), nextInt(), next(), type(), next() != 0)));
    }

    private TypeSignature type() {
        return new TypeSignature(text(), list(() -> new TypeSignature.Run(PRIMITIVES.get(nextInt()), next())));
    }

    private long[] requests(int count) {
        long[] requests = count == 0 ? LogWriter.NO_REQUESTS : new long[count];
        for (int i = 0; i < count; i++) {
            requests[i] = next();
        }
        return requests;
    }

    private Outcome outcome() {
        long request = next();
        long peerAndTag = next();
        return new Outcome(request, (int) (peerAndTag >> Integer.SIZE), (int) peerAndTag, next());
    }

    private <T> List<T> list(Supplier<T> item) {
        int count = nextInt();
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
        byte[] bytes = new byte[nextInt()];
        long word = 0;
        for (int i = 0; i < bytes.length; i++) {
            word = i % Long.BYTES == 0 ? next() : word >>> Byte.SIZE;
            bytes[i] = (byte) word;
        }
        return new String(bytes, StandardCharsets.UTF_8);
    }

    private long next() {
        return words[position++];
    }

    private int nextInt() {
        return (int) next();
    }
}
