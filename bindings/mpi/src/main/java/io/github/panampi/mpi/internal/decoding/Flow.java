package io.github.panampi.mpi.internal.decoding;

import static io.github.panampi.raw.neutral.Constants.MPI_ANY_TAG;
import static io.github.panampi.raw.neutral.Constants.MPI_IN_PLACE;
import static io.github.panampi.raw.neutral.Constants.MPI_NO_OP;
import static io.github.panampi.raw.neutral.Constants.MPI_PROC_NULL;
import static io.github.panampi.raw.neutral.Constants.MPI_ROOT;
import static io.github.panampi.tool.Invocation.ANY;
import static io.github.panampi.tool.Invocation.NONE;

import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.lifecycle.tools.DecodedCall;
import io.github.panampi.lifecycle.tools.Notes;
import io.github.panampi.lifecycle.tools.Prototype;
import io.github.panampi.lifecycle.tools.TransferList;
import io.github.panampi.tool.Transfer.Kind;
import io.github.panampi.tool.TypeSignature;

/** One role of one function, with the positions of the arguments that describe it. A missing argument is at -1. */
final class Flow {
    final Kind kind;
    /** Whether only a status tells how much came, and from whom. */
    final boolean byStatus;

    private final Roles.Who who;
    private final Roles.Blocks blocks;
    private final boolean outgoing;
    private final Buffer buffer;
    /** What describes this role when its own buffer is {@code MPI_IN_PLACE}. */
    private final Buffer opposite;

    private final int peer;
    private final int tag;
    private final int root;
    private final int comm;
    private final int op;
    private final boolean reduces;
    private final boolean neverWaits;

    /**
     * The arguments that give the size of a buffer.
     *
     * @param countBytes the size of an element if the count is an array, else 0
     */
    private record Buffer(int address, int partitions, int count, int countBytes, int type, boolean typeArray) {
        static Buffer of(Prototype f, boolean outgoing) {
            int count = outgoing
                    ? f.named("sendcount", "sendcounts", "origin_count", "count", "recvcount", "recvcounts")
                    : f.named("recvcount", "recvcounts", "result_count", "origin_count", "count");
            int type = outgoing
                    ? f.named("sendtype", "sendtypes", "origin_datatype", "datatype")
                    : f.named("recvtype", "recvtypes", "result_datatype", "origin_datatype", "datatype");
            int countBytes = switch (count < 0 ? "" : f.types().get(count)) {
                case "int*" -> Integer.BYTES;
                case "MPI_Count*" -> Long.BYTES;
                default -> 0;
            };
            boolean typeArray = type >= 0 && f.types().get(type).endsWith("*");
            return new Buffer(
                    f.named(outgoing ? "sendbuf" : "recvbuf"),
                    f.named("partitions"),
                    count,
                    countBytes,
                    type,
                    typeArray);
        }

        long bytes(DecodedCall call, int block) {
            long elements = count < 0 ? 1 : call.get(count);
            if (countBytes != 0 && elements != 0) {
                long at = elements + (long) block * countBytes;
                elements = countBytes == Long.BYTES ? Mem.getLong(at) : Mem.getInt(at);
            }
            if (elements <= 0 || type < 0 || call.get(type) == 0) {
                return 0;
            }
            return elements * TypeSizes.of(datatype(call, block)) * (partitions < 0 ? 1 : call.get(partitions));
        }

        long datatype(DecodedCall call, int block) {
            if (type < 0 || call.get(type) == 0) {
                return 0;
            }
            return typeArray ? Decoders.handleAt(call.get(type), block) : call.get(type);
        }
    }

    Flow(Prototype function, Roles.Role role) {
        kind = role.kind();
        who = role.who();
        blocks = role.blocks();
        outgoing = kind == Kind.SEND || kind == Kind.PUT || kind == Kind.WRITE;
        buffer = Buffer.of(function, outgoing);
        opposite = Buffer.of(function, !outgoing);
        // MPI_Precv_init calls its source "dest".
        peer = function.named(outgoing ? "dest" : "source", "dest", "target_rank", "root");
        tag = function.named(outgoing ? "sendtag" : "recvtag", "tag");
        root = function.named("root");
        comm = function.typed("MPI_Comm");
        op = kind == Kind.PUT ? function.typed("MPI_Op") : -1;
        reduces = comm >= 0 && function.typed("MPI_Op") >= 0;
        neverWaits = outgoing
                && (buffer.partitions >= 0
                        || function.name().contains("_Bsend")
                        || function.name().contains("_Ibsend"));
        byStatus = kind == Kind.READ
                || (kind == Kind.RECEIVE && blocks == Roles.Blocks.PEER && root < 0 && buffer.partitions < 0);
    }

