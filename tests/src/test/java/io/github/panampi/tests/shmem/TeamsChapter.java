package io.github.panampi.tests.shmem;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatIndexOutOfBoundsException;

import io.github.panampi.memory.Type;
import io.github.panampi.shmem.Context;
import io.github.panampi.shmem.Reduction;
import io.github.panampi.shmem.SymArray;
import io.github.panampi.shmem.SymDoubles;
import io.github.panampi.shmem.SymFloats;
import io.github.panampi.shmem.SymLongs;
import io.github.panampi.shmem.Team;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.function.LongBinaryOperator;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

@SuppressWarnings("EnumOrdinal") // Ordinals only vary the cases.
abstract class TeamsChapter extends Chapter {
    /** Runs a check on the world, on the shared team, and on teams with every kind of stride. */
    private void onEveryTeam(Consumer<Team> check) {
        check.accept(shmem.world());
        shmem.barrierAll();
        check.accept(shmem.shared());
        for (int stride : new int[] {1, 2, 3, -1}) {
            int start = stride == 1 ? Math.min(1, pes - 1) : stride < 0 ? pes - 1 : 0;
            int size = stride < 0 ? pes : Math.ceilDiv(pes - start, stride);
            shmem.world().splitStrided(start, stride, size).ifPresent(team -> {
                try (team) {
                    check.accept(team);
                }
            });
        }
    }

    @Test
    void aStridedTeamHasItsMembersInOrder() {
        Team world = shmem.world();
        Team reversed = own(world.splitStrided(pes - 1, -1, pes).orElseThrow());
        Optional<Team> evens = reversed.splitStrided(pes - 1, -2, Math.ceilDiv(pes, 2));

        assertThat(reversed.myPe()).isEqualTo(pes - 1 - me);
        assertThat(evens.isPresent()).isEqualTo(me % 2 == 0);
        evens.map(this::own).ifPresent(team -> {
            assertThat(team.myPe()).isEqualTo(me / 2);
            assertThat(team.peCount()).isEqualTo(Math.ceilDiv(pes, 2));
            assertThat(team.translate(team.myPe(), reversed)).hasValue(pes - 1 - me);
            assertThat(world.translate(next, team).isPresent()).isEqualTo(next % 2 == 0);
        });
    }

    @Test
    void aGridHasRowsAndColumnsEvenWhenItIsRagged() {
        SymLongs bits = own(shmem.longs(2));
        for (int width : new int[] {1, 2, 3, Integer.MAX_VALUE}) {
            try (Team.Axes grid = shmem.world().split2d(width)) {
                bits.local().copyFrom(new long[] {1L << me, 1L << me});
                grid.x().reduce(bits.slice(0, 1), bits.slice(0, 1), Reduction.OR);
                grid.y().reduce(bits.slice(1, 1), bits.slice(1, 1), Reduction.OR);

                assertThat(grid.x().myPe()).isEqualTo(me % width);
                assertThat(grid.y().myPe()).isEqualTo(me / width);
                assertThat(bits.local().toArray())
                        .containsExactly(
                                bitsOf(pe -> pe / width == me / width), bitsOf(pe -> pe % width == me % width));
            }
        }
    }

    private long bitsOf(IntPredicate member) {
        return IntStream.range(0, pes).filter(member).mapToLong(pe -> 1L << pe).sum();
    }

    @Test
    void aTeamsContextNumbersPesAsTheTeamDoes() {
        SymLongs cells = own(shmem.longs(2));
        Team reversed = own(shmem.world().splitStrided(pes - 1, -1, pes).orElseThrow());
        try (Context context = reversed.newContext()) {
            cells.on(context).put(0, me + 1, me);
            cells.on(context).add(1, me + 1, me);
        }
        shmem.barrierAll();

        assertThat(cells.local().toArray()).containsOnly(pes - me);
    }

    @Test
    void noMemberPassesABarrierOrASyncBeforeAllHaveCome() {
        SymLongs rounds = own(shmem.longs(1));
        onEveryTeam(team -> {
            int following = team.translate((team.myPe() + 1) % team.peCount(), shmem.world())
                    .orElseThrow();
            for (int round = 1; round <= 10; round++) {
                rounds.put(0, round, following);
                team.barrier();
                assertThat(rounds.get(0, me)).isEqualTo(round);
                team.sync();
            }
        });
    }

    @Test
    void collectivesOfEveryTypeFollowEachOtherWithNoBarrier() {
        Kind.ALL.forEach(this::collectives);
    }

