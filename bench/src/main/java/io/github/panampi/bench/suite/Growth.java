package io.github.panampi.bench.suite;

import com.sun.management.ThreadMXBean;
import io.github.panampi.bench.harness.Measurement;
import io.github.panampi.bench.report.Footprint;
import io.github.panampi.bench.report.Results;
import io.github.panampi.bench.report.Table;
import io.github.panampi.bench.suite.Traffic.Outcome;
import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Scope;
import io.github.panampi.mpi.Batch;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Mpi;
import io.github.panampi.mpi.Request;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;

/**
 * How time and memory grow with the size of a message and with the number of pending requests. Each kind of work is a job
 * of its own, because memory that one has pooled would hide what the next needs.
 */
public final class Growth {
    /** A heap that is resident from the start leaves only native memory to grow. */
    public static final List<String> JVM_OPTIONS = List.of("-Xms640m", "-Xmx640m", "-XX:+AlwaysPreTouch");

    private static final List<Integer> BYTES = List.of(16 << 20, 160 << 20);
    /** Open MPI's own time grows with the square of these, and ten times more would take it seconds for each round. */
    private static final List<Integer> COUNTS = List.of(64, 640, 6_400);

    private static final int WARM_UPS = 20;
    private static final int TURNS = 3;
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    /** The kinds of work. In the last four each rank has as many 8-byte sends pending as receives. */
    public enum Work {
        /** A round trip in native memory. */
        NATIVE_MESSAGE,
        /** A round trip in heap arrays. */
        HEAP_MESSAGE,
        /** Requests on native memory, awaited together. */
        REQUESTS,
        /** Requests on heap arrays, awaited together. */
        HEAP_REQUESTS,
        /** Requests on native memory, awaited one by one from the newest. */
        NEWEST_FIRST,
        /** A batch on native memory. */
        BATCH
    }

    private record Side(Traffic traffic, IntConsumer loop) {}

    private record Size(Side c, Side java) {}

    private final Comm world;
    private final int peer;
    private final Work work;
    private final boolean oneMessage;
    private int round;
    private long allocated;

    private Growth(Comm world, Work work) {
        this.world = world;
        this.peer = 1 - world.rank();
        this.work = work;
        this.oneMessage = work == Work.NATIVE_MESSAGE || work == Work.HEAP_MESSAGE;
    }

    /** Takes the file to add the results to, the progress to show, and the kind of work. */
    public static void main(String[] args) {
        Mpi.run(mpi -> {
            Traffic.belongTo(mpi.world());
            List<Footprint> costs = new Growth(mpi.world(), Work.valueOf(args[2])).measure(mpi.scope());
            if (mpi.world().rank() == 0) {
                System.out.print(Table.growth(args[1], costs));
                Results.add(Path.of(args[0]), List.of(), costs);
            }
        });
    }

    private List<Footprint> measure(Scope scope) throws IOException {
        List<Integer> amounts = oneMessage ? BYTES : COUNTS;
        int most = bytes(amounts.getLast());
        Traffic ofC = Traffic.inScope(scope, most, Outcome.EXCHANGED);
        boolean onHeap = work == Work.HEAP_MESSAGE || work == Work.HEAP_REQUESTS;
        Traffic ofJava = onHeap ? Traffic.onHeap(most, Outcome.EXCHANGED) : ofC;
        List<Size> sizes =
                amounts.stream().map(amount -> size(amount, ofC, ofJava)).toList();
        Side tiny = size(8, ofC, ofJava).java;
        warmUp(tiny);
        ofC.prepare(0); // Its pages are resident from here on.

        // Java goes first, so that it is charged for what the library keeps.
        Files.writeString(Path.of("/proc/self/clear_refs"), "5"); // Forgets the peak.
        long resident = peakResident();
        long[] heap = new long[sizes.size()];
        long[] peak = new long[sizes.size()];
        for (int i = 0; i < sizes.size(); i++) {
            time(sizes.get(i).java, 1);
            heap[i] = allocated;
            peak[i] = peakResident() - resident;
        }

        warmUp(tiny); // The larger sizes took paths that the compiled code had left out.
        List<Footprint> costs = new ArrayList<>();
        String name = work.name().toLowerCase(Locale.ROOT).replace('_', ' ');
        for (int i = 0; i < sizes.size(); i++) {
            int repeats = Math.max(1, COUNTS.getLast() / amounts.get(i));
            double[] inC = new double[TURNS];
            double[] inJava = new double[TURNS];
            for (int turn = 0; turn < TURNS; turn++) {
                inC[turn] = time(sizes.get(i).c, repeats);
                inJava[turn] = time(sizes.get(i).java, repeats);
            }
            costs.add(new Footprint(
                    name, amounts.get(i), Measurement.median(inC), Measurement.median(inJava), heap[i], peak[i]));
        }
        return costs;
    }

