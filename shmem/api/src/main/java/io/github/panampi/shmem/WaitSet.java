package io.github.panampi.shmem;

import static io.github.panampi.shmem.internal.core.Native.enter;
import static io.github.panampi.shmem.internal.core.Native.refuse;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.tools.OwnWork;
import io.github.panampi.shmem.internal.core.Progress;
import io.github.panampi.tool.Span;
import java.lang.invoke.VarHandle;
import java.util.BitSet;
import java.util.Objects;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * This PE's elements of an array, each with a condition, to wait for all, any or some of them. It is for one thread at a
 * time.
 *
 * {@snippet :
 * WaitSet missing = arrived.waitSet(Cmp.NE, 0);
 * for (int left = shmem.peCount(); left > 0; left--) {
 *     int pe = missing.waitUntilAny().orElseThrow();
 *     missing.exclude(pe);
 * }
 * }
 */
public final class WaitSet {
    private final SymIntegers<?> array;
    private final int count;
    private final Cmp cmp;
    /** One for each element, or one for all. */
    private final long[] values;

    private final BitSet members = new BitSet();
    /** Where the next search begins, so that an element which stays true cannot hide the others. */
    private int next;

    WaitSet(SymIntegers<?> array, Cmp cmp, long[] values) {
        if (array.count() > Integer.MAX_VALUE) {
            throw refuse("The " + array + " is too long to wait on: take a slice of it");
        }
        this.array = array;
        this.count = (int) array.count();
        this.cmp = Objects.requireNonNull(cmp, "cmp");
        this.values = values;
        members.set(0, count);
    }

    /** Leaves an element out from now on, as a nonzero entry of C's {@code status} array does. */
    public void exclude(int index) {
        members.clear(Objects.checkIndex(index, count));
    }

    /** Waits until every element has met its condition ({@code shmem_wait_until_all}). */
    public void waitUntilAll() {
        try (Call call = enter();
                var _ = waiting(true, "shmem_wait_until_all")) {
            begin(call);
            for (int i = members.nextSetBit(0); i >= 0; i = members.nextSetBit(i + 1)) {
                while (!met(i)) {
                    Progress.make();
                }
            }
        }
    }

    /**
     * Waits until an element meets its condition ({@code shmem_wait_until_any}).
     *
     * @return its index, or nothing if the set is empty
     */
    public OptionalInt waitUntilAny() {
        return any(true);
    }

    /**
     * Waits until at least one element meets its condition ({@code shmem_wait_until_some}).
     *
     * @return the indexes of all that do, in ascending order; none if the set is empty
     */
    public int[] waitUntilSome() {
        return some(true);
    }

    /** Tells whether every element meets its condition ({@code shmem_test_all}). */
    public boolean testAll() {
        try (Call call = enter()) {
            begin(call);
            return members.stream().allMatch(this::met);
        }
    }

    /** Returns the index of an element that meets its condition, if there is one ({@code shmem_test_any}). */
    public OptionalInt testAny() {
        return any(false);
    }

    /** Returns the indexes of the elements that meet their conditions, in ascending order ({@code shmem_test_some}). */
    public int[] testSome() {
        return some(false);
    }

    private static @Nullable OwnWork waiting(boolean wait, String routine) {
        return wait ? OwnWork.begin(Span.Kind.WAITING, routine) : null;
    }

    private OptionalInt any(boolean wait) {
        try (Call call = enter();
                var _ = waiting(wait, "shmem_wait_until_any")) {
            begin(call);
            int found = find(wait);
            next = found + 1;
            return found < 0 ? OptionalInt.empty() : OptionalInt.of(found);
        }
    }

    private int[] some(boolean wait) {
        try (Call call = enter();
                var _ = waiting(wait, "shmem_wait_until_some")) {
            begin(call);
            int found = find(wait);
            return found < 0
                    ? new int[0]
                    : members.stream().filter(i -> i == found || met(i)).toArray();
        }
    }

    private int find(boolean wait) {
        for (; ; ) {
            int found = firstMet(next, count);
            if (found < 0) {
                found = firstMet(0, next);
            }
            if (found >= 0 || !wait || members.isEmpty()) {
                return found;
            }
            Progress.make();
        }
    }

    private int firstMet(int from, int to) {
        for (int i = members.nextSetBit(from); i >= 0 && i < to; i = members.nextSetBit(i + 1)) {
            if (met(i)) {
                return i;
            }
        }
        return -1;
    }

    /** The libraries' own routines abort the job, so tools see one test of the first element instead. */
    private void begin(Call call) {
        long first = array.at(call, 0, 0);
        if (count > 0) {
            array.testAt(first, cmp, values[0]);
        }
        Progress.make();
    }

    private boolean met(int index) {
        long seen = array.element.load(array.address + (long) index * array.element.width);
        VarHandle.acquireFence();
        return cmp.holds(seen, values[values.length == 1 ? 0 : index]);
    }
}
