package io.github.panampi.junit;

import io.github.panampi.memory.Scope;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Mpi;
import io.github.panampi.mpi.ThreadLevel;
import io.github.panampi.shmem.Shmem;
import io.github.panampi.shmem.ShmemOptions;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.platform.commons.support.HierarchyTraversalMode;
import org.junit.platform.commons.support.ReflectionSupport;

/** The runtimes that a test class takes as parameters. Opening is collective, so they open before any test runs. */
final class Runtimes implements AutoCloseable {
    private static final Set<Class<?>> FROM_MPI = Set.of(Mpi.class, Comm.class);
    private static final Set<Class<?>> FROM_SHMEM = Set.of(Shmem.class);

    private final @Nullable Mpi mpi;
    private final @Nullable Shmem shmem;

    Runtimes(Class<?> testClass, ThreadLevel threads) {
        boolean usesShmem = usesShmem(testClass);
        boolean usesMpi = takes(testClass, FROM_MPI) || (!usesShmem && takes(testClass, Set.of(Scope.class)));
        mpi = usesMpi ? Mpi.open(threads) : null;
        shmem = usesShmem ? Shmem.open(ShmemOptions.defaults().threads(forShmem(threads))) : null;
    }

    static boolean provides(Class<?> type) {
        return FROM_MPI.contains(type) || FROM_SHMEM.contains(type) || type == Scope.class;
    }

    static boolean usesShmem(Class<?> testClass) {
        return takes(testClass, FROM_SHMEM);
    }

    @Nullable
    Mpi mpi() {
        return mpi;
    }

    Object get(Class<?> type, ExtensionContext context) {
        if (type == Shmem.class) {
            return Objects.requireNonNull(shmem);
        }
        if (type == Scope.class) {
            // JUnit closes what a store holds when its test or class ends.
            return context.getStore(ExtensionContext.Namespace.create(Runtimes.class, context.getUniqueId()))
                    .getOrComputeIfAbsent(
                            Scope.class,
                            _ -> mpi != null
                                    ? mpi.scope()
                                    : Objects.requireNonNull(shmem).scope());
        }
        Mpi open = Objects.requireNonNull(mpi);
        return type == Comm.class ? open.world() : open;
    }

    @Override
    public void close() {
        if (shmem != null) {
            shmem.close();
        }
        if (mpi != null) {
            mpi.close();
        }
    }

    private static ShmemOptions.Threads forShmem(ThreadLevel threads) {
        return switch (threads) {
            case MULTIPLE -> ShmemOptions.Threads.MULTIPLE;
            case SERIALIZED -> ShmemOptions.Threads.SERIALIZED;
            default -> ShmemOptions.Threads.FUNNELED;
        };
    }

    private static boolean takes(Class<?> testClass, Set<Class<?>> types) {
        return ReflectionSupport.streamMethods(testClass, _ -> true, HierarchyTraversalMode.TOP_DOWN)
                        // JUnit calls only annotated methods; a helper's parameters say nothing.
                        .filter(method -> method.getAnnotations().length > 0)
                        .flatMap(method -> Arrays.stream(method.getParameterTypes()))
                        .anyMatch(types::contains)
                || ReflectionSupport.streamNestedClasses(testClass, inner -> !Modifier.isStatic(inner.getModifiers()))
                        .anyMatch(inner -> takes(inner, types));
    }
}
