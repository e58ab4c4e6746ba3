package io.github.panampi.checker.log;

import io.github.panampi.tool.CommInfo;
import io.github.panampi.tool.TypeSignature;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes events as 64-bit words, for a {@link LogReader}. Its owner keeps threads apart.
 *
 * <p>An event's first word has its code, a detail of 24 bits and a number of 32. A call is named by how many have begun
 * since, so that a loop writes the same words each time round.
 */
@SuppressWarnings("EnumOrdinal") // All ranks run the same jar, and nothing is stored.
public final class LogWriter implements Events {
    /** Both sides remember so many sites, lines and outcomes of blocking receives, each in a slot that it picks. */
    static final int SLOT_BITS = 12;

    static final int SLOTS = 1 << SLOT_BITS;
    /** A rank that is so many words ahead of the analysis should wait for it. */
    private static final int FULL = 1 << 17;

    static final long[] NO_REQUESTS = {};
    static final ByteOrder ORDER = ByteOrder.LITTLE_ENDIAN;

    enum Code {
        SITE,
        LINE,
        OUTCOME,
        COMM,
        BEGAN,
        /** A call returns with no outcome. */
        RETURNED,
        /** A blocking call returns with a message. */
        RECEIVED,
        /** A call returns with any outcomes, or fails. */
        ENDED,
        SEVERAL_THREADS,
        LOCATED,
        WAITING,
        NEVER_AWAITED,
        MISTAKE,
        LEFT_OPEN,
        ASKED
    }

    private final @Nullable Site[] sites = new Site[SLOTS];
    private final @Nullable Line[] lines = new Line[SLOTS];
    private final @Nullable Outcome[] outcomes = new Outcome[SLOTS];
    /** Long enough for a full log. If it grew in a hot loop, the JIT would compile all of that anew. */
    private long[] words = new long[FULL + SLOTS];

    private int size;
    private int calls;

    /** Goes up whenever a slot is given to something else, which voids all memos. */
    private long era = 1;

    private @Nullable Question question;
    private ByteBuffer frame = ByteBuffer.allocate(0);

    /** Tells whether so many words wait to be taken that no more should be written. */
    public boolean isFull() {
        return size > FULL;
    }

    /**
     * Returns a frame, in a buffer that the next one reuses. Its first word has the number of the others, and the question
     * among them if there is one. The others are the events since the last frame. With no events, the buffer is empty.
     */
    public ByteBuffer take() {
        int bytes = size == 0 ? 0 : (1 + size) * Long.BYTES;
        if (frame.capacity() < bytes) {
            frame = ByteBuffer.allocate(2 * bytes).order(ORDER);
        }
        frame.clear().limit(bytes);
        if (size > 0) {
            frame.asLongBuffer()
                    .put(pair(size, question == null ? -1 : question.ordinal()))
                    .put(words, 0, size);
        }
        size = 0;
        question = null;
        return frame;
    }

    private void put(long word) {
        if (size == words.length) {
            words = Arrays.copyOf(words, 2 * size);
        }
        words[size++] = word;
    }

    private static long pair(int high, int low) {
        return (long) high << Integer.SIZE | (low & 0xFFFFFFFFL);
    }

    private void begin(Code code, int detail, int number) {
        put((long) number << Integer.SIZE | (long) detail << Byte.SIZE | code.ordinal());
    }

    private void write(String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        put(bytes.length);
        for (int i = 0; i < bytes.length; i++) {
            if (i % Long.BYTES == 0) {
                put(0);
            }
            words[size - 1] |= (bytes[i] & 0xFFL) << (i % Long.BYTES * Byte.SIZE);
        }
    }

    private void write(List<Integer> ranks) {
        put(ranks.size());
        for (int rank : ranks) {
            put(rank);
        }
    }

    private static int flag(boolean value) {
        return value ? 1 : 0;
    }

    @SuppressWarnings("ReferenceEquality") // The same call has the same object, and comparing more would be slow.
    private int slot(Site site) {
        int slot = System.identityHashCode(site) & (SLOTS - 1);
        if (sites[slot] != site) {
            define(slot, site);
        }
        return slot;
    }

    private void define(int slot, Site site) {
        era += flag(sites[slot] != null);
        sites[slot] = site;
        begin(Code.SITE, slot, 0);
        write(site.function());
        put(site.role().ordinal());
        put(site.timing().ordinal());
        put(site.comm());
        write(site.commName());
        put(site.peer());
        put(site.tag());
        put(site.operator().ordinal());
        put(site.parts().size());
        for (Site.Part part : site.parts()) {
            write(part);
        }
    }

