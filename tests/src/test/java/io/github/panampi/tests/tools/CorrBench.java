package io.github.panampi.tests.tools;

import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Scope;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Datatype;
import io.github.panampi.mpi.Epoch;
import io.github.panampi.mpi.Mpi;
import io.github.panampi.mpi.Op;
import io.github.panampi.mpi.Request;
import io.github.panampi.mpi.Synchronization.Assertion;
import io.github.panampi.mpi.Window;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;

/**
 * The mistakes of MPI-CorrBench's folders {@code pt2pt}, {@code coll}, {@code rma} and {@code usertypes} that the typed API
 * can express, on two ranks. A key lists the suite's cases that come to the same thing in Java, without their prefixes.
 */
@SuppressWarnings("NullAway") // Passing null is some of the mistakes.
final class CorrBench {
    private static final int N = 10;

    final Map<String, Runnable> cases = new LinkedHashMap<>();

    private Mpi mpi;
    private Comm world;
    private boolean first;

    static void main(String[] args) {
        CorrBench bench = new CorrBench();
        bench.wrongArguments();
        bench.messages();
        bench.collectives();
        bench.windows();
        bench.datatypes();
        Mpi.run(mpi -> {
            bench.mpi = mpi;
            bench.world = mpi.world();
            bench.first = mpi.world().rank() == 0;
            bench.cases.get(args[0]).run();
        });
    }

    private static Buf<int[]> ints(int count) {
        return Buf.of(new int[count]);
    }

    private void each(String names, Runnable zero, Runnable one) {
        cases.put(names, () -> (first ? zero : one).run());
    }

    private Comm closed() {
        Comm comm = world.dup();
        comm.close();
        return comm;
    }

    private interface Transfer {
        void run(Comm comm, Buf<?> buffer, int peer, int tag);
    }

    /** Has rank 0 get one argument of a call wrong, in each of the ways. */
    private void wrongArguments(
            Transfer call,
            String noBuffer,
            String noComm,
            String closedComm,
            String tooMany,
            String negativeCount,
            String noRank,
            String negativeRank) {
        cases.put(noBuffer, () -> call.run(world, null, 1, 0));
        cases.put(noComm, () -> call.run(null, ints(N), 1, 0));
        cases.put(closedComm, () -> call.run(closed(), ints(N), 1, 0));
        cases.put(tooMany, () -> call.run(world, ints(N).slice(0, N + 1), 1, 0));
        cases.put(negativeCount, () -> call.run(world, ints(N).slice(0, -1), 1, 0));
        cases.put(noRank, () -> call.run(world, ints(N), 2, 0));
        cases.put(negativeRank, () -> call.run(world, ints(N), -100, 0));
        cases.remove("");
    }

