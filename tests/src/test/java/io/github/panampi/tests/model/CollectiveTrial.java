package io.github.panampi.tests.model;

import io.github.panampi.memory.Buf;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Pieces;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** A collective operation that moves data. A message is named by two numbers, mostly its sender and its receiver. */
final class CollectiveTrial {
    private static final int EVERYONE = -1;
    private static final int NOBODY = -2;

    private record Message(int from, int to) {}

    private final Trial trial;
    private final Team team;
    private final int me;
    private final Element element;
    private final Form form;
    private final boolean inPlace;
    /** Whether the form is one that infers the counts and returns a new array. */
    private final boolean inferred;

    private Divided.Style style;
    private int longest;
    private int grain;

    CollectiveTrial(Trial trial, Team team) {
        this.trial = trial;
        this.team = team;
        me = team.me();
        element = Trial.pick(trial.shared, Element.values());
        form = Form.draw(trial);
        inPlace = trial.shared.nextInt(3) == 0 && !team.comm().isInter();
        inferred = trial.shared.nextInt(3) == 0 && form == Form.BLOCKING && !inPlace;
    }

    void run() {
        int kind = trial.shared.nextInt(team.comm().isInter() ? 10 : 14);
        boolean toEach = kind >= 7 && kind != 10;
        style = kind == 0
                ? Divided.Style.EQUAL
                : List.of(Divided.Style.values()).get(trial.shared.nextInt(toEach ? 3 : 2));
        longest = trial.count(element, team.everyone().size());
        grain = style == Divided.Style.EQUAL ? longest : trial.pick(List.of(1, 1, 2, 3, 4, 6, 12));
        int root = trial.pick(team.everyone());
        switch (kind) {
            case 0 -> broadcast(root);
            case 1, 2 -> rooted("gather", root);
            case 3, 4 -> rooted("scatter", root);
            case 5, 6 ->
                exchange(
                        team.comm(),
                        "allGather",
                        List.of(new Message(me, EVERYONE)),
                        each(peer -> new Message(peer, EVERYONE)),
                        inPlace,
                        "");
            case 7, 8, 9 ->
                exchange(
                        team.comm(),
                        "allToAll",
                        each(peer -> new Message(me, peer)),
                        each(peer -> new Message(peer, me)),
                        inPlace,
                        "");
            default -> amongNeighbors(toEach);
        }
    }

    private List<Message> each(Function<Integer, Message> message) {
        return team.peers().stream().map(message).toList();
    }

    /** In place, what two ranks send each other is alike. */
    private SplittableRandom random(Message message) {
        return inPlace
                ? trial.random(-2, Math.min(message.from, message.to), Math.max(message.from, message.to))
                : trial.random(-2, message.from, message.to);
    }

    private Element element(Message message) {
        return style == Divided.Style.MIXED ? Trial.pick(random(message).split(), Element.values()) : element;
    }

    private int count(Message message) {
        if (style == Divided.Style.EQUAL) {
            return longest;
        }
        SplittableRandom random = random(message);
        int most = longest * element.size / element(message).size / grain;
        return grain * (random.nextInt(5) == 0 ? 0 : random.nextBoolean() ? most : random.nextInt(most + 2));
    }

    private IntFunction<byte[]> data(Message message) {
        return trial.data(element(message), count(message), message.from, message.to);
    }

    private Divided divided(Divided.Style as, List<Message> messages) {
        return Divided.draw(
                trial,
                as,
                i -> messages.isEmpty() ? element : element(messages.get(i)),
                messages.stream().mapToInt(this::count).toArray(),
                as == Divided.Style.EQUAL && !messages.isEmpty() ? count(messages.getFirst()) : grain,
                inferred ? Memory.Views.OF_ELEMENTS : Memory.Views.ANY);
    }

    private void start(Comm comm, String name, String note, Object... arguments) {
        form.run(trial, comm, "of " + element + " " + team + note, () -> {}, name, arguments);
    }

    private void broadcast(int root) {
        Message message = new Message(root, EVERYONE);
        boolean idle = me != root && !team.peers().contains(root);
        Divided data = divided(style, idle && trial.own.nextBoolean() ? List.of() : List.of(message));
        if (me == root) {
            data.sends(trial, 0, data(message));
        } else if (team.peers().contains(root)) {
            data.receives(trial, 0, data(message));
        }
        start(team.comm(), "broadcast", " from " + root, data.argument(), team.rootArgument(root));
    }

