package io.github.panampi.tests.collectives;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.panampi.memory.Buf;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Neighbors;
import io.github.panampi.mpi.Pieces;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

abstract class Neighborhoods extends Chapter {
    private Comm line() {
        return scope.own(world.createGrid(new int[] {ranks}, new boolean[] {false}, false)
                .orElseThrow());
    }

    /** Returns a graph in which each rank sends to all higher ones, so that its two degrees differ. */
    private Comm upward() {
        Neighbors sources = Neighbors.of(array(me, r -> r));
        Neighbors destinations = Neighbors.of(array(last - me, i -> me + 1 + i));
        return scope.own(world.createDistGraph(sources, destinations, false, Map.of()));
    }

    private int[] fromBothSides(IntUnaryOperator value) {
        return new int[] {
            me > 0 ? value.applyAsInt(me - 1) : UNTOUCHED, me < last ? value.applyAsInt(me + 1) : UNTOUCHED
        };
    }

    @Way.Each
    void piecesFromBeyondTheEdgeOfAGridStayAsTheyAre(Way way) {
        Comm line = line();
        Buf<int[]> gathered = room(way, 2);
        way.run(line, "neighborAllGather", ints(way, me), gathered);
        assertThat(gathered.toArray()).isEqualTo(fromBothSides(r -> r));

        Buf<int[]> sent = ints(way, 10 * me, 10 * me + 1);
        int[] expected = fromBothSides(r -> r < me ? 10 * r + 1 : 10 * r);
        Buf<int[]> received = room(way, 2);
        way.run(line, "neighborAllToAll", sent, received);
        assertThat(received.toArray()).isEqualTo(expected);

        received = room(way, 2);
        way.run(line, "neighborAllToAllW", halves(sent), halves(received));
        assertThat(received.toArray()).isEqualTo(expected);
    }

    /** No record of zeros can be made. */
    record Cell(int number) {
        Cell {
            if (number == 0) {
                throw new IllegalArgumentException("Cells are numbered from 1");
            }
        }
    }

    @Way.Each
    void slotsForRecordsFromBeyondTheEdgeOfAGridStayNull(Way way) {
        Comm line = line();
        Buf<Cell[]> sent = Buf.of(new Cell[] {new Cell(me + 1), new Cell(me + 1)});
        Cell[][] received = new Cell[5][2];

        way.run(line, "neighborAllGather", sent.slice(0, 1), Buf.of(received[0]));
        way.run(line, "neighborAllGatherV", sent.slice(0, 1), Pieces.of(Buf.of(received[1]), 1, 1));
        way.run(line, "neighborAllToAll", sent, Buf.of(received[2]));
        way.run(line, "neighborAllToAllV", Pieces.of(sent, 1, 1), Pieces.of(Buf.of(received[3]), 1, 1));
        way.run(line, "neighborAllToAllW", halves(sent), halves(Buf.of(received[4])));

        for (Cell[] cells : received) {
            assertThat(cells).containsExactly(me > 0 ? new Cell(me) : null, me < last ? new Cell(me + 2) : null);
        }
    }

    private static <A> List<Buf<A>> halves(Buf<A> buf) {
        return List.of(buf.slice(0, 1), buf.slice(1, 1));
    }