    void wrongArguments() {
        wrongArguments(
                Comm::send,
                "Send-Buffer",
                "Send-Communicator-2",
                "Send-Communicator-1",
                "Send-Count-1 Send-Count-3",
                "Send-Count-2",
                "Send-Rank-1",
                "Send-Rank-2");
        wrongArguments(
                Comm::isend,
                "ISend-Buffer",
                "ISend-Communicator-1",
                "ISend-Communicator-2",
                "ISend-Count-2",
                "ISend-Count-1",
                "ISend-Rank-2",
                "ISend-Rank-1");
        wrongArguments(
                Comm::recv,
                "Recv-Buffer",
                "Recv-Communicator-1",
                "Recv-Communicator-2",
                "Recv-Count-2",
                "Recv-Count-1",
                "Recv-Rank-2",
                "Recv-Rank-1");
        wrongArguments(
                Comm::irecv,
                "IRecv-Buffer-1",
                "IRecv-Communicator-2",
                "IRecv-Communicator-1",
                "IRecv-Count-1",
                "IRecv-Count-2",
                "IRecv-Rank-1",
                "IRecv-Rank-2");
        wrongArguments(
                (comm, piece, root, _) -> comm.gather(piece, ints(2 * N), root),
                "Gather-SendBuffer",
                "Gather-Communicator-2",
                "Gather-Communicator-1",
                "Gather-Count-2",
                "Gather-Count-3",
                "Gather-Dest-2",
                "Gather-Dest-1");
        wrongArguments(
                (comm, piece, root, _) -> comm.scatter(ints(2 * N), piece, root),
                "Scatter-RecvBuffer",
                "Scatter-Communicator-2",
                "Scatter-Communicator-1",
                "Scatter-Count-1 Scatter-Count-2",
                "Scatter-Count-3 Scatter-Count-4",
                "",
                "Scatter-Rank");
        wrongArguments(
                (comm, data, root, _) -> comm.reduce(data, ints(N), Op.SUM, root),
                "Reduce-SendBuffer",
                "Reduce-Communicator-1",
                "Reduce-Communicator-2",
                "Reduce-Count-2 Reduce-Count-3a",
                "Reduce-Count-1",
                "",
                "Reduce-Root");
        wrongArguments(
                (comm, piece, _, _) -> comm.allGather(piece, ints(2 * N)),
                "Allgather-SendBuffer",
                "Allgather-Communicator-2",
                "Allgather-Communicator-1",
                "Allgather-Count-1",
                "Allgather-Count-3 Allgather-Count-4",
                "",
                "");
        cases.put("Send-Tag-1", () -> world.send(ints(N), 1, -7));
        cases.put("ISend-Tag-1", () -> world.isend(ints(N), 1, -7));
        cases.put("Recv-Tag", () -> world.recv(ints(N), 1, -7));
        cases.put("IRecv-Tag", () -> world.irecv(ints(N), 1, -7));
        cases.put("Send-Tag-2", () -> world.send(ints(N), 1, mpi.environment().largestTag() + 1));
        cases.put("ISend-Tag-2", () -> world.isend(ints(N), 1, mpi.environment().largestTag() + 1));
        cases.put(
                "Mismatch-Send-Communicator-1 Mismatch-Send-Communicator-2",
                () -> world.split(world.rank(), 0).send(ints(N), 1, 0));
        cases.put(
                "Mismatch-ISend-Communicator-3",
                () -> world.split(world.rank(), 0).isend(ints(N), 1, 0));
    }

    void messages() {
        Runnable send = () -> world.send(ints(N), 1, 0);
        Runnable receive = () -> world.recv(ints(N), 0, 0);
        each("Recv-Type-3", send, () -> world.recv(ints(N - 1), 0, 0));
        each(
                "IRecv-Type-1 IRecv-Type-2",
                send,
                () -> world.irecv(ints(N - 1), 0, 0).await());
        each(
                "IRecv-Type-3a",
                send,
                () -> world.irecv(Buf.of(new float[N]), 0, 0).await());
        each(
                "Mismatch-Recv-Type-2 Mismatch-Recv-Type-7",
                () -> world.send(ints(1), 1, 0),
                () -> world.recv(Buf.of(new char[1]), 0, 0));
        each("Mismatch-Recv-Tag-1", send, () -> world.recv(ints(N), 0, 1));
        each(
                "Mismatch-IRecv-Tag-2 Mismatch-Recv-Tag-3",
                send,
                () -> world.irecv(ints(N), 0, 1).await());
        each(
                "Mismatch-Recv-Tag-2",
                () -> inRounds(tag -> world.send(ints(1), 1, tag), 0),
                () -> inRounds(tag -> world.recv(ints(1), 0, tag), 1));
        each(
                "Mismatch-IRecv-Tag-1",
                () -> inRounds(tag -> world.send(ints(1), 1, tag), 0),
                () -> inRounds(tag -> world.irecv(ints(1), 0, tag).await(), 1));
        each(
                "Mismatch-Irecv-buffer-overlap",
                () -> {
                    send.run();
                    send.run();
                },
                () -> {
                    Buf<int[]> both = ints(N + N / 2);
                    Request.awaitAll(world.irecv(both.slice(0, N), 0, 0), world.irecv(both.slice(N / 2, N), 0, 0));
                });
        cases.put("Misplaced-Recv-Deadlock-1", () -> {
            world.recv(ints(N), 1 - world.rank(), 0);
            world.send(ints(N), 1 - world.rank(), 0);
        });
        each(
                "Misplaced-Recv-Deadlock-2",
                () -> {
                    send.run();
                    world.send(ints(N), 1, 1);
                },
                () -> {
                    world.recv(ints(N), 0, 1);
                    receive.run();
                });
        cases.put("Misplaced-Recv-Deadlock-4", () -> {
            world.send(ints(N), 1 - world.rank(), 0);
            world.recv(ints(N), 1 - world.rank(), 0);
        });
        each(
                "Misplaced-Wait",
                () -> {
                    int[] data = new int[N];
                    Request sending = world.isend(Buf.of(data), 1, 0);
                    data[0] = 1;
                    sending.await();
                },
                receive);
        each("Missing-Recv", send, () -> {});
        each("Missing-Send-Deadlock", () -> {}, receive);
        each("Missing-Wait", () -> world.isend(ints(N), 1, 0), () -> world.irecv(ints(N), 0, 0));
    }

