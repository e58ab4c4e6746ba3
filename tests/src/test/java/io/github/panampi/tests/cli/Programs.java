package io.github.panampi.tests.cli;

import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Command;
import io.github.panampi.mpi.Mpi;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;

/** What the command's tests run. */
final class Programs {
    private Programs() {}

    /** Rank 0 prints its arguments and its input. The others must find theirs empty. */
    static final class Echo {
        static void main(String[] args) {
            Mpi.run(mpi -> {
                if (mpi.world().rank() == 0) {
                    for (String argument : args) {
                        System.out.println("<" + argument + ">");
                    }
                    System.out.println(mpi.world().size() + " ranks read " + IO.readln());
                } else if (System.in.read() >= 0) {
                    throw new IllegalStateException("Input has reached another rank");
                }
            });
        }
    }

    /** Rank 0 prints a checksum of its input, once the launcher has had time to overrun it. */
    static final class Checksum {
        static void main() throws IOException, InterruptedException {
            if (System.getenv("PANAMPI_RANK").equals("0")) {
                Thread.sleep(300);
                System.out.println(new String(System.in.readAllBytes(), StandardCharsets.UTF_8).hashCode());
            }
        }
    }

    /** Starts a line, and ends it once the file "seen" exists. */
    static final class Prompter {
        static void main() throws InterruptedException {
            System.out.print("Name: ");
            System.out.flush();
            while (!Files.exists(Path.of("seen"))) {
                Thread.sleep(10);
            }
            System.out.println("hello");
        }
    }

    /** Prints without end. */
    static final class Flood {
        static void main() {
            Mpi.run(_ -> {
                while (true) {
                    System.out.println("flood");
                }
            });
        }
    }

    /** Prints the most heap that it may have, in bytes. */
    static final class HeapSize {
        static void main() {
            System.out.println(Runtime.getRuntime().maxMemory());
        }
    }

    /** Each rank prints its process id, and waits for ever. Its hook is slower than any launcher allows. */
    static final class Checkpointer {
        static void main() {
            Runtime.getRuntime().addShutdownHook(new Thread(() -> {
                LockSupport.parkNanos(Duration.ofMillis(1500).toNanos());
                System.out.println("saved");
            }));
            Waiter.main();
        }
    }

    /** Each rank prints its process id, and waits for ever. */
    static final class Waiter {
        static void main() {
            Mpi.run(mpi -> {
                Comm world = mpi.world();
                world.barrier();
                System.out.println("rank " + world.rank() + " is "
                        + ProcessHandle.current().pid());
                new CountDownLatch(1).await();
            });
        }
    }

    /** Rank 1 exits while rank 0 waits for it. */
    static final class Leaver {
        static void main() {
            Mpi.run(mpi -> {
                if (mpi.world().rank() == 1) {
                    System.exit(3);
                }
                mpi.world().barrier();
            });
        }
    }

    /** Rank 1 halts with status 0 while rank 0 waits for it. */
    static final class Halter {
        static void main() {
            Mpi.run(mpi -> {
                if (mpi.world().rank() == 1) {
                    Runtime.getRuntime().halt(0);
                }
                mpi.world().barrier();
            });
        }
    }

    /** Rank 1 ends before it has opened MPI, with the status in its argument. */
    static final class Absentee {
        static void main(String[] args) {
            if (System.getenv("PANAMPI_RANK").equals("1")) {
                System.exit(Integer.parseInt(args[0]));
            }
            Mpi.run(mpi -> mpi.world().barrier());
        }
    }

    /** Spawns one more of itself, and meets it. */
    static final class Spawner {
        static void main() {
            Mpi.run(mpi -> {
                Comm other = mpi.parent().orElseGet(() -> mpi.world().spawn(0, Command.java(Spawner.class)));
                other.barrier();
                other.disconnect();
                System.out.println("met");
            });
        }
    }

    /** Prints the properties, or else the variables, that its arguments name; then exits with the property "status". */
    static final class Settings {
        static void main(String[] names) {
            for (String name : names) {
                System.out.printf("%s=%s%n", name, System.getProperty(name, System.getenv(name)));
            }
            if (System.getProperty("status") != null) {
                System.err.print("no newline");
                System.exit(Integer.getInteger("status"));
            }
        }
    }
}
