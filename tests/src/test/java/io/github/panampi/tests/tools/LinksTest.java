package io.github.panampi.tests.tools;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.panampi.mpi.Mpi;
import io.github.panampi.shmem.Shmem;
import io.github.panampi.tests.support.Job;
import io.github.panampi.tests.support.Library;
import io.github.panampi.tests.support.Matrix;
import io.github.panampi.tests.support.Result;
import io.github.panampi.tool.Interceptor;
import io.github.panampi.tool.Link;
import io.github.panampi.tool.NativeFunction;
import io.github.panampi.tool.Tool;
import io.github.panampi.tool.ToolContext;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** A tool's links to rank 0 within one host. {@code SeveralHostsTest} has those between hosts. */
public class LinksTest {
    /** More than a pipe holds. */
    private static final int BYTES = 300_000;

    @Test
    void theRanksOfOneHostGetPipesThatCarryBothWaysAndEndWhenClosed() {
        Result job = Job.of(Matrix.any(), Echo.class).ranks(3).run();

        assertThat(job.assertSuccess().lines()).containsExactly("pipe pipe pipe");
    }

    @Test
    void soDoThePesOfOpenShmem() {
        for (Library library : Matrix.shmem().stream().limit(1).toList()) {
            Result job = Job.of(library, Echo.class).args("shmem").run();

            assertThat(job.assertSuccess().lines()).containsExactly("pipe pipe");
        }
    }

    /** Each rank sends rank 0 data of its own and gets its number back. Rank 0 prints the kinds of the links. */
    public static final class Echo implements Tool {
        static void main(String[] args) {
            Tool.install(new Echo());
            if (args.length > 0) {
                Shmem.run(_ -> {});
            } else {
                Mpi.run(_ -> {});
            }
        }

        private static byte[] dataOf(int rank) {
            byte[] data = new byte[BYTES];
            new Random(rank).nextBytes(data);
            return data;
        }

        @Override
        public Optional<Interceptor> wrap(NativeFunction function) {
            return Optional.empty();
        }

        @Override
        public void opened(ToolContext context) {
            List<Link> ends = new ArrayList<>();
            CompletableFuture<Void> served;
            try (Link own = context.connect(ends::add)) {
                assertThat(ends).hasSize(context.rank() == 0 ? context.size() : 0);
                served = CompletableFuture.runAsync(() -> serve(ends));
                own.out().write(dataOf(context.rank()));
                assertThat(own.in().read()).isEqualTo(context.rank());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            served.join();
        }

        private static void serve(List<Link> ends) {
            List<String> kinds = new ArrayList<>();
            for (Link end : ends) {
                try (end) {
                    assertThat(end.in().readNBytes(BYTES)).isEqualTo(dataOf(kinds.size()));
                    end.out().write(kinds.size());
                    assertThat(end.in().read()).isEqualTo(-1);
                    kinds.add(end.in() instanceof FileInputStream ? "pipe" : "socket");
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
            if (!kinds.isEmpty()) {
                System.out.println(String.join(" ", kinds));
            }
        }
    }
}