    private static void inRounds(Consumer<Integer> withTag, int slipInTheLast) {
        for (int round = 0; round < N; round++) {
            withTag.accept(round + (round == N - 1 ? slipInTheLast : 0));
        }
    }

    void collectives() {
        cases.put("Allgather-Count-2 Allgather-RecvBuffer-1", () -> world.allGather(ints(N), ints(N)));
        cases.put("Allgather-RecvBuffer-2", () -> world.allGather(ints(N), null));
        cases.put("Gather-Count-1 Gather-RecvBuffer-1", () -> world.gather(ints(N), ints(4 * N), 0));
        cases.put("Gather-RecvBuffer-2", () -> world.gather(ints(N), null, 0));
        cases.put("Scatter-Count-1a", () -> world.scatter(ints(2 * N), ints(first ? N : 2 * N), 0));
        cases.put("Scatter-SendBuffer", () -> world.scatter(null, ints(N), 0));
        cases.put("Reduce-RecvBuffer", () -> world.reduce(ints(N), null, Op.SUM, 0));
        cases.put("Reduce-Op-1", () -> world.reduce(1, null, 0));
        cases.put("Reduce-Op-2", () -> world.reduce(1, Op.REPLACE, 0));
        cases.put("Reduce-Count-3 Mismatch-Reduce-Count", () -> world.reduceInPlace(ints(first ? 1 : 2), Op.SUM, 0));
        cases.put("Mismatch-Reduce-Op", () -> world.reduce(1, first ? Op.SUM : Op.MAX, 0));
        cases.put("Mismatch-Reduce-root", () -> world.reduce(1, Op.SUM, world.rank()));
        each("Mismatch-Gather-Type-1", () -> world.gather(1, 0), () -> world.gather(Buf.of(new char[1]), null, 0));
        cases.put("Mismatch-Gather-Type-2", () -> world.gather(ints(1), Buf.of(new char[4]), 0));
        each(
                "Misplaced-Barrier-Deadlock-1",
                () -> {
                    world.barrier();
                    world.broadcast(1, 0);
                },
                () -> {
                    world.broadcast(1, 0);
                    world.barrier();
                });
        each(
                "Misplaced-Barrier-Deadlock-2",
                () -> {
                    world.barrier();
                    world.recv(ints(N), 1, 0);
                },
                () -> {
                    world.send(ints(N), 0, 0);
                    world.barrier();
                });
        each("Missing-Gather-Deadlock", () -> world.gather(1, 0), () -> {});
        each("Missing-Reduce-Deadlock", () -> {}, () -> world.reduce(1, Op.SUM, 0));
        cases.put("Missing-IBcast", () -> {
            Buf<int[]> data = ints(1);
            world.nonblocking().broadcast(data, 0);
            world.nonblocking().broadcast(data, 0).await();
        });
    }

    private Window<int[]> window() {
        return Window.allocate(world, Type.INT, N);
    }

    private void inEpoch(String names, Consumer<Window<int[]>> access) {
        cases.put(names, () -> {
            try (Window<int[]> window = window();
                    Epoch _ = window.fence()) {
                if (first) {
                    access.accept(window);
                }
            }
        });
    }

