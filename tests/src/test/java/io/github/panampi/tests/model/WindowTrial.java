package io.github.panampi.tests.model;

import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Datatype;
import io.github.panampi.mpi.Epoch;
import io.github.panampi.mpi.Group;
import io.github.panampi.mpi.Op;
import io.github.panampi.mpi.RemoteAccess;
import io.github.panampi.mpi.Request;
import io.github.panampi.mpi.Window;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Some operations on one window, each in an epoch of its own. */
final class WindowTrial {
    private static final int STEPS = 6;
    private static final List<Arithmetic> PREDEFINED = Arithmetic.predefined();

    private enum Access {
        PUT,
        GET,
        ACCUMULATE,
        GET_ACCUMULATE,
        FETCH_AND_OP,
        COMPARE_AND_SWAP
    }

    private enum Sync {
        FENCE,
        LOCK,
        LOCK_ALL,
        START,
        /** A lock, with the form of the operation that returns a request. */
        REQUEST
    }

    /**
     * One operation of every rank.
     *
     * @param target the datatype at the target, or null for plain elements
     * @param places where the elements lie, in bytes from the start of the target's memory
     */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    private record Step(int number, Access access, Arithmetic arithmetic, Layout target, long origin, long[] places) {}

    private final Trial trial;
    private final Team team;
    private final Comm comm;
    private final Element element;
    private final Window.Flavor flavor;
    /** Whether the window's elements are bytes, whatever is put into it. */
    private final boolean raw;

    private final List<Datatype> targets = new ArrayList<>();

    private Window<?> window;
    private Memory exposed;
    private long[] bases;

    WindowTrial(Trial trial, Team team) {
        this.trial = trial;
        this.team = team;
        comm = team.comm();
        element = trial.shared.nextInt(4) == 0
                ? Trial.pick(trial.shared, Element.values())
                : trial.pick(PREDEFINED).element();
        flavor = Trial.pick(trial.shared, Window.Flavor.values());
        raw = trial.shared.nextInt(4) == 0 || flavor == Window.Flavor.DYNAMIC;
    }

    void run() {
        List<Step> steps = IntStream.range(0, STEPS).mapToObj(this::draw).toList();
        long end = steps.stream()
                .flatMapToLong(step -> LongStream.concat(LongStream.of(step.origin), Arrays.stream(step.places)))
                .max()
                .orElse(0);
        int length = (int) (end / element.extent) + 1 + trial.own.nextInt(3);
        try (Window<?> opened = open(length)) {
            window = opened;
            steps.forEach(this::run);
        }
        targets.forEach(Datatype::close);
    }

    private Window<?> open(int length) {
        Type<?> type = raw ? Type.BYTE : element.type;
        long count = (long) length * (raw ? element.extent : 1);
        Buf<?> own = trial.scope.allocate(element.type, length);
        Window<?> made = switch (flavor) {
            case ALLOCATED -> Window.allocate(comm, type, count);
            case SHARED -> Window.allocateShared(comm, type, count);
            case CREATED -> Window.create(comm, Buf.of(own.segment(), type));
            case DYNAMIC -> Window.dynamic(comm);
        };
        boolean dynamic = flavor == Window.Flavor.DYNAMIC;
        bases = comm.allGather(dynamic ? made.attach(own) : 0L);
        exposed = Memory.of(Storage.of((dynamic ? own : made.local()).segment(), element), element, length, trial.own);
        return made;
    }

    private Step draw(int number) {
        SplittableRandom random = trial.shared;
        List<Arithmetic> operations = new ArrayList<>(
                PREDEFINED.stream().filter(each -> each.element() == element).toList());
        Access access = Access.values()[
                random.nextInt(operations.isEmpty() ? 2 : element.isPair() || element.isFloating() ? 5 : 6)];
        operations.add(new Arithmetic(element, Op.REPLACE, Arithmetic.Rule.RIGHT));
        if (access != Access.ACCUMULATE) {
            operations.add(new Arithmetic(element, Op.NO_OP, Arithmetic.Rule.LEFT));
        }
        Arithmetic arithmetic = switch (access) {
            case PUT, COMPARE_AND_SWAP -> operations.get(operations.size() - 2);
            case GET -> operations.getLast();
            default -> trial.pick(operations);
        };
        boolean single = access == Access.FETCH_AND_OP || access == Access.COMPARE_AND_SWAP;
        int count = single ? 1 : trial.count(element, 8);
        boolean moves = access == Access.PUT || access == Access.GET;
        Layout target = null;
        long[] places = LongStream.range(0, count).map(i -> i * element.extent).toArray();
        if (!single && count > 0 && (moves || element.isPrimitive()) && random.nextBoolean()) {
            int itemLength = Layouts.divisor(random, count);
            target = new Layouts(random, element, targets, false, false).draw(itemLength, count / itemLength);
            places = target.places(count / itemLength);
        }
        long origin = (long) random.nextInt(3) * element.extent
                - Math.min(0, Arrays.stream(places).min().orElse(0));
        return new Step(
                number,
                access,
                arithmetic,
                target,
                origin,
                Arrays.stream(places).map(place -> place + origin).toArray());
    }

    private byte[] operand(Step step, int role, int rank) {
        return step.arithmetic.draw(trial.random(step.number, role, rank), step.places.length, false);
    }