    private void write(Site.Part part) {
        put(flag(part.out()));
        put(part.peer());
        put(part.tag());
        put(part.bytes());
        write(part.type().name());
        put(part.type().runs().size());
        for (TypeSignature.Run run : part.type().runs()) {
            put(LogReader.PRIMITIVES.indexOf(run.primitive()));
            put(run.count());
        }
        put(flag(part.buffered()));
    }

    @SuppressWarnings("ReferenceEquality")
    private int slot(Line line) {
        int slot = System.identityHashCode(line) & (SLOTS - 1);
        if (lines[slot] != line) {
            era += flag(lines[slot] != null);
            lines[slot] = line;
            begin(Code.LINE, slot, flag(line.guessed()));
            write(line.place());
        }
        return slot;
    }

    @SuppressWarnings("ReferenceEquality")
    private int slot(Outcome outcome) {
        int slot = (int) ((outcome.bytes() * 61 + outcome.tag()) * 67 + outcome.peer()) & (SLOTS - 1);
        Outcome known = outcomes[slot];
        if (known != outcome) {
            outcomes[slot] = outcome;
            if (known == null
                    || known.peer() != outcome.peer()
                    || known.tag() != outcome.tag()
                    || known.bytes() != outcome.bytes()) {
                era += flag(known != null);
                begin(Code.OUTCOME, slot, 0);
                write(outcome);
            }
        }
        return slot;
    }

    private void write(Outcome outcome) {
        put(outcome.request());
        put(pair(outcome.peer(), outcome.tag()));
        put(outcome.bytes());
    }

    @Override
    public void comm(CommInfo comm) {
        begin(Code.COMM, 0, 0);
        put(comm.id());
        write(comm.members());
        write(comm.remoteMembers());
    }

    @Override
    public void began(Site site, Line line, long[] requests) {
        calls++;
        begin(Code.BEGAN, slot(site) << SLOT_BITS | slot(line), requests.length);
        for (long request : requests) {
            put(request);
        }
    }

    /** Writes that a call with no requests begins, with less work if the memo has seen that before. */
    public void began(Site site, Line line, Memo memo) {
        if (memo.era == era) {
            calls++;
            put(memo.word);
        } else {
            began(site, line, NO_REQUESTS);
            keepLast(memo);
        }
    }

    /** Does the same for the successful return of a blocking call. */
    public void returned(int call, List<Outcome> all, Memo memo) {
        boolean latest = calls - call == 1;
        if (memo.era == era && latest) {
            put(memo.word);
        } else {
            returned(call, false, all);
            if (latest && (all.isEmpty() || isOneMessage(all))) {
                keepLast(memo);
            }
        }
    }

    private void keepLast(Memo memo) {
        memo.word = words[size - 1];
        memo.era = era;
    }

    private static boolean isOneMessage(List<Outcome> all) {
        return all.size() == 1 && all.get(0).request() == 0;
    }

    @Override
    public void returned(int call, boolean failed, List<Outcome> all) {
        if (!failed && all.isEmpty()) {
            begin(Code.RETURNED, 0, calls - call);
        } else if (!failed && isOneMessage(all)) {
            begin(Code.RECEIVED, slot(all.get(0)), calls - call);
        } else {
            begin(Code.ENDED, flag(failed), calls - call);
            put(all.size());
            for (int i = 0; i < all.size(); i++) {
                write(all.get(i));
            }
        }
    }

    @Override
    public void severalThreads() {
        begin(Code.SEVERAL_THREADS, 0, 0);
    }

    @Override
    public void located(int call, Line line) {
        begin(Code.LOCATED, slot(line), calls - call);
    }

    @Override
    public void waiting(boolean stuck) {
        begin(Code.WAITING, flag(stuck), 0);
    }

    @Override
    public void neverAwaited(long request, String when) {
        begin(Code.NEVER_AWAITED, 0, 0);
        put(request);
        write(when);
    }

    @Override
    public void mistake(String message) {
        begin(Code.MISTAKE, 0, 0);
        write(message);
    }

    @Override
    public void leftOpen(String what) {
        begin(Code.LEFT_OPEN, 0, 0);
        write(what);
    }

    @Override
    public void asked(Question asked) {
        question = asked;
        begin(Code.ASKED, asked.ordinal(), 0);
    }
}