    @Way.Each
    void onATorusWhatGoesUpArrivesFromBelowEvenIfSeveralNeighboursAreOneRank(Way way) {
        boolean[] periodic = {true, true, true};
        Comm torus = scope.own(
                world.createGrid(new int[] {1, ranks, 1}, periodic, false).orElseThrow());
        int[] neighbors = {me, me, (me + last) % ranks, (me + 1) % ranks, me, me};
        Buf<int[]> equal = room(way, 6);
        way.run(torus, "neighborAllToAll", ints(way, joined(6, side -> message(me, side, 1))), equal);
        assertThat(equal.toArray()).isEqualTo(joined(6, side -> message(neighbors[side], side ^ 1, 1)));

        Pieces<int[]> sent =
                Pieces.of(ints(way, joined(6, side -> message(me, side, side + 1))), counts(6, side -> side + 1));
        Pieces<int[]> varying = Pieces.of(room(way, 21), counts(6, side -> (side ^ 1) + 1));
        Pieces<int[]> mixed = Pieces.of(room(way, 21), varying.counts());
        way.run(torus, "neighborAllToAllV", sent, varying);
        way.run(
                torus,
                "neighborAllToAllW",
                IntStream.range(0, 6).mapToObj(sent::get).toList(),
                IntStream.range(0, 6).mapToObj(mixed::get).toList());
        assertThat(varying.buffer().toArray())
                .isEqualTo(mixed.buffer().toArray())
                .isEqualTo(joined(6, side -> message(neighbors[side], side ^ 1, (side ^ 1) + 1)));
    }

    @Way.Each
    void aGraphDeliversAlongItsEdges(Way way) {
        Comm graph = upward();
        Buf<int[]> equal = room(way, me);
        way.run(graph, "neighborAllGather", ints(way, me), equal);
        assertThat(equal.toArray()).isEqualTo(array(me, r -> r));
        way.run(graph, "neighborAllToAll", ints(way, joined(last - me, i -> message(me, me + 1 + i, 1))), equal);
        assertThat(equal.toArray()).isEqualTo(joined(me, r -> message(r, me, 1)));

        Pieces<int[]> varying = Pieces.of(room(way, me * (me + 1L) / 2), counts(me, r -> r + 1));
        way.run(graph, "neighborAllGatherV", ints(way, message(me, 0, me + 1)), varying);
        assertThat(varying.buffer().toArray()).isEqualTo(joined(me, r -> message(r, 0, r + 1)));
        way.run(graph, "neighborAllToAllV", forHigherRanks(way), varying);
        assertThat(varying.buffer().toArray()).isEqualTo(joined(me, r -> message(r, me, r + 1)));

        List<Buf<int[]>> apart =
                IntStream.range(0, me).mapToObj(r -> room(way, r + 1)).toList();
        way.run(
                graph,
                "neighborAllToAllW",
                IntStream.range(0, last - me).mapToObj(forHigherRanks(way)::get).toList(),
                apart);
        assertThat(joined(me, r -> apart.get(r).toArray()))
                .isEqualTo(varying.buffer().toArray());
    }

    @Way.Each
    void allToAllWWorksOnACommunicatorWithMoreNeighboursThanRanks(Way way) {
        Comm grid = scope.own(world.createGrid(new int[] {ranks, 1, 1, 1}, new boolean[4], false)
                .orElseThrow());
        List<Buf<int[]>> pieces = IntStream.range(0, ranks)
                .mapToObj(r -> ints(way, message(me, r, 2)))
                .toList();
        way.run(grid, "allToAllWInPlace", pieces);
        assertThat(joined(ranks, r -> pieces.get(r).toArray())).isEqualTo(joined(ranks, r -> message(r, me, 2)));
    }

    private Pieces<int[]> forHigherRanks(Way way) {
        return Pieces.of(
                ints(way, joined(last - me, i -> message(me, me + 1 + i, me + 1))), counts(last - me, _ -> me + 1));
    }

    @Test
    void neighboursPiecesAreReturnedWithoutCounts() {
        Pieces<int[]> received = upward().neighborAllToAllV(forHigherRanks(Way.BLOCKING_ON_HEAP));
        assertThat(received.buffer().toArray()).isEqualTo(joined(me, r -> message(r, me, r + 1)));

        Pieces<int[]> sides = line().neighborAllGatherV(Buf.of(message(me, 0, me + 1)));
        assertThat(sides.get(0).toArray()).isEqualTo(message(me - 1, 0, me));
        assertThat(sides.get(1).toArray()).isEqualTo(message(me + 1, 0, me == last ? 0 : me + 2));
    }
}
