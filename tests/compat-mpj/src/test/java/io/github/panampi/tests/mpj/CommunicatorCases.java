package io.github.panampi.tests.mpj;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.panampi.mpi.Mpi;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mpi.CartParms;
import mpi.Cartcomm;
import mpi.Comm;
import mpi.GraphParms;
import mpi.Graphcomm;
import mpi.Group;
import mpi.Intercomm;
import mpi.Intracomm;
import mpi.MPI;
import mpi.Panampi;
import mpi.Request;
import mpi.ShiftParms;
import org.junit.jupiter.api.Test;

@SuppressWarnings("removal")
abstract class CommunicatorCases extends OnThreeRanks {
    private int[] members(Group group) {
        return Group.Translate_ranks(group, IntStream.range(0, group.Size()).toArray(), world.Group());
    }

    @Test
    void groupsCombineInTheStandardsOrder() {
        Group all = world.group;
        Group ends = all.Incl(of(2, 0));
        Group first = all.Excl(of(2));
        assertThat(ends.Rank()).isEqualTo(of(1, MPI.UNDEFINED, 0)[me]);
        assertThat(members(Group.Union(ends, first))).containsExactly(2, 0, 1);
        assertThat(members(Group.Intersection(all, ends))).containsExactly(0, 2);
        assertThat(members(Group.Difference(ends, first))).containsExactly(2);
        assertThat(members(all.Range_incl(new int[][] {{2, 0, -2}, {1, 1, 1}}))).containsExactly(2, 0, 1);
        assertThat(members(all.Range_excl(new int[][] {{0, 2, 2}}))).containsExactly(1);
        assertThat(Group.Translate_ranks(all, of(0, 1), ends)).containsExactly(1, MPI.UNDEFINED);
        assertThat(Group.Compare(Group.Difference(ends, all), MPI.GROUP_EMPTY)).isEqualTo(MPI.IDENT);
        assertThat(Group.Compare(ends, all.Incl(of(0, 2)))).isEqualTo(MPI.SIMILAR);
        assertThat(Group.Compare(ends, first)).isEqualTo(MPI.UNEQUAL);
        assertError("twice", () -> all.Incl(of(1, 1)));
        assertError("no rank 3", () -> all.Range_incl(new int[][] {{0, Integer.MAX_VALUE, 1}}));
        assertError("stride", () -> all.Range_excl(new int[][] {{0, 1, 0}}));
        assertError("GROUP_NULL", MPI.GROUP_NULL::Size);
        ends.free();
        ends.finalize();
    }

    @Test
    void communicatorsAreClonedSplitAndFreed() {
        Comm copy = (Intracomm) ((Comm) world).clone();
        Intracomm reversed = world.Split(0, -me);
        assertThat(Stream.of(world, copy, reversed, MPI.COMM_SELF).map(other -> Comm.Compare(world, other)))
                .containsExactly(MPI.IDENT, MPI.CONGRUENT, MPI.SIMILAR, MPI.UNEQUAL);
        assertThat(of(reversed.Rank(), reversed.Size(), reversed.Topo_test()))
                .containsExactly(2 - me, 3, MPI.UNDEFINED);
        assertThat(Panampi.typed(reversed).rank()).isEqualTo(2 - me);
        assertThat(world.Split(me == 0 ? MPI.UNDEFINED : 4, 0) == null).isEqualTo(me == 0);
        assertThat(((Intracomm) reversed.clone()).Rank()).isEqualTo(2 - me);
        copy.Free();
        world.Free();
        world.Barrier();
        assertError("was freed", () -> copy.Iprobe(0, 0));
        assertError("is null", MPI.COMM_NULL::Rank);
    }

    @Test
    void onlyTheMembersNeedCreateACommunicatorAndNoWildcardDisturbsThem() {
        Group ends = world.Group().Incl(of(2, 0));
        Request wildcard = world.Irecv(new int[9], 0, 9, INT, MPI.ANY_SOURCE, MPI.ANY_TAG);
        Intracomm created = world.Create(ends);
        if (me == 1) {
            assertThat(created).isNull();
        } else {
            assertThat(members(world.Create(ends).Group())).containsExactly(2, 0);
            assertThat(created.Rank()).isEqualTo(1 - me / 2);
        }
        assertError("not in the communicator", () -> ((Intracomm) MPI.COMM_SELF).Create(ends));
        wildcard.Cancel();
        assertThat(wildcard.Wait().Test_cancelled()).isTrue();
        world.Barrier();
    }

