package io.github.panampi.tests.openmpi;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.panampi.mpi.Mpi;
import java.util.List;
import java.util.stream.IntStream;
import mpi.CartComm;
import mpi.Comm;
import mpi.GraphComm;
import mpi.Group;
import mpi.Info;
import mpi.Intercomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.Panampi;
import mpi.Request;
import org.junit.jupiter.api.Test;

abstract class CommunicatorCases extends OnTwoRanks {
    private Intercomm bridge() throws MPIException {
        return world.createIntercomm(MPI.COMM_SELF, 0, peer, 1);
    }

    private void assertCopies(Comm original, Comm... copies) throws MPIException {
        for (Comm copy : copies) {
            if (copy.getRequest() != null) {
                copy.getRequest().waitFor();
            }
            assertThat(copy).hasSameClassAs(original);
            assertThat(Comm.compare(original, copy)).isEqualTo(MPI.CONGRUENT);
            assertThat(copy.getTopology()).isEqualTo(original.getTopology());
            copy.free();
            assertThat(copy.isNull()).isTrue();
        }
    }

    @Test
    void everyKindOfCommunicatorDuplicatesAsItsOwnKind() throws MPIException {
        Info none = new Info();
        Comm any = world;
        assertCopies(any, any.dup(), any.dupWithInfo(none), any.clone(), any.iDup());
        assertCopies(world, world.dup(), world.dupWithInfo(none), world.clone(), world.iDup());
        Intercomm inter = bridge();
        assertCopies(inter, inter.dup(), inter.dupWithInfo(none), inter.clone(), inter.iDup());
        CartComm grid = world.createCart(of(2), new boolean[1], false);
        assertCopies(grid, grid.dup(), grid.dupWithInfo(none), grid.clone(), grid.iDup());
        GraphComm graph = world.createGraph(of(1, 2), of(1, 0), false);
        assertCopies(graph, graph.dup(), graph.dupWithInfo(none), graph.clone(), graph.iDup());
    }

    @Test
    void ranksThatAreLeftOutGetANullCommunicator() throws MPIException {
        assertThat(world.split(0, -me).getRank()).isEqualTo(peer);
        assertThat(world.splitType(Comm.TYPE_SHARED, -me, MPI.INFO_NULL).getRank())
                .isEqualTo(peer);
        Group second = world.getGroup().incl(of(1));
        for (Comm part : List.of(
                world.split(me == 1 ? 3 : MPI.UNDEFINED, 0),
                world.splitType(me == 1 ? Comm.TYPE_SHARED : MPI.UNDEFINED, 0, MPI.INFO_NULL),
                world.create(second),
                world.createGroup(second, 4))) {
            if (me == 1) {
                assertThat(part.getSize()).isEqualTo(1);
            } else {
                assertError(MPI.ERR_COMM, "null", part::barrier);
            }
        }
    }

    @Test
    void anIntercommunicatorAddressesTheOtherGroup() throws MPIException {
        Intercomm inter = bridge();
        assertThat(inter.isInter()).isTrue();
        assertThat(inter.getRemoteSize()).isEqualTo(1);
        assertThat(members(inter.getRemoteGroup())).containsExactly(peer);
        int[] in = {0};
        inter.reduce(me == 0 ? null : of(5), in, 1, INT, MPI.SUM, me == 0 ? MPI.ROOT : 0);
        assertThat(in).isEqualTo(byRank(of(5), of(0)));
        inter.gather(of(6), 1, INT, in, 1, INT, me == 1 ? MPI.ROOT : 0);
        assertThat(in).isEqualTo(byRank(of(5), of(6)));
        assertThat(inter.merge(me == 0).getRank()).isEqualTo(peer);
        inter.disconnect();
        assertThat(inter.isNull()).isTrue();
        assertThat(Intercomm.getParent().isNull()).isTrue();
    }

    private int[] members(Group group) throws MPIException {
        return Group.translateRanks(group, IntStream.range(0, group.getSize()).toArray(), world.getGroup());
    }