    static int neutralTag(long tag) {
        return tag == MPI_ANY_TAG ? ANY : (int) tag;
    }

    /** Adds this role's transfers to a call's. */
    void describe(DecodedCall call, Peers peers) {
        if ((who != Roles.Who.ALL && !takesPart(call, peers)) || (op >= 0 && call.get(op) == MPI_NO_OP)) {
            return;
        }
        Buffer sized = buffer.address >= 0 && call.get(buffer.address) == MPI_IN_PLACE ? opposite : buffer;
        if (blocks != Roles.Blocks.PEER) {
            describeBlocks(call, peers, sized);
        } else if (peer < 0 || call.get(peer) != MPI_PROC_NULL) {
            // A matched receive names neither its peer nor its tag.
            int world = peer < 0 ? ANY : peers.inWorld((int) call.get(peer));
            int neutralTag = tag >= 0 ? neutralTag(call.get(tag)) : peer < 0 ? ANY : NONE;
            long bytes = bytes(call, sized, peers.rank);
            if (kind == Kind.RECEIVE && bytes > 0 && TypeSizes.overlaid(call.get(sized.type))) {
                bytes = TypeSizes.of(call.get(sized.type));
            }
            complete(call, call.ledger().append(kind, call.function(), peers.info, world, neutralTag, bytes), sized, 0);
        }
    }

    private void describeBlocks(DecodedCall call, Peers peers, Buffer sized) {
        switch (blocks) {
            case SUM -> {
                long total = 0;
                for (int i = 0; i < peers.localSize; i++) {
                    total += bytes(call, sized, i);
                }
                add(call, peers, NONE, total, sized, 0);
            }
            case EACH -> {
                for (int i = 0; i < peers.count(); i++) {
                    add(call, peers, peers.inWorld(i), sized.bytes(call, i), sized, i);
                }
            }
            case NEIGHBOURS -> {
                int[] neighbours = peers.neighbours(call.get(comm), outgoing);
                for (int i = 0; i < neighbours.length; i++) {
                    if (neighbours[i] != MPI_PROC_NULL) {
                        add(call, peers, peers.inWorld(neighbours[i]), sized.bytes(call, i), sized, i);
                    }
                }
            }
            default -> add(call, peers, NONE, bytes(call, sized, peers.rank), sized, 0);
        }
    }

    /** An empty block is no message, and a sparse exchange on many ranks has mostly those. */
    private void add(DecodedCall call, Peers peers, int world, long bytes, Buffer sized, int block) {
        if (bytes > 0) {
            complete(call, call.ledger().append(kind, call.function(), peers.info, world, NONE, bytes), sized, block);
        }
    }

    /** The elements of a reduction with a function travel in envelopes, which do not count. */
    private long bytes(DecodedCall call, Buffer sized, int block) {
        Notes notes = reduces ? call.notes() : null;
        Notes.Reduction reduction = notes == null ? null : notes.reduction();
        // The longest reductions go in several calls.
        return reduction == null || reduction.count() < 0 || reduction.count() > Integer.MAX_VALUE
                ? sized.bytes(call, block)
                : reduction.count() * reduction.type().dataSize();
    }

    /** Adds the type and the buffer, as the program gave them if that is known. */
    @SuppressWarnings("ReferenceEquality")
    private void complete(DecodedCall call, TransferList.Entry transfer, Buffer sized, int block) {
        Notes notes = call.notes();
        boolean out = outgoing == (sized == buffer);
        TypeSignature given = notes == null || sized.typeArray ? null : notes.signature(out);
        transfer.typed(given != null ? given : WireTypes.signature(sized.datatype(call, block)));
        boolean detached = notes != null && out && notes.detached();
        transfer.from(
                notes == null || detached || buffer.partitions >= 0 ? null : notes.buffer(out),
                neverWaits || (detached && tag >= 0));
    }

    private boolean takesPart(DecodedCall call, Peers peers) {
        long named = root < 0 ? 0 : call.get(root);
        boolean isRoot = peers.inter ? named == MPI_ROOT : named == peers.rank;
        return switch (who) {
            case ALL -> true;
            case ROOT -> isRoot;
            case MEMBERS -> named >= 0;
            case OTHERS -> named >= 0 && !isRoot;
            case NOT_FIRST -> peers.rank > 0;
        };
    }
}