    void windows() {
        inEpoch("Get-buffer", window -> window.get(null, 1, 0));
        inEpoch("Put-buffer", window -> window.put(null, 1, 0));
        inEpoch("Get-rank", window -> window.get(ints(N), -100, 0));
        inEpoch("Put-rank", window -> window.put(ints(N), -100, 0));
        inEpoch("Get-invalidAccess", window -> window.get(ints(N), 1, N / 2));
        inEpoch("Put-InvalidAccess", window -> window.put(ints(N), 1, N / 2));
        inEpoch("Get-SizeNotMatching", window -> window.get(ints(N + 1), 1, 0));
        inEpoch("Put-SizeNotMatching", window -> window.put(ints(N + 1), 1, 0));
        inEpoch("Put-count", window -> window.put(ints(N).slice(0, N + 1), 1, 0));
        inEpoch("Mismatch-Get-type", window -> window.get(Buf.of(new long[1]), 1, 0));
        inEpoch("Mismatch-Put-type", window -> window.put(Buf.of(new long[1]), 1, 0));
        inEpoch("Misplaced-WinLock", window -> window.lockShared(1).close());
        inEpoch("Misplaced-Put-bufferModification", window -> {
            int[] data = new int[N];
            window.put(Buf.of(data), 1, 0);
            data[0] = 1;
        });
        inEpoch("Misplaced-Get-bufferModification", window -> {
            int[] data = new int[N];
            window.get(Buf.of(data), 1, 0);
            data[0] = 1;
        });
        cases.put("Misplaced-WinFence-1 Missing-Fence Missing-WinFence-3", () -> window().put(ints(N), 1, 0));
        cases.put("WinCreate-size", () -> Window.allocate(world, Type.INT, -1));
        cases.put("WinCreate-invalidBuffer-1", () -> Window.create(world, null));
        cases.put("WinCreate-invalidBuffer-2 Misplaced-WinFree-bufferFree", () -> {
            Scope scope = mpi.scope();
            try (Window<int[]> window = Window.create(world, scope.allocate(Type.INT, N))) {
                scope.close();
                window.fence().close();
            }
        });
        cases.put("WinCreate-overlap", () -> {
            Buf<int[]> memory = mpi.scope().allocate(Type.INT, N);
            try (Window<int[]> _ = Window.create(world, memory)) {
                Window.create(world, memory.slice(N / 2, N / 2)).close();
            }
        });
        cases.put("WinCreate-OverwriteWin", () -> {
            window();
            window().close();
        });
        cases.put("WinFence-assert", () -> {
            try (Window<int[]> window = window();
                    Epoch _ = window.fence(Assertion.NO_PUT)) {
                window.put(ints(N), 1 - world.rank(), 0);
            }
        });
        cases.put("Misplaced-WinFence-2", () -> {
            try (Window<int[]> window = window()) {
                if (!first) {
                    world.barrier();
                }
                try (Epoch _ = window.fence()) {
                    if (first) {
                        world.barrier();
                    }
                }
            }
        });
        each("Missing-WinCreate", () -> window().close(), () -> {});
        cases.put("Missing-WinFence-1", () -> {
            try (Window<int[]> window = window()) {
                if (first) {
                    window.fence().close();
                }
            }
        });
        cases.put("Missing-WinFence-2", () -> {
            try (Window<int[]> window = window()) {
                window.fence();
                window.put(ints(N), 1 - world.rank(), 0);
            }
        });
    }

    void datatypes() {
        cases.put("TypeContiguous-Count", () -> Datatype.of(Type.INT).contiguous(-1));
        cases.put("TypeVector-Count", () -> Datatype.of(Type.INT).vector(-1, 1, 2));
        cases.put("TypeVector-Blocklength", () -> Datatype.of(Type.INT).vector(2, -1, 2));
        cases.put(
                "TypeContiguous-OldType TypeVector-OldType",
                () -> Datatype.of(null).contiguous(2));
        cases.put(
                "TypeCreateHVector-Stride",
                () -> Datatype.of(Type.INT).hvector(2, 1, 6).over(ints(N), 1));
        cases.put(
                "usertypes-Send-Type-1",
                () -> Datatype.of(Type.DOUBLE).contiguous(2).over(ints(N), 1));
        Runnable sendPair = () -> world.send(Datatype.of(Type.INT).contiguous(2).over(ints(2), 1), 1, 0);
        each("usertypes-Mismatch-Recv-Type-4", sendPair, () -> world.recv(Buf.of(new double[2]), 0, 0));
        each(
                "usertypes-Mismatch-Recv-Type-5",
                sendPair,
                () -> world.recv(Datatype.of(Type.DOUBLE).contiguous(2).over(Buf.of(new double[2]), 1), 0, 0));
    }
}