    @Test
    void twoGroupsMeetAndMerge() {
        boolean alone = me == 0;
        Intercomm inter = world.Create_intercomm(world.Split(alone ? 0 : 1, 0), 0, alone ? 1 : 0, 9);
        Intercomm copy = (Intercomm) inter.clone();
        assertThat(List.of(copy.Test_inter(), world.Test_inter())).containsExactly(true, false);
        assertThat(of(copy.Size(), copy.Remote_size())).isEqualTo(alone ? of(1, 2) : of(2, 1));
        assertThat(members(copy.Remote_group())).isEqualTo(alone ? of(1, 2) : of(0));
        if (me != 1) {
            Integer[] value = {me};
            copy.Sendrecv_replace(value, 0, 1, OBJECT, alone ? 1 : 0, 0, MPI.ANY_SOURCE, 0);
            assertThat(value).containsExactly(2 - me);
        }
        assertThat(members(inter.Merge(alone).Group())).containsExactly(1, 2, 0);
    }

    @Test
    void aGridKnowsItsPlacesAndEdges() {
        Cartcomm grid = (Cartcomm) world.Create_cart(of(3, 1), new boolean[] {false, true, true}, false)
                .clone();
        CartParms shape = grid.Get();
        assertThat(new int[][] {shape.dims, shape.coords, grid.Coords(2)})
                .isEqualTo(new int[][] {{3, 1}, {me, 0}, {2, 0}});
        assertThat(shape.periods).containsExactly(false, true);
        assertThat(of(grid.Topo_test(), grid.Rank(of(1, 5, 99)))).containsExactly(MPI.CART, 1);
        ShiftParms down = grid.Shift(0, 1);
        // Programs test for an edge with -1, which MPJ Express gives, or with the constant, which the standard names.
        assertThat(of(down.rank_source, down.rank_dest)).containsExactly(me - 1, me == 2 ? MPI.PROC_NULL : me + 1);
        assertThat(grid.Sub(new boolean[] {true, false}).Get().dims).containsExactly(3);
        assertThat(grid.Map(of(2), new boolean[1])).isEqualTo(me == 2 ? MPI.UNDEFINED : me);
        assertThat(world.Create_cart(of(2), new boolean[1], false) == null).isEqualTo(me == 2);
        assertError("outside", () -> grid.Rank(of(3, 0)));
        int[] dims = of(0, 2, 0);
        Cartcomm.Dims_create(12, dims);
        assertThat(dims).containsExactly(3, 2, 2);
    }

    @Test
    void aGraphKnowsItsNeighbours() {
        Graphcomm graph = (Graphcomm)
                world.Create_graph(of(2, 3, 4), of(1, 2, 0, 0), false).clone();
        GraphParms shape = graph.Get();
        assertThat(new int[][] {shape.index, shape.edges, graph.Neighbours(0)})
                .isEqualTo(new int[][] {{2, 3, 4}, {1, 2, 0, 0}, {1, 2}});
        assertThat(graph.Topo_test()).isEqualTo(MPI.GRAPH);
        assertThat(graph.Map(of(1, 2), of(1, 0))).isEqualTo(me == 2 ? MPI.UNDEFINED : me);
        assertError("must not fall", () -> world.Create_graph(of(2, 1), of(1, 0), false));
    }

    @Test
    void theEnvironmentIsAsTheTypedApiHasIt(Mpi mpi) {
        Comm copy = (Comm) world.clone();
        assertThat(Stream.of(MPI.TAG_UB, MPI.HOST, MPI.IO).map(copy::Attr_get))
                .containsExactly(mpi.environment().largestTag(), MPI.PROC_NULL, me);
        copy.Attr_delete(MPI.IO);
        assertError("no attribute", () -> copy.Attr_get(MPI.IO));
        assertThat(MPI.Get_processor_name()).isEqualTo(mpi.environment().processorName());
        assertThat(MPI.isMainThread()).isEqualTo(mpi.isMainThread());
        double before = System.nanoTime() * MPI.Wtick();
        assertThat(MPI.Wtime()).isBetween(before - 1e-6, System.nanoTime() * MPI.Wtick() + 1e-6);
        assertError("already initialized", () -> Panampi.join(mpi));
    }
}
