package io.github.panampi.checker.log;

import io.github.panampi.tool.CommInfo;
import io.github.panampi.tool.TypeSignature;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes events as bytes, for a {@link LogReader}. Its owner keeps threads apart. */
@SuppressWarnings("EnumOrdinal") // All ranks run the same jar, and nothing is stored.
public final class LogWriter implements Events {
    /** Both sides remember so many sites and lines, each in the slot that its identity picks. */
    static final int SLOTS = 1 << 12;

    /** More than the numbers of any one event or list item take. */
    private static final int FIXED_BYTES = 64;

    enum Code {
        SITE,
        LINE,
        COMM,
        BEGAN,
        RETURNED,
        SEVERAL_THREADS,
        LOCATED,
        WAITING,
        NEVER_AWAITED,
        MISTAKE,
        LEFT_OPEN,
        ASKED
    }

    private final @Nullable Object[] known = new Object[SLOTS * 2];
    private ByteBuffer out = ByteBuffer.allocate(1 << 16);

    /** Returns how many bytes wait to be taken. */
    public int size() {
        return out.position();
    }

    /** Returns the whole events that were written since the last time. */
    public byte[] take() {
        byte[] bytes = new byte[out.position()];
        out.flip().get(bytes).clear();
        return bytes;
    }

    private ByteBuffer room(int bytes) {
        if (out.remaining() < bytes) {
            out = ByteBuffer.allocate(2 * out.capacity() + bytes).put(out.flip());
        }
        return out;
    }

    private ByteBuffer begin(Code code) {
        return room(FIXED_BYTES).put((byte) code.ordinal());
    }

    private void write(String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        room(bytes.length + FIXED_BYTES).putInt(bytes.length).put(bytes);
    }

    private void write(List<Integer> ranks) {
        room(FIXED_BYTES).putInt(ranks.size());
        ranks.forEach(rank -> room(FIXED_BYTES).putInt(rank));
    }

    private static byte flag(boolean value) {
        return (byte) (value ? 1 : 0);
    }

    @SuppressWarnings("ReferenceEquality") // The same call has the same object, and comparing more would be slow.
    private short slot(Site site) {
        short slot = (short) (System.identityHashCode(site) & (SLOTS - 1));
        if (known[slot] != site) {
            known[slot] = site;
            begin(Code.SITE).putShort(slot);
            write(site.function());
            out.put((byte) site.role().ordinal())
                    .put((byte) site.timing().ordinal())
                    .putLong(site.comm());
            write(site.commName());
            out.putInt(site.peer()).putInt(site.tag()).put((byte)
                    site.operator().ordinal());
            out.putInt(site.parts().size());
            site.parts().forEach(this::write);
        }
        return slot;
    }

    private void write(Site.Part part) {
        room(FIXED_BYTES)
                .put(flag(part.out()))
                .putInt(part.peer())
                .putInt(part.tag())
                .putLong(part.bytes());
        write(part.type().name());
        out.putInt(part.type().runs().size());
        for (TypeSignature.Run run : part.type().runs()) {
            room(FIXED_BYTES)
                    .put((byte) LogReader.PRIMITIVES.indexOf(run.primitive()))
                    .putLong(run.count());
        }
        out.put(flag(part.buffered()));
    }

    @SuppressWarnings("ReferenceEquality")
    private short slot(Line line) {
        short slot = (short) (System.identityHashCode(line) & (SLOTS - 1));
        if (known[SLOTS + slot] != line) {
            known[SLOTS + slot] = line;
            begin(Code.LINE).putShort(slot);
            write(line.place());
            out.put(flag(line.guessed()));
        }
        return slot;
    }

    @Override
    public void comm(CommInfo comm) {
        begin(Code.COMM).putLong(comm.id());
        write(comm.members());
        write(comm.remoteMembers());
    }

    @Override
    public void began(Site site, Line line, long[] requests) {
        short siteSlot = slot(site);
        short lineSlot = slot(line);
        begin(Code.BEGAN).putShort(siteSlot).putShort(lineSlot).putInt(requests.length);
        for (long request : requests) {
            room(FIXED_BYTES).putLong(request);
        }
    }

    @Override
    public void returned(int call, boolean failed, List<Outcome> outcomes) {
        begin(Code.RETURNED).putInt(call).put(flag(failed)).putInt(outcomes.size());
        for (int i = 0; i < outcomes.size(); i++) {
            Outcome outcome = outcomes.get(i);
            room(FIXED_BYTES)
                    .putLong(outcome.request())
                    .putInt(outcome.peer())
                    .putInt(outcome.tag())
                    .putLong(outcome.bytes());
        }
    }

    @Override
    public void severalThreads() {
        begin(Code.SEVERAL_THREADS);
    }

    @Override
    public void located(int call, Line line) {
        short slot = slot(line);
        begin(Code.LOCATED).putInt(call).putShort(slot);
    }

    @Override
    public void waiting(boolean stuck) {
        begin(Code.WAITING).put(flag(stuck));
    }

    @Override
    public void neverAwaited(long request, String when) {
        begin(Code.NEVER_AWAITED).putLong(request);
        write(when);
    }

    @Override
    public void mistake(String message) {
        begin(Code.MISTAKE);
        write(message);
    }

    @Override
    public void leftOpen(String what) {
        begin(Code.LEFT_OPEN);
        write(what);
    }

    @Override
    public void asked(Question question) {
        begin(Code.ASKED).put((byte) question.ordinal());
    }
}