    private void warmUp(Side side) {
        for (int i = 0; i < WARM_UPS; i++) {
            time(side, 200);
            // Ranks spin, so the compiler gets a core only while they sleep.
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(25));
        }
    }

    /** Returns the nanoseconds of one repeat, and checks the data. */
    private double time(Side side, int repeats) {
        side.traffic.prepare(++round);
        world.barrier();
        long before = THREADS.getCurrentThreadAllocatedBytes();
        long start = System.nanoTime();
        side.loop.accept(repeats);
        long nanos = System.nanoTime() - start;
        allocated = THREADS.getCurrentThreadAllocatedBytes() - before;
        side.traffic.check(round, repeats);
        return (double) nanos / repeats;
    }

    private static long peakResident() throws IOException {
        String status = Files.readString(Path.of("/proc/self/status"));
        int start = status.indexOf("VmHWM:") + "VmHWM:".length();
        return Long.parseLong(
                        status.substring(start, status.indexOf("kB", start)).strip())
                << 10;
    }

    private int bytes(int amount) {
        return oneMessage ? amount : amount * Long.BYTES;
    }

    private Size size(int amount, Traffic ofC, Traffic ofJava) {
        Traffic c = ofC.first(bytes(amount));
        Traffic java = ofJava.first(bytes(amount));
        Runnable once = oneMessage ? () -> roundTrip(java) : pending(cells(java.out), cells(java.in));
        return new Size(
                new Side(c, C.loop(oneMessage ? "ping_pong" : "pending", c.out.segment(), c.in.segment(), amount)),
                new Side(java, repeats -> {
                    for (int i = 0; i < repeats; i++) {
                        once.run();
                    }
                }));
    }

    private static Buf<?>[] cells(Buf<?> whole) {
        Buf<?>[] cells = new Buf<?>[(int) (whole.count() / Long.BYTES)];
        Arrays.setAll(cells, i -> whole.slice((long) i * Long.BYTES, Long.BYTES));
        return cells;
    }

    private void roundTrip(Traffic traffic) {
        if (peer == 1) {
            world.send(traffic.out, peer, Suite.TAG);
        }
        world.recv(traffic.in, peer, Suite.TAG);
        if (peer == 0) {
            world.send(traffic.out, peer, Suite.TAG);
        }
    }

    private Runnable pending(Buf<?>[] out, Buf<?>[] in) {
        if (work == Work.BATCH) {
            Batch batch = world.batch();
            return () -> inBatch(out, in, batch);
        }
        Request[] requests = new Request[2 * out.length];
        return () -> asRequests(out, in, requests);
    }

    private void inBatch(Buf<?>[] out, Buf<?>[] in, Batch batch) {
        for (Buf<?> cell : in) {
            batch.irecv(cell, peer, Suite.TAG);
        }
        world.barrier();
        for (Buf<?> cell : out) {
            batch.isend(cell, peer, Suite.TAG);
        }
        batch.awaitAll();
    }

    private void asRequests(Buf<?>[] out, Buf<?>[] in, Request[] requests) {
        for (int i = 0; i < in.length; i++) {
            requests[i] = world.irecv(in[i], peer, Suite.TAG);
        }
        world.barrier();
        for (int i = 0; i < out.length; i++) {
            requests[in.length + i] = world.isend(out[i], peer, Suite.TAG);
        }
        if (work == Work.NEWEST_FIRST) {
            for (int i = requests.length - 1; i >= 0; i--) {
                requests[i].await();
            }
        } else {
            Request.awaitAll(requests);
        }
    }
}
