package io.github.panampi.tests.comms;

import static io.github.panampi.tests.comms.Expect.misused;
import static io.github.panampi.tests.comms.Expect.refused;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Scope;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.DistGraph;
import io.github.panampi.mpi.Grid;
import io.github.panampi.mpi.Mpi;
import io.github.panampi.mpi.Neighbors;
import io.github.panampi.mpi.Topology;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

abstract class TopologyCases {
    /** Two by two on four ranks, and one column on fewer. It wraps around from top to bottom only. */
    private static Comm plane(Comm world) {
        return world.createGrid(Grid.balance(world.size(), 0, 0), new boolean[] {true, false}, false)
                .orElseThrow();
    }

    private static int columns(Comm world) {
        return world.size() == 4 ? 2 : 1;
    }

    @Test
    void balancedDimensionsAreAsSquareAsTheFixedOnesAllow(Mpi mpi) {
        assertThat(Grid.balance(12, 0, 0)).containsExactly(4, 3);
        assertThat(Grid.balance(7, 0, 0)).containsExactly(7, 1);
        assertThat(Grid.balance(24, 0, 2, 0)).containsExactly(4, 2, 3);
        assertThat(Grid.balance(6, 2, 3)).containsExactly(2, 3);
        refused("[0, 3] has 7 ranks", () -> Grid.balance(7, 0, 3));
        refused("[2, 3] has 12 ranks", () -> Grid.balance(12, 2, 3));
        refused("[-1, 0]", () -> Grid.balance(4, -1, 0));
        refused("has 0 ranks", () -> Grid.balance(0, 0));
    }

    @Test
    void ranksAreNumberedRowByRow(Comm world, Scope scope) {
        Comm comm = scope.own(plane(world));
        Grid grid = scope.own(comm.dup()).grid();
        int columns = columns(world);
        int rows = world.size() / columns;
        assertThat(comm.topology()).isEqualTo(Topology.GRID);
        assertThat(grid.dimensions()).containsExactly(rows, columns);
        assertThat(grid.periodic()).containsExactly(true, false);
        assertThat(grid.coordinates()).containsExactly(comm.rank() / columns, comm.rank() % columns);
        for (int rank = 0; rank < comm.size(); rank++) {
            assertThat(grid.coordinatesOf(rank)).containsExactly(rank / columns, rank % columns);
            assertThat(grid.rankAt(rank / columns, rank % columns)).isEqualTo(rank);
            assertThat(grid.rankAt(rank / columns - 2 * rows, rank % columns)).isEqualTo(rank);
        }
    }

    @Test
    void aShiftWrapsAroundOrEndsAtNobody(Comm world, Scope scope) {
        Comm comm = scope.own(plane(world));
        Grid grid = comm.grid();
        int me = comm.rank();
        int columns = columns(world);
        for (int steps : new int[] {1, -1, 0, Integer.MAX_VALUE, Integer.MIN_VALUE}) {
            long away = (long) steps * columns;
            assertThat(grid.shift(0, steps))
                    .isEqualTo(new Grid.Shift(
                            Math.floorMod(me - away, comm.size()), Math.floorMod(me + away, comm.size())));
        }
        assertThat(grid.shift(1, Integer.MIN_VALUE)).isEqualTo(new Grid.Shift(Comm.PROC_NULL, Comm.PROC_NULL));

        Grid.Shift right = grid.shift(1, 1);
        int[] got = {-1};
        comm.sendRecv(Buf.of(new int[] {me}), right.destination(), 0, Buf.of(got), right.source(), 0);
        assertThat(got).containsExactly(me % columns == 0 ? -1 : me - 1);
    }

    @Test
    void aGridIsCutIntoRowsColumnsOrPoints(Comm world, Scope scope) {
        Grid grid = scope.own(plane(world)).grid();
        int me = world.rank();
        int columns = columns(world);
        Comm row = scope.own(grid.sub(false, true));
        Comm column = scope.own(grid.sub(true, false));
        Comm point = scope.own(grid.sub(false, false));
        assertThat(row.allGather(me))
                .isEqualTo(IntStream.range(0, world.size())
                        .filter(rank -> rank / columns == me / columns)
                        .toArray());
        assertThat(column.allGather(me))
                .isEqualTo(IntStream.range(0, world.size())
                        .filter(rank -> rank % columns == me % columns)
                        .toArray());
        assertThat(column.grid().periodic()).containsExactly(true);
        assertThat(point.size()).isOne();
        assertThat(point.grid().dimensions()).isEmpty();
        assertThat(point.grid().coordinatesOf(0)).isEmpty();
        assertThat(point.grid().rankAt()).isZero();
    }

    @Test
    void ranksBeyondALayoutGetNothing(Comm world, Scope scope) {
        boolean first = world.rank() == 0;
        int[] one = {1};
        int[][] lonely = {{}};
        assertThat(world.createGrid(one, new boolean[1], false).map(scope::own).isPresent())
                .isEqualTo(first);
        assertThat(world.createGraph(lonely, false).map(scope::own).isPresent()).isEqualTo(first);
        assertThat(world.mapGrid(one, new boolean[1])).isEqualTo(first ? OptionalInt.of(0) : OptionalInt.empty());
        assertThat(world.mapGraph(lonely)).isEqualTo(first ? OptionalInt.of(0) : OptionalInt.empty());
    }