    private <A> void collectives(Kind<A> kind) {
        try (SymArray<A> source = kind.allocate(shmem, 6L * pes);
                SymArray<A> dest = kind.allocate(shmem, 6L * pes + 1)) {
            onEveryTeam(team -> {
                int n = team.peCount();
                int i = team.myPe();
                kind.fill(source, k -> 30L * i + k);
                kind.fill(dest, _ -> 127);

                team.broadcast(dest.slice(0, 3), source.slice(1, 3), n - 1);
                long root = 30L * (n - 1);
                kind.assertHolds(dest.local().slice(0, 4), root + 1, root + 2, root + 3, 127);

                assertThat(team.collect(dest, source.slice(0, 2))).isEqualTo(2L * n);
                kind.assertHolds(dest.local().slice(0, 2L * n), Kind.values(2L * n, k -> 30 * (k / 2) + k % 2));

                long total = team.collect(dest, source.slice(0, i));
                kind.assertHolds(
                        dest.local().slice(0, total),
                        LongStream.range(0, n)
                                .flatMap(pe -> LongStream.range(30 * pe, 31 * pe))
                                .toArray());

                team.allToAll(dest.slice(0, 2L * n), source.slice(0, 2L * n));
                kind.assertHolds(
                        dest.local().slice(0, 2L * n), Kind.values(2L * n, k -> 30 * (k / 2) + 2L * i + k % 2));

                kind.fill(dest, _ -> 127);
                team.allToAllStrided(dest, 2, source, 3, 2);
                kind.assertHolds(
                        dest.local().slice(0, 4L * n),
                        Kind.values(4L * n, k -> k % 2 == 1 ? 127 : 30 * (k / 4) + 3 * (2L * i + k / 2 % 2)));

                team.broadcast(source, source, 0);
                kind.assertHolds(source.local(), Kind.values(source.count(), k -> k));
            });
        }
    }

    @Test
    void reductionsMeanWhatJavasOperatorsDo() {
        Kind.ALL.forEach(this::reductions);
    }

    private <A> void reductions(Kind<A> kind) {
        Map<Reduction, LongBinaryOperator> meanings = Map.of(
                Reduction.SUM, Long::sum,
                Reduction.PROD, (a, b) -> a * b,
                Reduction.MIN, Math::min,
                Reduction.MAX, Math::max,
                Reduction.AND, (a, b) -> a & b,
                Reduction.OR, (a, b) -> a | b,
                Reduction.XOR, (a, b) -> a ^ b);
        // Integers span their whole range, so that sums wrap; reals are small, so that products are exact.
        int unused = kind.isReal() ? 59 : 64 - 8 * (int) kind.type().layout().byteSize();
        LongBinaryOperator value = (pe, k) -> {
            long random = new SplittableRandom(1000 * pe + k).nextLong();
            return kind.type().equals(Type.CHAR) ? random >>> unused : (random >> unused) | (kind.isReal() ? 1 : 0);
        };
        try (SymArray<A> source = kind.allocate(shmem, 67);
                SymArray<A> dest = kind.allocate(shmem, 67)) {
            onEveryTeam(team -> {
                for (Reduction op : Reduction.values()) {
                    if (kind.isReal() && op.compareTo(Reduction.AND) >= 0) {
                        assertThatIllegalArgumentException().isThrownBy(() -> team.reduce(dest, source, op));
                        continue;
                    }
                    SymArray<A> result = op.ordinal() % 2 == 0 ? dest : source;
                    kind.fill(source, k -> value.applyAsLong(team.myPe(), k));
                    team.reduce(result, source, op);
                    kind.assertHolds(
                            result.local(),
                            Kind.values(
                                    67,
                                    k -> LongStream.range(0, team.peCount())
                                            .map(pe -> value.applyAsLong(pe, k))
                                            .reduce(meanings.get(op))
                                            .orElseThrow()));
                }
            });
        }
    }

