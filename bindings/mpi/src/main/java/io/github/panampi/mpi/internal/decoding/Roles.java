package io.github.panampi.mpi.internal.decoding;

import static io.github.panampi.mpi.internal.decoding.Roles.Blocks.EACH;
import static io.github.panampi.mpi.internal.decoding.Roles.Blocks.NEIGHBOURS;
import static io.github.panampi.mpi.internal.decoding.Roles.Blocks.ONE;
import static io.github.panampi.mpi.internal.decoding.Roles.Blocks.PEER;
import static io.github.panampi.mpi.internal.decoding.Roles.Blocks.SUM;
import static io.github.panampi.mpi.internal.decoding.Roles.Who.ALL;
import static io.github.panampi.mpi.internal.decoding.Roles.Who.MEMBERS;
import static io.github.panampi.mpi.internal.decoding.Roles.Who.NOT_FIRST;
import static io.github.panampi.mpi.internal.decoding.Roles.Who.OTHERS;
import static io.github.panampi.mpi.internal.decoding.Roles.Who.ROOT;
import static io.github.panampi.tool.Transfer.Kind.GET;
import static io.github.panampi.tool.Transfer.Kind.PUT;
import static io.github.panampi.tool.Transfer.Kind.READ;
import static io.github.panampi.tool.Transfer.Kind.RECEIVE;
import static io.github.panampi.tool.Transfer.Kind.SEND;
import static io.github.panampi.tool.Transfer.Kind.WRITE;

import io.github.panampi.tool.Transfer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What each operation moves, and between whom. Its nonblocking, persistent, large-count, v- and w-forms share its row;
 * which arguments hold the counts and types follows from their standard names.
 */
final class Roles {
    /** The ranks that take a role. */
    enum Who {
        ALL,
        ROOT,
        /** All ranks of an intracommunicator, or those across from the root. */
        MEMBERS,
        /** The members other than the root. */
        OTHERS,
        NOT_FIRST
    }

    /** How a buffer is divided. */
    enum Blocks {
        /** One block, for the rank that the arguments name. */
        PEER,
        /** One block, for no rank in particular. */
        ONE,
        /** One block, made of a part for each rank of the local group. */
        SUM,
        /** A block for each peer. */
        EACH,
        /** A block for each neighbour in the topology. */
        NEIGHBOURS
    }

    record Role(Transfer.Kind kind, Who who, Blocks blocks) {}

    private static final Map<String, List<Role>> TABLE = new HashMap<>();

    static {
        row("send bsend rsend ssend psend", role(SEND, ALL, PEER));
        row("recv precv mrecv", role(RECEIVE, ALL, PEER));
        row("sendrecv sendrecv_replace", role(SEND, ALL, PEER), role(RECEIVE, ALL, PEER));

        row("bcast", role(SEND, ROOT, ONE), role(RECEIVE, OTHERS, ONE));
        row("gather", role(SEND, MEMBERS, PEER), role(RECEIVE, ROOT, EACH));
        row("scatter", role(SEND, ROOT, EACH), role(RECEIVE, MEMBERS, PEER));
        row("allgather", role(SEND, ALL, ONE), role(RECEIVE, ALL, EACH));
        row("alltoall", role(SEND, ALL, EACH), role(RECEIVE, ALL, EACH));
        row("neighbor_allgather neighbor_alltoall", role(SEND, ALL, NEIGHBOURS), role(RECEIVE, ALL, NEIGHBOURS));
        row("reduce", role(SEND, MEMBERS, ONE), role(RECEIVE, ROOT, ONE));
        row("allreduce scan", role(SEND, ALL, ONE), role(RECEIVE, ALL, ONE));
        row("exscan", role(SEND, ALL, ONE), role(RECEIVE, NOT_FIRST, ONE));
        row("reduce_scatter reduce_scatter_block", role(SEND, ALL, SUM), role(RECEIVE, ALL, ONE));

        row("put rput accumulate raccumulate", role(PUT, ALL, PEER));
        row("get rget", role(GET, ALL, PEER));
        row("get_accumulate rget_accumulate fetch_and_op compare_and_swap", role(PUT, ALL, PEER), role(GET, ALL, PEER));

        row("file_write file_write_begin", role(WRITE, ALL, ONE));
        row("file_read file_read_end", role(READ, ALL, ONE));
    }

    private Roles() {}

    private static Role role(Transfer.Kind kind, Who who, Blocks blocks) {
        return new Role(kind, who, blocks);
    }

    private static void row(String operations, Role... roles) {
        for (String operation : operations.split(" ", -1)) {
            TABLE.put(operation, List.of(roles));
        }
    }

    /** Returns the roles of an {@linkplain Kinds#operation operation}, outgoing data first. */
    static List<Role> of(String operation) {
        String name = operation;
        if (name.startsWith("file_")) {
            name = name.replace("_at", "")
                    .replace("_all", "")
                    .replace("_shared", "")
                    .replace("_ordered", "");
        }
        return TABLE.getOrDefault(name, List.of());
    }
}