    @Test
    void aReorderedGridStillHoldsEveryRankOnce(Comm world, Scope scope) {
        Comm line = scope.own(
                world.createGrid(new int[] {world.size()}, new boolean[1], true).orElseThrow());
        assertThat(line.allGather(world.rank()))
                .containsExactlyInAnyOrder(IntStream.range(0, world.size()).toArray());
        assertThat(line.grid().coordinates()).containsExactly(line.rank());
    }

    @Test
    void aGridRefusesWhatLiesOutsideIt(Comm world) {
        refused("cells", () -> world.createGrid(new int[] {world.size() + 1}, new boolean[1], false));
        refused("cells", () -> world.createGrid(new int[] {65536, 65536}, new boolean[2], false));
        refused("cells", () -> world.mapGrid(new int[] {0}, new boolean[1]));
        refused("periodic flags, not 2", () -> world.createGrid(new int[] {1}, new boolean[2], false));
        Comm comm = plane(world);
        Grid grid = comm.grid();
        refused("no dimension 2", () -> grid.shift(2, 1));
        refused("outside the grid", () -> grid.rankAt(0, -1));
        refused("coordinates, not 1", () -> grid.rankAt(0));
        refused("rank " + world.size(), () -> grid.coordinatesOf(world.size()));
        refused("flags, not 1", () -> grid.sub(true));
        misused("is GRID, not GRAPH", comm::graph);
        misused("is NONE, not GRID", world::grid);
        misused("is NONE, not DIST_GRAPH", world::distGraph);
        comm.close();
        misused("is closed", () -> grid.shift(0, 1));
    }

    @Test
    void everyRankKnowsAWholeGraph(Comm world, Scope scope) {
        int[][] star = new int[world.size()][];
        Arrays.setAll(star, node -> node == 0 ? IntStream.range(1, star.length).toArray() : new int[] {0});
        Comm comm = scope.own(world.createGraph(star, false).orElseThrow());
        assertThat(comm.topology()).isEqualTo(Topology.GRAPH);
        for (int node = 0; node < star.length; node++) {
            assertThat(comm.graph().neighborsOf(node)).isEqualTo(star[node]);
        }
        refused("rank -1", () -> comm.graph().neighborsOf(-1));
        refused("neighbour 1", () -> world.createGraph(new int[][] {{1}}, false));
        refused("nodes, not 0", () -> world.createGraph(new int[0][], false));
        refused("nodes, not 5", () -> world.mapGraph(new int[5][0]));
    }

    @Test
    void aRankReadsBackTheEdgesThatItGave(Comm world, Scope scope) {
        int me = world.rank();
        int[] lower = IntStream.range(0, me).toArray();
        int[] higher = IntStream.range(me + 1, world.size()).toArray();
        DistGraph plain = new DistGraph(Neighbors.of(lower), Neighbors.of(higher));
        DistGraph weighted = new DistGraph(
                plain.sources()
                        .weighted(
                                IntStream.of(lower).map(from -> 10 * from + me).toArray()),
                plain.destinations()
                        .weighted(IntStream.of(higher).map(to -> 10 * me + to).toArray()));
        for (DistGraph given : List.of(plain, weighted)) {
            Comm comm = scope.own(world.createDistGraph(given.sources(), given.destinations(), false, Map.of()));
            assertThat(comm.topology()).isEqualTo(Topology.DIST_GRAPH);
            assertThat(comm.distGraph()).isEqualTo(given);
        }
    }

    @Test
    void oneRankCanGiveEveryEdge(Comm world, Scope scope) {
        int me = world.rank();
        int size = world.size();
        int before = (me + size - 1) % size;
        Map<Integer, Neighbors> ring = new HashMap<>();
        Map<Integer, Neighbors> weighted =
                new HashMap<>(Map.of(me, Neighbors.of().weighted()));
        for (int rank = 0; me == 0 && rank < size; rank++) {
            ring.put(rank, Neighbors.of((rank + 1) % size));
            weighted.put(rank, ring.get(rank).weighted(100 + rank));
        }
        Neighbors next = Neighbors.of((me + 1) % size);
        assertThat(scope.own(world.createDistGraph(ring, false, Map.of())).distGraph())
                .isEqualTo(new DistGraph(Neighbors.of(before), next));
        assertThat(scope.own(world.createDistGraph(weighted, false, Map.of())).distGraph())
                .isEqualTo(new DistGraph(Neighbors.of(before).weighted(100 + before), next.weighted(100 + me)));
    }

    @Test
    void edgesThatDoNotFitAreRefused(Comm world) {
        Neighbors none = Neighbors.of();
        refused("neighbour 9", () -> world.createDistGraph(Neighbors.of(9), none, false, Map.of()));
        refused("neighbour -1", () -> world.createDistGraph(Map.of(-1, none), false, Map.of()));
        refused("or none has", () -> world.createDistGraph(none, none.weighted(), false, Map.of()));
        refused("one weight", () -> Neighbors.of(0).weighted(1, 2));
        refused("one weight", () -> Neighbors.of(0).weighted(-1));
    }
}
