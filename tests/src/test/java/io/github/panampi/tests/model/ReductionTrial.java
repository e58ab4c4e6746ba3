package io.github.panampi.tests.model;

import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Op;
import io.github.panampi.mpi.Pieces;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.stream.IntStream;

/** A reduction, a scan, or the combining of two buffers on one rank. */
final class ReductionTrial {
    private static final List<Arithmetic> PREDEFINED = Arithmetic.predefined();
    private static final List<Arithmetic> FUNCTIONS = Arithmetic.functions();

    private final Trial trial;
    private final Team team;
    private final Comm comm;
    private final Arithmetic arithmetic;
    private final Element element;
    private final Op op;
    private final Form form;
    private final boolean inPlace;
    private final Memory.Views views;
    private int count;

    ReductionTrial(Trial trial, Team team) {
        this.trial = trial;
        this.team = team;
        comm = team.comm();
        arithmetic = trial.pick(trial.shared.nextInt(4) == 0 ? FUNCTIONS : PREDEFINED);
        element = arithmetic.element();
        op = arithmetic.op();
        form = Form.draw(trial);
        inPlace = trial.shared.nextInt(3) == 0 && !comm.isInter();
        count = trial.count(element, comm.isInter() ? 4 : comm.size());
        // A function on memory is given whole items, so all ranks must have the same.
        views = op.toString().equals("Op.ofMemory")
                ? Memory.Views.NONE
                : element.isPrimitive() ? Memory.Views.ANY : Memory.Views.OF_ELEMENTS;
    }

    void run() {
        int root = trial.pick(team.everyone());
        switch (trial.shared.nextInt(comm.isInter() ? 6 : 10)) {
            case 0, 1 -> toEach("allReduce", team.peers());
            case 2 -> toRoot(root);
            case 3 -> scatter(false);
            case 4 -> scatter(true);
            case 5 -> single(root);
            case 6 -> toEach("scan", team.peers().subList(0, comm.rank() + 1));
            case 7 -> toEach("exclusiveScan", team.peers().subList(0, comm.rank()));
            case 8 -> toRoot(root);
            default -> locally();
        }
    }

    private byte[] operand(int round, int rank) {
        return arithmetic.draw(trial.random(round, rank), count, true);
    }

    private byte[] combined(int round, List<Integer> ranks) {
        return arithmetic.combine(
                ranks.stream().map(rank -> operand(round, rank)).toList());
    }

    private Memory given(int grain) {
        Memory data = trial.memory(element, count, grain, views);
        trial.sends(data, 0, round -> operand(round, team.me()));
        return data;
    }

    private void start(Runnable beforeCheck, String name, Object... arguments) {
        form.run(trial, comm, "of " + arithmetic + " " + team, beforeCheck, name, arguments);
    }

    private void toEach(String name, List<Integer> ranks) {
        Memory data = given(count);
        Memory result = inPlace ? data : trial.memory(element, count, count, views);
        if (!ranks.isEmpty()) {
            trial.receives(result, 0, round -> combined(round, ranks));
        }
        if (inPlace) {
            start(() -> {}, name + "InPlace", data.buf, op);
        } else {
            start(() -> {}, name, data.buf, result.buf, op);
        }
    }

    private void toRoot(int root) {
        Memory data = given(count);
        Memory result = inPlace
                ? data
                : team.me() == root || trial.own.nextBoolean() ? trial.memory(element, count, count, views) : null;
        if (team.me() == root) {
            trial.receives(result, 0, round -> combined(round, team.peers()));
        }
        if (inPlace) {
            start(() -> {}, "reduceInPlace", data.buf, op, team.rootArgument(root));
        } else {
            start(() -> {}, "reduce", data.buf, result == null ? null : result.buf, op, team.rootArgument(root));
        }
    }

    private void scatter(boolean varying) {
        int grain = varying ? trial.pick(List.of(1, 2, 6)) : count;
        // Both groups of an intercommunicator give as many elements, and each divides them in its own way.
        int units = varying
                ? count * 2 / grain
                : comm.size() * (comm.isInter() ? team.peers().size() : 1);
        count = units * grain;
        int[] cuts = IntStream.concat(
                        IntStream.of(0, units),
                        trial.random(-3, team.local().getFirst()).ints(comm.size() - 1, 0, units + 1))
                .sorted()
                .toArray();
        int[] counts = IntStream.range(0, comm.size())
                .map(i -> varying ? (cuts[i + 1] - cuts[i]) * grain : count / comm.size())
                .toArray();
        int own = counts[comm.rank()];
        int start = Arrays.stream(counts, 0, comm.rank()).sum();
        Memory data = given(grain);
        Memory result = inPlace ? data : trial.memory(element, own, own, views);
        trial.receives(
                result,
                0,
                round -> Arrays.copyOfRange(
                        combined(round, team.peers()), start * element.size, (start + own) * element.size));
        Object pieces = varying ? Pieces.of(data.buf, Divided.inItems(data, counts)) : data.buf;
        String name = varying ? "reduceScatterV" : "reduceScatter";
        if (inPlace) {
            start(() -> data.ignoreFrom(own), name + "InPlace", pieces, op);
        } else {
            start(() -> {}, name, pieces, result.buf, op);
        }
    }

    /** Takes the forms that need no buffer, where the type has them. */
    private void single(int root) {
        count = 1;
        if (element != Element.DOUBLE && element != Element.LONG) {
            toEach("allReduce", team.peers());
            return;
        }
        ByteBuffer own = Element.wrap(operand(0, team.me()));
        long all = Element.wrap(combined(0, team.peers())).getLong(0);
        int at = team.rootArgument(root);
        trial.run("allReduce and reduce of one value with " + arithmetic + " " + team, () -> {
            if (element == Element.LONG) {
                Trial.expect(comm.allReduce(own.getLong(0), op), all, "result");
                Trial.expect(
                        comm.reduce(own.getLong(0), op, at),
                        team.me() == root ? OptionalLong.of(all) : OptionalLong.empty(),
                        "result");
            } else {
                Trial.expect(Double.doubleToRawLongBits(comm.allReduce(own.getDouble(0), op)), all, "bits");
                Trial.expect(
                        comm.reduce(own.getDouble(0), op, at),
                        team.me() == root ? OptionalDouble.of(Double.longBitsToDouble(all)) : OptionalDouble.empty(),
                        "result");
            }
        });
    }

    private void locally() {
        Memory left = given(count);
        Memory right = trial.memory(element, count, count, views);
        trial.sends(right, 0, round -> operand(round, -1));
        trial.receives(right, 0, round -> combined(round, List.of(team.me(), -1)));
        trial.run("combine with " + arithmetic, () -> op.combine(left.buf, right.buf));
    }
}
