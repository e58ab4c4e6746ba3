package io.github.panampi.tests.safety;

import io.github.panampi.memory.Type;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Mpi;
import io.github.panampi.mpi.MpiFile;
import io.github.panampi.mpi.MpiFile.Mode;
import io.github.panampi.mpi.Window;
import io.github.panampi.shmem.Shmem;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import kotlin.jvm.functions.Function1;
import scala.util.Using;

/** Rank 1 fails and closes something, in a way that javac's bytecode does not show, while rank 0 waits in a barrier. */
final class HiddenFailure {
    enum Closed {
        MPI,
        MPI_WITH_A_WINDOW,
        SHMEM,
        SHMEM_WITH_AN_ARRAY,
        COMMUNICATOR,
        WINDOW,
        EPOCH,
        FILE,
        ARRAY,
        SCOPE
    }

    enum Way {
        /** The one way that javac's bytecode shows, unless an agent has rewritten it. */
        TRY_WITH_RESOURCES,
        SAVED_IN_A_VARIABLE,
        SAVED_IN_A_FIELD,
        NOTED_FOR_AN_EXIT,
        SCALA_USING,
        KOTLIN_USE
    }

    private static final List<RuntimeException> SAVED = new ArrayList<>();

    private record Opened(AutoCloseable resource, int rank, Runnable barrier) {}

    private HiddenFailure() {}

    public static void main(String[] args) throws Throwable {
        Opened opened = open(Closed.valueOf(args[0]));
        Runnable work = () -> {
            if (opened.rank == 1) {
                throw new IllegalStateException("boom");
            }
            opened.barrier.run();
            System.out.println("rank 0 got past the barrier");
        };
        switch (Way.valueOf(args[1])) {
            case TRY_WITH_RESOURCES -> {
                try (AutoCloseable _ = opened.resource) {
                    work.run();
                }
            }
            case SAVED_IN_A_VARIABLE -> {
                RuntimeException failure = null;
                try {
                    work.run();
                } catch (RuntimeException e) {
                    failure = e;
                }
                opened.resource.close();
                if (failure != null) {
                    throw failure;
                }
            }
            case SAVED_IN_A_FIELD -> {
                save(work);
                opened.resource.close();
                if (!SAVED.isEmpty()) {
                    throw SAVED.getFirst();
                }
            }
            case NOTED_FOR_AN_EXIT -> {
                save(work);
                SAVED.forEach(System.out::println);
                opened.resource.close();
                System.exit(3 * SAVED.size());
            }
            case SCALA_USING -> Using.resource(opened.resource, _ -> run(work), HiddenFailure::release);
            case KOTLIN_USE -> use(opened.resource, _ -> run(work));
        }
    }

    private static Opened open(Closed closed) {
        if (closed == Closed.SHMEM || closed == Closed.SHMEM_WITH_AN_ARRAY || closed == Closed.ARRAY) {
            Shmem shmem = Shmem.open();
            AutoCloseable array = closed == Closed.SHMEM ? null : shmem.longs(1);
            return new Opened(closed == Closed.ARRAY ? array : shmem, shmem.myPe(), shmem::barrierAll);
        }
        Mpi mpi = Mpi.open();
        Comm world = mpi.world();
        AutoCloseable resource = switch (closed) {
            case MPI_WITH_A_WINDOW -> {
                window(world);
                yield mpi;
            }
            case COMMUNICATOR -> world.dup();
            case WINDOW -> window(world);
            case EPOCH -> window(world).fence();
            case FILE -> MpiFile.open(world, Path.of("data"), Mode.WRITE, Mode.CREATE);
            case SCOPE -> {
                var scope = mpi.scope();
                scope.own(window(world));
                scope.own(world.dup());
                yield scope;
            }
            default -> mpi;
        };
        // A nonblocking barrier on the world could be taken for the runtime's own.
        return new Opened(
                resource, world.rank(), () -> world.nonblocking().barrier().await());
    }

    private static Window<long[]> window(Comm world) {
        return Window.allocate(world, Type.LONG, 1);
    }

    private static void save(Runnable work) {
        try {
            work.run();
        } catch (RuntimeException e) {
            SAVED.add(e);
        }
    }

    private static void release(AutoCloseable resource) {
        try {
            resource.close();
        } catch (Exception e) {
            throw new AssertionError(e);
        }
    }

    private static Object run(Runnable work) {
        work.run();
        return "";
    }

    /** Kotlin's compiler copies this function into its caller, and so keeps the original private. */
    private static void use(AutoCloseable resource, Function1<Object, Object> block) throws Throwable {
        Method use = Class.forName("kotlin.jdk7.AutoCloseableKt")
                .getDeclaredMethod("use", AutoCloseable.class, Function1.class);
        use.setAccessible(true);
        try {
            use.invoke(null, resource, block);
        } catch (InvocationTargetException e) {
            throw e.getCause();
        }
    }
}
