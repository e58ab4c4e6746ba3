package io.github.panampi.tests.tools;

import static io.github.panampi.shmem.raw.neutral.Constants.SHMEM_CTX_DEFAULT;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.github.panampi.launch.Abi;
import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Epoch;
import io.github.panampi.mpi.Mpi;
import io.github.panampi.mpi.MpiFile;
import io.github.panampi.mpi.Op;
import io.github.panampi.mpi.Request;
import io.github.panampi.mpi.ThreadLevel;
import io.github.panampi.mpi.Window;
import io.github.panampi.profiler.format.FunctionProfile;
import io.github.panampi.profiler.format.Line;
import io.github.panampi.profiler.format.Link;
import io.github.panampi.profiler.format.Profile;
import io.github.panampi.profiler.format.RegionProfile;
import io.github.panampi.shmem.Shmem;
import io.github.panampi.shmem.raw.neutral.Calls;
import io.github.panampi.tests.support.Job;
import io.github.panampi.tests.support.Library;
import io.github.panampi.tests.support.Matrix;
import io.github.panampi.tests.support.Result;
import io.github.panampi.tool.Region;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProfilerTest {
    private static final String ODD_NAME = "</script> \"né\"\n";
    private static final int THREADS = 4;
    private static final int ROUNDS = 25;

    @TempDir
    private Path folder;

    private Job profiled(Library library, Class<?> main) {
        return Job.of(library, main).jvm("-Dpanampi.profile=" + folder);
    }

    private Profile read(String file) throws IOException {
        return new Gson().fromJson(Files.readString(folder.resolve(file)), Profile.class);
    }

    private static RegionProfile region(Profile profile, int index, String... path) {
        return profile.ranks().get(index).regions().stream()
                .filter(region -> region.path().equals(List.of(path)))
                .findFirst()
                .orElseThrow();
    }

    /** Returns "name calls out in" for each function. */
    private static List<String> counts(RegionProfile region) {
        return region.functions().stream()
                .filter(f -> !f.own())
                .map(f -> f.name() + " " + f.calls() + " " + f.out().bytes() + " " + f.in().bytes())
                .toList();
    }

    @Matrix.EachMpi
    void countsAndBytesAreExactAcrossThreadsRegionsAndPauses(Library library) throws IOException {
        // That component of Open MPI 5 prints an error when it declines a window.
        profiled(library, Known.class).env("OMPI_MCA_osc", "^ucx").run().assertSuccess();

        assertThat(folder.toFile().list()).containsExactly("profile.json");
        Profile profile = read("profile.json");
        for (int rank = 0; rank < 2; rank++) {
            int peer = 1 - rank;
            assertThat(counts(region(profile, rank))).containsExactly("MPI_Barrier 2 0 0");
            assertThat(counts(region(profile, rank, "solve"))).containsExactly("MPI_Sendrecv 1 4000 4000");
            assertThat(counts(region(profile, rank, "solve", ODD_NAME)))
                    .containsExactly(rank == 0 ? "MPI_Bcast 1 24 0" : "MPI_Bcast 1 0 24");
            assertWindowAndFileCounts(library, profile, rank);

            RegionProfile threads = region(profile, rank, "threads");
            int messages = THREADS * ROUNDS;
            // Thread t of rank r sends (t + 1)(r + 1) ints each round.
            long unit = 4L * ROUNDS * (1 + 2 + 3 + 4);
            assertThat(counts(threads))
                    .containsExactlyInAnyOrder(
                            "MPI_Isend " + messages + " " + unit * (rank + 1) + " 0",
                            "MPI_Irecv " + messages + " 0 " + unit * (peer + 1),
                            // At MULTIPLE, that library's MPI_Waitall can hang.
                            library == Library.OPENMPI4
                                    ? "MPI_Wait " + 2 * messages + " 0 0"
                                    : "MPI_Waitall " + messages + " 0 0");
            assertThat(threads.traffic()).containsExactly(new Link(rank, peer, messages, unit * (rank + 1)));
            assertThat(threads.nanos()).isGreaterThanOrEqualTo(threads.nanosInCalls());
            for (FunctionProfile f : threads.functions()) {
                assertThat(f.nanos()).isBetween(f.calls() * f.leastNanos(), f.calls() * f.mostNanos());
                assertThat(f.leastNanos()).isPositive();
                if (f.name().equals("MPI_Isend") && rank == 0) {
                    assertThat(f.out().sizes()).containsExactly(0L, 0L, 0L, 25L, 50L, 25L);
                }
            }
        }
    }

    private static void assertWindowAndFileCounts(Library library, Profile profile, int rank) {
        RegionProfile window = region(profile, rank, "window");
        assertThat(counts(window))
                .containsExactlyInAnyOrder(
                        "MPI_Win_allocate 1 0 0",
                        "MPI_Win_lock 1 0 0",
                        "MPI_Put 2 48 0",
                        "MPI_Get 1 0 40",
                        "MPI_Accumulate 1 16 0",
                        "MPI_Fetch_and_op 1 8 8",
                        "MPI_Rget 1 0 32",
                        "MPI_Wait 1 0 0",
                        "MPI_Win_unlock 1 0 0",
                        "MPI_Win_free 1 0 0");
        assertThat(window.traffic())
                .containsExactlyInAnyOrder(new Link(rank, 1 - rank, 4, 72), new Link(1 - rank, rank, 3, 80));

        RegionProfile file = region(profile, rank, "file");
        List<String> expected = new ArrayList<>(
                List.of("MPI_File_open 1 0 0", "MPI_File_sync 1 0 0", "MPI_Wait 1 0 0", "MPI_File_close 1 0 0"));
        int read = rank == 0 ? 80 : 40;
        // At MULTIPLE, each rank of Open MPI reads and writes at once and by itself.
        expected.addAll(
                library.abi() == Abi.OPEN_MPI
                        ? List.of("MPI_File_write_at 1 40 0", "MPI_File_read_at 2 0 " + (read + 8))
                        : List.of(
                                "MPI_File_write_at_all 1 40 0",
                                "MPI_File_read_at 1 0 " + read,
                                "MPI_File_iread_at 1 0 8"));
        assertThat(counts(file)).containsExactlyInAnyOrderElementsOf(expected);
        assertThat(file.traffic()).isEmpty();
    }

    @Matrix.EachShmem
    void openShmemIsCountedAlike(Library library) throws IOException {
        profiled(library, Symmetric.class).run().assertSuccess();

        RegionProfile access = region(read("profile.json"), 1, "access");
        assertThat(counts(access))
                .containsExactlyInAnyOrder(
                        "shmem_double_p 1 8 0",
                        "shmem_double_g 1 0 8",
                        "shmem_int_put 1 20 0",
                        "shmem_iput32 1 12 0",
                        "shmem_getmem 1 0 7",
                        "shmem_ctx_short_get_nbi 1 0 6",
                        "shmem_long_atomic_fetch_add 1 8 8",
                        "shmem_barrier_all 2 0 0",
                        "shmem_broadcast64 1 0 16",
                        "shmem_int_sum_to_all 1 12 12",
                        "shmem_alltoall32 1 16 16");
        assertThat(access.traffic())
                .containsExactlyInAnyOrder(new Link(1, 0, 5, 56), new Link(1, 1, 1, 8), new Link(0, 1, 4, 29));
    }

    @Test
    void theCommandRecordsLinesATimelineAndJfrEventsAndKeepsThemFromASecondJob() throws IOException {
        Job job = Job.viaPanampi(
                        Matrix.any(),
                        Waits.class,
                        "--profile",
                        folder.toString(),
                        "--profile-with",
                        "lines,timeline,jfr")
                .jvm("-Dpanampi.profile.events=10");
        job.run().assertSuccess();

        Profile profile = read("profile.json");
        assertThat(profile.ranks().getFirst().droppedEvents()).isEqualTo(13);
        Line line = region(profile, 1, "late").lines().getFirst();
        assertThat(line.at()).matches(".*Waits.pass\\(ProfilerTest.java:\\d+\\)");
        assertTheMessageArrivesAfterItWasSent();
        List<RecordedEvent> events = RecordingFile.readAllEvents(folder.resolve("rank-1.jfr"));
        assertThat(events)
                .anyMatch(event -> event.getEventType().getName().equals("jdk.GarbageCollection"))
                .anyMatch(event -> event.getEventType().getName().equals("panampi.Call")
                        && event.getString("function").equals("MPI_Recv")
                        && event.getLong("bytes") == 12);

        Result report = Job.panampi("report", folder.toString(), "--region", "late")
                .run()
                .assertSuccess();
        assertThat(report.stdout()).containsPattern("Total +2 .* 12 +12\n").contains("no room for 26 events");
        String before = Files.readString(folder.resolve("profile.json"));
        job.run().assertStatus(1).assertPrintedOnce("holds the profile of another job");
        assertThat(folder.resolve("profile.json")).hasContent(before);
    }

    private void assertTheMessageArrivesAfterItWasSent() throws IOException {
        List<JsonObject> all = JsonParser.parseString(Files.readString(folder.resolve("timeline.json")))
                .getAsJsonObject()
                .getAsJsonArray("traceEvents")
                .asList()
                .stream()
                .map(JsonElement::getAsJsonObject)
                .toList();
        List<JsonObject> events = of(all, "call");
        assertThat(events).hasSize(18);
        assertThat(of(all, "region")).hasSize(2);
        assertThat(of(all, "pause")).isNotEmpty();
        List<JsonObject> arrow = of(all, "message");
        assertThat(arrow).map(end -> end.get("ph") + " " + end.get("pid")).containsExactly("\"s\" 0", "\"f\" 1");
        assertThat(arrow.getFirst().get("id")).isEqualTo(arrow.getLast().get("id"));
        JsonObject send = events.getFirst();
        JsonObject receive = events.get(9);
        assertThat(receive.get("name").getAsString()).isEqualTo("MPI_Recv");
        assertThat(receive.get("args").toString()).isEqualTo("{\"bytes\":12,\"peer\":0,\"tag\":4}");
        assertThat(receive.get("ts").getAsDouble() + receive.get("dur").getAsDouble())
                .isGreaterThan(send.get("ts").getAsDouble());
    }

    private static List<JsonObject> of(List<JsonObject> events, String category) {
        return events.stream()
                .filter(event ->
                        event.has("cat") && event.get("cat").getAsString().equals(category))
                .toList();
    }

    @Test
    void aRankThatFailsLeavesItsOwnData() throws IOException {
        profiled(Matrix.any(), Fails.class).run().assertStatus(1);

        Profile left = read("rank-1.json");
        assertThat(left.ranks().getFirst().finished()).isFalse();
        assertThat(counts(region(left, 0))).containsExactly("MPI_Barrier 1 0 0");
        assertThat(Job.panampi("report", folder.toString())
                        .run()
                        .assertSuccess()
                        .stdout())
                .contains("The job did not end well", "MPI_Barrier");
    }

    @Test
    void aFolderThatCannotBeWrittenIsRefusedBeforeTheJob() throws IOException {
        Path file = Files.createFile(folder.resolve("file"));

        Job.viaPanampi(Matrix.any(), Fails.class, "--profile", file + "/below")
                .run()
                .assertStatus(1)
                .assertPrintedOnce("panampi: A profile cannot be written to " + file);
    }

    @Test
    void theDoctorListsTheLibrarysVariables() {
        Result result = Job.panampi(
                        "doctor", "--variables", "--mpi", Matrix.any().file().toString())
                .run();

        assertThat(result.assertSuccess().stdout())
                .containsPattern("\\d+ performance variables")
                .containsPattern("\n  \\w+ = \\d+ \\(Long, writable\\) \\w");
    }

    static final class Known {
        static void main() {
            Mpi.run(ThreadLevel.MULTIPLE, mpi -> {
                Comm world = mpi.world();
                int peer = 1 - world.rank();
                world.barrier();
                mpi.pcontrol(0);
                world.sendRecvInPlace(Buf.of(new int[9]), peer, 0, peer, 0);
                mpi.pcontrol(1);
                try (Region _ = Region.begin("solve")) {
                    try (Region _ = Region.begin(ODD_NAME)) {
                        world.broadcast(Buf.of(new double[3]), 0);
                    }
                    world.sendRecv(Buf.of(new int[1000]), peer, 0, Buf.of(new int[2000]), Comm.ANY_SOURCE, 0);
                }
                useAWindow(world, peer);
                useAFile(world);
                List<Thread> threads = new ArrayList<>();
                for (int t = 0; t < THREADS; t++) {
                    int tag = t + 1;
                    threads.add(Thread.ofPlatform().start(() -> exchange(world, tag)));
                }
                for (Thread thread : threads) {
                    thread.join();
                }
                world.barrier();
            });
        }

        private static void useAWindow(Comm world, int peer) {
            try (Region _ = Region.begin("window");
                    Window<long[]> window = Window.allocate(world, Type.LONG, 32);
                    Epoch _ = window.lock(peer)) {
                window.put(Buf.of(new long[3]), peer, 0);
                window.put(Buf.of(new long[3]), peer, 3);
                window.get(Buf.of(new long[5]), peer, 8);
                window.accumulate(Buf.of(new long[2]), peer, 16, Op.SUM);
                window.fetchAndOp(Buf.of(new long[1]), Buf.of(new long[1]), peer, 20, Op.SUM);
                window.rget(Buf.of(new long[4]), peer, 24).await();
            }
        }

        private static void useAFile(Comm world) {
            long own = 40L * world.rank();
            try (Region _ = Region.begin("file");
                    MpiFile file = MpiFile.open(
                            world, Path.of("data"), MpiFile.Mode.READ, MpiFile.Mode.WRITE, MpiFile.Mode.CREATE)) {
                file.writeAtAll(own, Buf.of(new int[10]));
                file.sync();
                // The file ends before the buffer does.
                file.readAt(own, Buf.of(new int[50]));
                file.ireadAt(own, Buf.of(new int[2])).await();
            }
        }

        private static void exchange(Comm world, int tag) {
            try (Region _ = Region.begin("threads")) {
                for (int i = 0; i < ROUNDS; i++) {
                    Request.awaitAll(
                            world.irecv(Buf.of(new int[50]), Comm.ANY_SOURCE, tag),
                            world.isend(Buf.of(new int[tag * (world.rank() + 1)]), 1 - world.rank(), tag));
                }
            }
        }
    }

    static final class Symmetric {
        static void main() {
            Shmem.run(shmem -> {
                int peer = 1 - shmem.myPe();
                long heap = Calls.shmem_calloc.call(4096, 1);
                long sync = heap + 2048;
                MemorySegment.ofAddress(sync).reinterpret(1024).fill((byte) -1);
                shmem.barrierAll();
                MemorySegment local = shmem.scope().allocate(64);
                try (Region _ = Region.begin("access")) {
                    Calls.shmem_double_p.call(heap, 2.5, peer);
                    shmem.barrierAll();
                    assertThat(Calls.shmem_double_g.call(heap, peer)).isEqualTo(2.5);
                    Calls.shmem_int_put.call(heap + 64, local, 5, peer);
                    shmem.pcontrol(0);
                    Calls.shmem_int_put.call(heap + 64, local, 4, peer);
                    shmem.pcontrol(1);
                    Calls.shmem_iput32.call(heap + 128, local, 2, 1, 3, peer);
                    Calls.shmem_getmem.call(local, heap, 7, peer);
                    Calls.shmem_ctx_short_get_nbi.call(SHMEM_CTX_DEFAULT, local, heap, 3, peer);
                    Calls.shmem_long_atomic_fetch_add.call(heap + 256, 1, peer);
                    shmem.barrierAll();
                    Calls.shmem_broadcast64.call(heap + 512, heap, 2, 0, 0, 0, 2, sync);
                    Calls.shmem_int_sum_to_all.call(heap + 640, heap, 3, 0, 0, 2, heap + 1024, sync + 256);
                    Calls.shmem_alltoall32.call(heap + 768, heap, 2, 0, 0, 2, sync + 512);
                }
            });
        }
    }

    static final class Waits {
        static void main() {
            Mpi.run(mpi -> {
                try (Region _ = Region.begin("late")) {
                    pass(mpi.world());
                }
                System.gc();
                for (int i = 0; i < 20; i++) {
                    mpi.world().barrier();
                }
            });
        }

        private static void pass(Comm world) throws InterruptedException {
            if (world.rank() == 0) {
                // Far more than the millisecond past which a call becomes an event.
                Thread.sleep(1000);
                world.send(Buf.of(new int[3]), 1, 4);
            } else {
                world.recv(Buf.of(new int[3]), Comm.ANY_SOURCE, Comm.ANY_TAG);
            }
        }
    }

    static final class Fails {
        static void main() {
            Mpi.run(mpi -> {
                mpi.world().barrier();
                if (mpi.world().rank() == 1) {
                    throw new ArithmeticException("broken");
                }
                mpi.world().barrier();
            });
        }
    }
}
