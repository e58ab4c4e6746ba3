package io.github.panampi.shmem.internal.team;

import static io.github.panampi.shmem.internal.core.Native.RUNTIME;
import static io.github.panampi.shmem.internal.core.Native.onThisPe;
import static io.github.panampi.shmem.internal.core.Native.refuse;
import static io.github.panampi.shmem.raw.neutral.Constants.SHMEM_CMP_GE;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.lifecycle.memory.Witness;
import io.github.panampi.lifecycle.tools.Identities;
import io.github.panampi.lifecycle.tools.OwnWork;
import io.github.panampi.lifecycle.tools.Signatures;
import io.github.panampi.shmem.Reduction;
import io.github.panampi.shmem.internal.core.Element;
import io.github.panampi.shmem.raw.neutral.Calls.pshmem_long_atomic_fetch_inc;
import io.github.panampi.shmem.raw.neutral.Calls.pshmem_long_wait_until;
import io.github.panampi.shmem.raw.neutral.Calls.pshmem_putmem;
import io.github.panampi.shmem.raw.neutral.Calls.pshmem_quiet;
import io.github.panampi.tool.CommInfo;
import io.github.panampi.tool.Invocation;
import io.github.panampi.tool.Operator;
import io.github.panampi.tool.Span;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * A barrier over any set of PEs that also tells each the lowest and highest of the numbers that they brought. With it,
 * PEs whose arguments differ all throw, where the library would hang or overrun memory.
 *
 * <p>In round {@code k}, each PE tells what it knows to the one {@code 2^k} places on. Arrivals are counted and never
 * reset. No PE can be two meetings ahead of another, so two mailboxes a round are enough.
 */
@SuppressWarnings("EnumOrdinal") // PEs compare constants by ordinal. They all run the same jar, and nothing is stored.
public final class Rendezvous implements AutoCloseable {
    /** The step, and the most numbers that one takes. */
    private static final int NUMBERS = 9;

    private static final long MAILBOX_BYTES = 2L * NUMBERS * Long.BYTES;
    private static final long ROUND_BYTES = Long.BYTES + 2 * MAILBOX_BYTES;

    private final int[] pes;
    private final int place;
    private final long address;
    private final AtomicBoolean busy = new AtomicBoolean();
    /** Each number and its complement, so that taking maxima finds the minima too. */
    private final long[] known = new long[2 * NUMBERS];

    private @Nullable Call call;
    private @Nullable CommInfo members;
    private OwnWork.@Nullable Arguments announced;
    private long meetings;
    private CollectiveKind step = CollectiveKind.SYNC;

    public Rendezvous(int[] pes, int place, long address) {
        this.pes = pes;
        this.place = place;
        this.address = address;
    }

    static long bytesFor(int peCount) {
        return rounds(peCount) * ROUND_BYTES;
    }

    private static int rounds(int peCount) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(peCount - 1);
    }

    /** Reserves the team for one collective operation, until {@link #close}. */
    public Rendezvous begin(Call owner) {
        if (busy.getAndSet(true)) {
            throw new IllegalStateException("Another thread is inside a collective operation of the same team"
                    + onThisPe() + ". Take turns, or give each thread a team of its own.");
        }
        call = owner;
        return this;
    }

    /** Waits for all members, and throws on all if they are not in the same step. */
    public void compare(CollectiveKind current, long... numbers) {
        step = current;
        Arrays.fill(known, 0);
        for (int i = 0; i <= numbers.length; i++) {
            known[2 * i] = i == 0 ? current.ordinal() : numbers[i - 1];
            known[2 * i + 1] = ~known[2 * i];
        }
        meetings++;
        MemorySegment letter = Mem.ALL.asSlice(Objects.requireNonNull(call).alloc(MAILBOX_BYTES), MAILBOX_BYTES);
        try (var _ = Witness.present() ? OwnWork.begin(Span.Kind.COMPARISON, current.routine, arguments()) : null) {
            for (int round = 0; round < rounds(pes.length); round++) {
                exchange(letter, address + round * ROUND_BYTES, pes[(place + (1 << round)) % pes.length]);
            }
        }
        if (known[0] != ~known[1]) {
            CollectiveKind other =
                    CollectiveKind.values()[(int) (known[0] == current.ordinal() ? ~known[1] : known[0])];
            throw new IllegalStateException("This PE is " + current + " while another is " + other + onThisPe()
                    + ". All must make the same collective calls in the same order.");
        }
    }

    /** Tells the tools what the next {@link #compare} is about. The root is a place in the team, or -1. */
    public void announce(int root, @Nullable Reduction op, Element element, long count) {
        if (Witness.present()) {
            announced = new OwnWork.Arguments(
                    members(),
                    root >= 0 && root < pes.length ? pes[root] : Invocation.NONE,
                    op == null ? Operator.NONE : Operator.valueOf(op.name()),
                    Signatures.of(element.type()),
                    count * element.width);
        }
    }

    private OwnWork.Arguments arguments() {
        OwnWork.Arguments given = announced;
        announced = null;
        return given == null ? OwnWork.Arguments.of(members()) : given;
    }

    private CommInfo members() {
        if (members == null) {
            members = Identities.ofPes(pes, RUNTIME.size());
        }
        return members;
    }

    private void exchange(MemorySegment letter, long arrivals, int partner) {
        long mailbox = arrivals + Long.BYTES + (meetings & 1) * MAILBOX_BYTES;
        MemorySegment.copy(known, 0, letter, JAVA_LONG, 0, known.length);
        pshmem_putmem.call(mailbox, letter, MAILBOX_BYTES, partner);
        pshmem_quiet.call();
        // The fetching form, since the other may still be queued here when this PE goes off to compute.
        pshmem_long_atomic_fetch_inc.call(arrivals, partner);
        pshmem_long_wait_until.call(arrivals, SHMEM_CMP_GE, meetings);
        VarHandle.acquireFence();
        for (int i = 0; i < known.length; i++) {
            known[i] = Math.max(known[i], Mem.getLong(mailbox + (long) i * Long.BYTES));
        }
    }

    public long highest(int number) {
        return known[2 * number + 2];
    }

    private long lowest(int number) {
        return ~known[2 * number + 3];
    }

    public boolean same(int number) {
        return lowest(number) == highest(number);
    }

    public void requireSame(int number, String what) {
        if (!same(number)) {
            throw refuse("The PEs that are " + step + " differ in " + what);
        }
    }

    public void requireSameNumber(int number, String what) {
        if (!same(number)) {
            requireSame(number, what + ", from " + lowest(number) + " to " + highest(number));
        }
    }

    @Override
    public void close() {
        call = null;
        busy.set(false);
    }
}