    @Test
    void groupsAreOrderedSets() throws MPIException {
        Group all = world.getGroup();
        Group reversed = all.rangeIncl(new int[][] {{1, 0, -1}});
        Group second = all.excl(of(0));
        assertThat(members(reversed)).containsExactly(1, 0);
        assertThat(members(all.rangeExcl(new int[][] {{1, 1, 1}}))).containsExactly(0);
        assertThat(members(Group.union(second, all))).containsExactly(1, 0);
        assertThat(members(Group.intersection(all, second))).containsExactly(1);
        assertThat(members(Group.difference(all, second))).containsExactly(0);
        assertThat(second.getRank()).isEqualTo(me == 0 ? MPI.UNDEFINED : 0);
        assertThat(Group.compare(all, reversed)).isEqualTo(MPI.SIMILAR);
        assertThat(Group.compare(Group.difference(all, all), MPI.GROUP_EMPTY)).isEqualTo(MPI.IDENT);
        assertError(MPI.ERR_RANK, "2", () -> all.incl(of(2)));
        all.free();
        assertThat(all.isNull()).isTrue();
    }

    @Test
    void hintsAreAnOrderedMap() throws MPIException {
        Info info = new Info();
        info.set("a", "1");
        info.set("b", "2");
        Info copy = info.dup().clone();
        info.delete("a");
        assertThat(List.of(info.getKey(0), copy.getKey(0), copy.get("a"))).containsExactly("b", "a", "1");
        assertThat(of(info.size(), copy.size())).containsExactly(1, 2);
        assertError(MPI.ERR_INFO_NOKEY, "'a'", () -> info.delete("a"));
        info.free();
        assertThat(info.isNull()).isTrue();
    }

    @Test
    void aCommunicatorTakesHints() throws MPIException {
        String key = "mpi_assert_allow_overtaking";
        Comm comm = world.dup();
        assertThat(comm.getInfo().get(key)).isEqualTo("false");
        comm.setInfo(hint(key, "true"));
        assertThat(comm.getInfo().get(key)).isEqualTo("true");
        assertThat(Panampi.typed(comm).hints()).containsEntry(key, "true");
        assertThat(world.dupWithInfo(hint(key, "true")).getInfo().get(key)).isEqualTo("true");
    }

    @Test
    void aDuplicateInheritsAttributesAndTheHandler() throws MPIException {
        int key = Comm.createKeyval();
        world.setAttr(key, 12);
        Comm copy = world.dup();
        world.deleteAttr(key);
        assertThat(world.getAttr(key)).isNull();
        Comm.freeKeyval(key);
        assertThat(copy.getAttr(key)).isEqualTo(12);
        assertThat((Integer) copy.getAttr(MPI.TAG_UB)).isGreaterThanOrEqualTo(32767);
        assertThat(copy.getErrhandler()).isSameAs(MPI.ERRORS_RETURN);
        copy.callErrhandler(MPI.ERR_COMM);
        copy.setName("é".repeat(40));
        assertThat(copy.getName()).isEqualTo("é".repeat(31));
    }

    @Test
    void theEnvironmentIsTheTypedApis(Mpi mpi) throws MPIException {
        assertThat(MPI.getProcessorName()).isEqualTo(mpi.environment().processorName());
        assertThat(MPI.getLibVersion()).isEqualTo(mpi.environment().libraryVersion());
        assertThat(MPI.wtick()).isEqualTo(mpi.environment().timeResolution());
        assertThat(MPI.INFO_ENV.get("maxprocs")).isEqualTo(isOpenMpi() ? "2" : null);
        double before = mpi.time();
        assertThat(MPI.wtime()).isBetween(before, mpi.time());
        assertThat(MPI.isThreadMain()).isEqualTo(mpi.isMainThread());
        assertThat(of(MPI.getVersion().getVersion(), MPI.getVersion().getSubVersion()))
                .containsExactly(3, 1);
    }

    @Test
    void aDuplicationIsFoundCompleteAfterItsCommunicatorWasUsed() throws MPIException {
        Comm copy = world.iDup();
        assertThat(copy.getRank()).isEqualTo(me);
        assertThat(Request.waitAny(new Request[] {copy.getRequest()})).isZero();
        copy.free();
    }
}
