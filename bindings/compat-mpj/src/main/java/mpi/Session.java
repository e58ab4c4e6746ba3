package mpi;

import io.github.panampi.mpi.Mpi;
import io.github.panampi.mpi.ThreadLevel;
import java.util.Arrays;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The runtime between {@code Init} and {@code Finalize}. */
final class Session {
    private static final String REINIT = "panampi.compat.reinit";
    private static final Set<String> DEVICES = Set.of("native", "smpdev", "niodev", "mxdev");
    private static final int LAUNCHER_ARGUMENTS = 3;

    /** What is set up once in a process. Objects travel on {@code parcels}, where no program's receive can meet them. */
    private record Started(Mpi mpi, io.github.panampi.mpi.Comm parcels, int rank, String host, int largestTag) {}

    private static volatile @Nullable Started started;
    private static volatile boolean open;

    private Session() {}

    static boolean isOpen() {
        return open;
    }

    static Mpi mpi() {
        check();
        return started().mpi;
    }

    static void check() {
        if (!open) {
            started();
            throw Errors.refuse("MPI is finalized");
        }
    }

    private static Started started() {
        Started known = started;
        if (known == null) {
            throw Errors.refuse("MPI is not initialized: call MPI.Init first");
        }
        return known;
    }

    /** Returns the rank in the world, which is undefined before {@code Init}. */
    static int rank() {
        Started known = started;
        return known == null ? MPI.UNDEFINED : known.rank;
    }

    static String host() {
        return started().host;
    }

    static int largestTag() {
        return started().largestTag;
    }

    static io.github.panampi.mpi.Comm parcels() {
        return started().parcels;
    }

    static synchronized void start() {
        if (started == null) {
            // Any thread may call MPJ Express at any time. The typed API takes the higher of this and the property.
            boolean chosen = System.getProperty("panampi.threads") != null;
            // No rank in another language can join such a job, so under any launcher Finalize may wait for them all.
            System.getProperties().putIfAbsent("panampi.allRanksJava", "true");
            join(Errors.get(() -> Mpi.open(chosen ? ThreadLevel.FUNNELED : ThreadLevel.MULTIPLE)));
        } else if (!open) {
            if (!Boolean.getBoolean(REINIT)) {
                throw Errors.refuse("MPI cannot be initialized after Finalize, unless you pass -D" + REINIT + "=true");
            }
            open = true;
            // New contexts, so that no message from before is received.
            Errors.run(() -> bind(mpi().world().dup(), mpi().self().dup()));
        }
    }

    static synchronized void join(Mpi mpi) {
        if (started != null) {
            throw Errors.refuse("MPI is already initialized");
        }
        var world = mpi.world();
        var environment = mpi.environment();
        var parcels = world.dup();
        parcels.setName("panampi's parcels");
        started = new Started(mpi, parcels, world.rank(), environment.processorName(), environment.largestTag());
        open = true;
        bind(world, mpi.self());
    }

    private static void bind(io.github.panampi.mpi.Comm world, io.github.panampi.mpi.Comm self) {
        MPI.COMM_WORLD.bind(world);
        MPI.COMM_SELF.bind(self);
    }

    static synchronized void finish() {
        Mpi mpi = mpi();
        if (Boolean.getBoolean(REINIT)) {
            MPI.COMM_WORLD.typed().close();
            MPI.COMM_SELF.typed().close();
        } else {
            Errors.run(mpi::close);
        }
        Outbox.detach();
        open = false;
    }

    /** Drops a rank, a size and a device from the front. A plain {@code mpiexec} or {@code java} passes none. */
    static String[] programArguments(String @Nullable [] all) {
        if (all == null) {
            return new String[0];
        }
        boolean launched = all.length >= LAUNCHER_ARGUMENTS && all[0].matches("\\d+") && DEVICES.contains(all[2]);
        return Arrays.copyOfRange(all, launched ? LAUNCHER_ARGUMENTS : 0, all.length);
    }
}