    @Test
    void theMinimumAndMaximumOfRealsAreJavasWhicheverPeHasTheOddValue() {
        double[] odd = {Double.NaN, -0.0, 0.0, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, -2.5};
        SymDoubles doubles = own(shmem.doubles(4L * odd.length));
        SymFloats floats = own(shmem.floats(doubles.count()));
        onEveryTeam(team -> {
            // The other PEs have a zero of the other sign.
            ToDoubleBiFunction<Integer, Integer> value =
                    (pe, k) -> k % 4 == pe ? odd[k / 4] : Math.copySign(0, -odd[k / 4]);
            for (Reduction op : List.of(Reduction.MIN, Reduction.MAX)) {
                for (int k = 0; k < doubles.count(); k++) {
                    doubles.put(k, value.applyAsDouble(team.myPe(), k), me);
                    floats.put(k, (float) value.applyAsDouble(team.myPe(), k), me);
                }
                shmem.quiet();
                team.reduce(doubles, doubles, op);
                team.reduce(floats, floats, op);
                for (int k = 0; k < doubles.count(); k++) {
                    int index = k;
                    Double expected = IntStream.range(0, team.peCount())
                            .mapToDouble(pe -> value.applyAsDouble(pe, index))
                            .reduce(op == Reduction.MIN ? Math::min : Math::max)
                            .orElseThrow();
                    assertThat(List.of(doubles.get(k, me), (double) floats.get(k, me)))
                            .containsOnly(expected);
                }
            }
        });
    }

    @Test
    void longAndEmptyArraysReduce() {
        SymLongs values = own(shmem.longs(50_001));
        SymLongs none = values.slice(7, 0);
        onEveryTeam(team -> {
            long n = team.peCount();
            values.local().copyFrom(Kind.values(values.count(), k -> k + team.myPe()));

            team.reduce(values, values, Reduction.SUM);
            team.reduce(none, none, Reduction.SUM);
            team.broadcast(none, none, 0);
            team.allToAll(none, none);

            assertThat(team.collect(none, none)).isZero();
            assertThat(Arrays.mismatch(values.local().toArray(), Kind.values(50_001, k -> n * k + n * (n - 1) / 2)))
                    .isEqualTo(-1);
        });
    }

    @Test
    void wrongArgumentsThrowOnEveryMemberAndMoveNothing() {
        SymLongs a = own(shmem.longs(12));
        SymLongs b = own(shmem.longs(12));
        b.local().segment().fill((byte) 1);
        onEveryTeam(team -> {
            assertThatIllegalArgumentException().isThrownBy(() -> team.broadcast(a, b, team.peCount()));
            assertThatIllegalArgumentException().isThrownBy(() -> team.broadcast(a, b.slice(0, 11), 0));
            assertThatIllegalArgumentException().isThrownBy(() -> team.collect(a.slice(0, 11), b));
            assertThatIllegalArgumentException().isThrownBy(() -> team.allToAll(a, a));
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> team.reduce(a.slice(0, 2), a.slice(1, 2), Reduction.SUM));
            assertThatIndexOutOfBoundsException().isThrownBy(() -> team.allToAllStrided(a, 13, b, 1, 2));
            assertThatIllegalArgumentException().isThrownBy(() -> team.splitStrided(0, 1, team.peCount() + 1));
            assertThatIllegalArgumentException().isThrownBy(() -> team.split2d(0));
            if (team.peCount() > 1) {
                int i = team.myPe();
                assertThatIllegalArgumentException()
                        .isThrownBy(() -> team.broadcast(a, b, i))
                        .withMessageContaining("root");
                assertThatIllegalArgumentException()
                        .isThrownBy(() -> team.reduce(a.slice(0, i), b.slice(0, i), Reduction.SUM));
                assertThatIllegalArgumentException().isThrownBy(() -> team.reduce(a, i == 1 ? a : b, Reduction.SUM));
                assertThatIllegalArgumentException().isThrownBy(() -> team.reduce(a, b, Reduction.values()[i]));
                assertThatIllegalArgumentException().isThrownBy(() -> team.allToAll(a.slice(0, 11), b.slice(0, 11)));
                assertThatIllegalArgumentException().isThrownBy(() -> team.splitStrided(i, 1, 1));
            }
        });

        assertThat(a.local().toArray()).containsOnly(0);
    }

    @Test
    void teamsRunOutWithAMessageAndClosingMakesRoom() {
        List<Team> teams = new ArrayList<>();
        assertThatIllegalStateException()
                .isThrownBy(() -> {
                    while (teams.size() < 1000) {
                        teams.add(shmem.world().splitStrided(pes - 1, -1, pes).orElseThrow());
                    }
                })
                .withMessageContaining("at most 256 teams");

        // Closing is local, so each PE first frees a different slot, and only the last is free everywhere.
        teams.get(me).close();
        teams.getLast().close();
        try (Team again = shmem.world().splitStrided(pes - 1, -1, pes).orElseThrow()) {
            again.sync();
        }
        teams.forEach(Team::close);

        assertThat(teams).hasSize(254);
        assertThatIllegalStateException().isThrownBy(teams.getFirst()::sync).withMessageContaining("closed");
    }
}
