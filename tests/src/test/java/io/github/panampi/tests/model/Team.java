package io.github.panampi.tests.model;

import io.github.panampi.mpi.Comm;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The ranks that take part in a trial, as one of them sees them.
 *
 * @param local the world ranks of this rank's group, in its order
 * @param peers those of the ranks that it addresses, which on an intercommunicator are the other group
 */
record Team(Comm comm, List<Integer> local, List<Integer> peers) {
    /** Returns the intracommunicators of 1 to all ranks, and then the intercommunicators. This rank is in some. */
    static List<Optional<Team>> all(Comm world) {
        List<Optional<Team>> teams = new ArrayList<>();
        for (int size = 1; size <= world.size(); size++) {
            teams.add(within(world, IntStream.range(0, size).boxed().toList().reversed()));
        }
        for (int size = 2; size <= world.size(); size++) {
            for (int first = 1; first <= size / 2; first++) {
                List<Integer> low = IntStream.range(0, first).boxed().toList();
                List<Integer> high = IntStream.range(first, size).boxed().toList();
                Optional<Team> lower = within(world, low);
                Optional<Team> upper = within(world, high);
                teams.add(lower.map(team -> team.facing(world, high))
                        .or(() -> upper.map(team -> team.facing(world, low))));
            }
        }
        return teams;
    }

    private static Optional<Team> within(Comm world, List<Integer> members) {
        int key = members.indexOf(world.rank());
        return world.split(key < 0 ? OptionalInt.empty() : OptionalInt.of(0), key)
                .map(comm -> new Team(comm, members, members));
    }

    private Team facing(Comm world, List<Integer> others) {
        return new Team(comm.createInter(0, world, others.getFirst(), 0), local, others);
    }

    /** Returns this rank's number in the world. */
    int me() {
        return local.get(comm.rank());
    }

    /** Returns the world ranks of both groups. */
    List<Integer> everyone() {
        return Stream.concat(local.stream(), peers.stream()).distinct().sorted().toList();
    }

    /** Returns what this rank passes as the root, given the root's world rank. */
    int rootArgument(int root) {
        return peers.contains(root) ? peers.indexOf(root) : root == me() ? Comm.ROOT : Comm.PROC_NULL;
    }

    @Override
    public String toString() {
        return comm.isInter() ? "between ranks " + local + " and " + peers : "on ranks " + local;
    }
}