    private void run(Step step) {
        int size = comm.size();
        int me = comm.rank();
        int count = step.places.length;
        boolean single = step.access == Access.FETCH_AND_OP || step.access == Access.COMPARE_AND_SWAP;
        Sync drawn = Trial.pick(trial.shared, Sync.values());
        Sync sync = single && drawn == Sync.REQUEST ? Sync.LOCK : drawn;
        int shift = trial.shared.nextInt(size);
        // Accumulates are atomic, so all ranks may aim at one.
        boolean together = trial.shared.nextBoolean()
                && step.access == Access.ACCUMULATE
                && step.arithmetic.op().isCommutative();
        boolean matches = trial.shared.nextBoolean() || step.access != Access.COMPARE_AND_SWAP;
        int to = together ? shift : (me + shift) % size;
        int[] origins = IntStream.range(0, size)
                .filter(rank -> (together ? shift : (rank + shift) % size) == me)
                .toArray();

        Memory.Views views =
                single ? Memory.Views.NONE : element.isPrimitive() ? Memory.Views.ANY : Memory.Views.OF_ELEMENTS;
        Memory data = trial.memory(element, count, count, views);
        Memory result = trial.memory(element, count, count, views);
        Memory expected = trial.memory(element, 1, 1, Memory.Views.NONE);
        byte[] theirs = operand(step, 0, to);
        trial.sends(data, 0, _ -> operand(step, 1, me));
        if (step.access == Access.COMPARE_AND_SWAP) {
            byte[] guess = theirs.clone();
            guess[0] ^= (byte) (matches ? 0 : 1);
            trial.sends(expected, 0, _ -> guess);
        }
        boolean refused = isRefused(step);
        if (step.access != Access.PUT && step.access != Access.ACCUMULATE && !refused) {
            trial.receives(result, 0, _ -> theirs);
        }
        Memory touched = exposed.at(step.places);
        List<byte[]> operands = new ArrayList<>(List.of(operand(step, 0, me)));
        locally(() -> touched.set(0, operands.getFirst()));
        Arrays.stream(origins)
                .filter(_ -> matches && !refused)
                .forEach(origin -> operands.add(operand(step, 1, origin)));
        touched.expect(0, step.arithmetic.combine(operands));
        comm.barrier();
        String operation = step.access + " of " + count + " with " + step.arithmetic + " to " + to + " as "
                + (step.target == null ? "elements" : step.target.type()) + " under " + sync + " in a " + flavor
                + " window" + (raw ? " of bytes " : " ") + team;
        trial.run(operation, () -> {
            inEpoch(sync, to, origins, () -> {
                try {
                    issue(step, sync == Sync.REQUEST, to, data.buf, result.buf, expected.buf);
                    Trial.expect(false, refused, "refusal");
                } catch (UnsupportedOperationException e) {
                    Trial.expect(e.getMessage(), refused ? e.getMessage() : "none", "refusal");
                }
            });
            comm.barrier();
            locally(exposed::check);
        });
    }

    /** MPICH 4.0 compares chars as signed, and all but MPICH damage a short with its location. Neither has a cure. */
    private boolean isRefused(Step step) {
        String library = trial.mpi.library().name();
        Op op = step.arithmetic.op();
        if (step.places.length == 0 || step.access == Access.PUT || step.access == Access.GET) {
            return false;
        }
        return !library.startsWith("MPICH")
                ? element == Element.SHORT_AT
                : library.startsWith("MPICH 4.0")
                        && element == Element.CHAR
                        && (op.equals(Op.MIN) || op.equals(Op.MAX));
    }

    private void locally(Runnable access) {
        try (Epoch _ = window.lock(comm.rank())) {
            access.run();
        }
    }

    private void inEpoch(Sync sync, int to, int[] origins, Runnable access) {
        try (Group all = comm.group();
                Group aimedAt = all.include(to);
                Group from = all.include(origins);
                Epoch _ = sync == Sync.START ? window.post(from) : null;
                Epoch _ = switch (sync) {
                    case FENCE -> window.fence();
                    case LOCK -> window.lock(to);
                    case REQUEST -> window.lockShared(to);
                    case LOCK_ALL -> window.lockAll();
                    case START -> window.start(aimedAt);
                }) {
            access.run();
            if ((sync == Sync.LOCK || sync == Sync.LOCK_ALL) && trial.own.nextBoolean()) {
                window.flush(to);
            }
        }
    }

    private void issue(Step step, boolean request, int to, Buf<?> data, Buf<?> result, Buf<?> expected) {
        RemoteAccess remote = step.target == null ? window : window.as(step.target.type());
        long index = bases[to] + step.origin / (raw ? 1 : element.extent);
        Op op = step.arithmetic.op();
        if (request) {
            Request started = switch (step.access) {
                case PUT -> remote.rput(data, to, index);
                case GET -> remote.rget(result, to, index);
                case ACCUMULATE -> remote.raccumulate(data, to, index, op);
                default -> remote.rgetAccumulate(data, result, to, index, op);
            };
            started.await();
            trial.check(0);
            return;
        }
        switch (step.access) {
            case PUT -> remote.put(data, to, index);
            case GET -> remote.get(result, to, index);
            case ACCUMULATE -> remote.accumulate(data, to, index, op);
            case GET_ACCUMULATE -> remote.getAccumulate(data, result, to, index, op);
            case FETCH_AND_OP -> remote.fetchAndOp(data, result, to, index, op);
            case COMPARE_AND_SWAP -> remote.compareAndSwap(expected, data, result, to, index);
        }
        if (step.target != null && trial.own.nextBoolean()) {
            step.target.type().close();
        }
    }
}
