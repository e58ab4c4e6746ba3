package io.github.panampi.tests.cli;

import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Command;
import io.github.panampi.mpi.Mpi;
import java.util.concurrent.CountDownLatch;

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

    /** Rank 1 ends before it has opened MPI. */
    static final class Absentee {
        static void main() {
            if (System.getenv("PANAMPI_RANK").equals("1")) {
                System.exit(4);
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