    private void rooted(String name, int root) {
        boolean gathers = name.equals("gather");
        int at = team.rootArgument(root);
        String note = " at " + root;
        List<Message> all = each(peer -> new Message(peer, EVERYONE));
        Message own = new Message(me, EVERYONE);
        boolean staysInPlace = inPlace && me == root;
        Divided piece = staysInPlace ? null : divided(Divided.Style.EQUAL, List.of(own));
        if (piece != null && team.peers().contains(root)) {
            flow(gathers, piece, 0, own);
        }
        if (inferred && style == Divided.Style.VARYING && gathers) {
            trial.run(
                    "inferred gatherV of " + element + " " + team + note,
                    () -> expectPieces(
                            team.comm().gatherV((Buf<?>) piece.argument(), at), me == root ? all : List.of()));
            return;
        }
        Divided whole = me == root ? divided(style, all) : null;
        for (int i = 0; whole != null && i < all.size(); i++) {
            flow(!gathers || (staysInPlace && all.get(i).equals(own)), whole, i, all.get(i));
        }
        Object pieces = whole == null ? null : whole.argument();
        if (inPlace && style == Divided.Style.EQUAL) {
            start(team.comm(), name + "InPlace", note, staysInPlace ? pieces : piece.argument(), at);
        } else if (staysInPlace) {
            start(team.comm(), name + "VInPlace", note, pieces);
        } else {
            start(
                    team.comm(),
                    name + style.letter,
                    note,
                    gathers ? piece.argument() : pieces,
                    gathers ? pieces : piece.argument(),
                    at);
        }
    }

    private void flow(boolean sends, Divided side, int piece, Message message) {
        if (sends) {
            side.sends(trial, piece, data(message));
        } else {
            side.receives(trial, piece, data(message));
        }
    }

    private void exchange(
            Comm comm, String name, List<Message> outgoing, List<Message> incoming, boolean replacing, String note) {
        boolean shares = name.endsWith("Gather");
        Divided sent = replacing ? null : divided(shares ? Divided.Style.EQUAL : style, outgoing);
        for (int i = 0; sent != null && i < outgoing.size(); i++) {
            flow(true, sent, i, outgoing.get(i));
        }
        if (inferred && style == Divided.Style.VARYING) {
            boolean near = name.startsWith("neighbor");
            Object given = sent.argument();
            trial.run(
                    "inferred " + name + "V of " + element + " " + team + note,
                    () -> expectPieces(
                            shares
                                    ? (near ? comm.neighborAllGatherV((Buf<?>) given) : comm.allGatherV((Buf<?>) given))
                                    : (near
                                            ? comm.neighborAllToAllV((Pieces<?>) given)
                                            : comm.allToAllV((Pieces<?>) given)),
                            incoming));
            return;
        }
        Divided got = divided(style, incoming);
        for (int i = 0; i < incoming.size(); i++) {
            if (incoming.get(i).from != NOBODY) {
                flow(false, got, i, incoming.get(i));
            }
            if (replacing && (!shares || i == comm.rank())) {
                flow(true, got, i, outgoing.get(shares ? 0 : i));
            }
        }
        if (replacing) {
            start(comm, name + style.letter + "InPlace", note, got.argument());
        } else {
            start(comm, name + style.letter, note, sent.argument(), got.argument());
        }
    }

    private void expectPieces(Pieces<?> pieces, List<Message> messages) {
        Trial.expect(pieces.size(), messages.size(), "number of pieces");
        for (int i = 0; i < messages.size(); i++) {
            Trial.expect(
                    Memory.packed(element, pieces.get(i).toArray()),
                    messages.get(i).from == NOBODY
                            ? new byte[0]
                            : data(messages.get(i)).apply(0),
                    "piece " + i);
        }
    }

    /** Here a message is named by its sender's rank and its index among the pieces that this one sends. */
    private void amongNeighbors(boolean toEach) {
        Neighborhood around = Neighborhood.draw(trial, team.comm());
        int rank = team.comm().rank();
        List<Message> outgoing = toEach
                ? IntStream.range(0, around.destinations())
                        .mapToObj(i -> new Message(rank, i))
                        .toList()
                : List.of(new Message(rank, EVERYONE));
        List<Message> incoming = around.sources().stream()
                .map(source ->
                        new Message(source.rank() < 0 ? NOBODY : source.rank(), toEach ? source.piece() : EVERYONE))
                .toList();
        try (Comm comm = around.comm()) {
            exchange(
                    comm,
                    toEach ? "neighborAllToAll" : "neighborAllGather",
                    outgoing,
                    incoming,
                    false,
                    " in " + around.label());
        }
    }
}
