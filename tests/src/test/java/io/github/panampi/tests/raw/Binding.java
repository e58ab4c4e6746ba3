package io.github.panampi.tests.raw;

import io.github.panampi.lifecycle.NativeRuntime;
import io.github.panampi.tests.support.Library;
import java.io.IOException;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.MemorySegment;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The raw binding that fits the loaded library, seen by reflection so that one test serves every ABI. */
final class Binding {
    private final NativeRuntime runtime;
    private final Class<?> headerClass;
    private final String headerFile;
    private final Map<String, Method> accessors = new HashMap<>();

    Binding(String family) {
        runtime = NativeRuntime.of(family);
        headerClass = switch (runtime.abi()) {
            case "Open MPI" -> io.github.panampi.raw.openmpi.mpi_h.class;
            case "MPICH" -> io.github.panampi.raw.mpich.mpi_h.class;
            case "MPI standard" -> io.github.panampi.raw.standard.mpi_h.class;
            default -> io.github.panampi.shmem.raw.shmem_h.class;
        };
        headerFile = switch (runtime.abi()) {
            case "MPI standard" -> "mpi_abi.h";
            case "OpenSHMEM" -> "shmem.h";
            default -> "mpi.h";
        };
        for (Method method : headerClass.getMethods()) {
            if (method.getParameterCount() == 0) {
                accessors.put(method.getName(), method);
            }
        }
    }

    Path library() {
        return runtime.libraryPath().orElseThrow();
    }

    /** The header that was installed with the loaded library. */
    Path header() throws IOException {
        for (Library candidate : Library.values()) {
            if (Files.isDirectory(candidate.includeDir())) {
                boolean shmem = headerFile.equals("shmem.h") && candidate.runsShmem();
                if (Files.isSameFile(shmem ? candidate.shmemFile() : candidate.file(), library())) {
                    return (shmem ? candidate.shmemIncludeDir() : candidate.includeDir()).resolve(headerFile);
                }
            }
        }
        throw new AssertionError(library() + " is not in the test matrix");
    }

    /** Whether there is a function or a variable for a symbol. */
    boolean binds(String symbol) {
        return accessors.containsKey(symbol + "$segment") || descriptor(symbol).isPresent();
    }

    /** A constant as a number; empty if there is no binding, or if the library lacks the symbol behind it. */
    Optional<Long> constant(String name) {
        try {
            return call(name)
                    .map(value -> value instanceof MemorySegment s ? s.address() : ((Number) value).longValue());
        } catch (UnsupportedOperationException lacking) {
            return Optional.empty();
        }
    }

    /** jextract's descriptor; for a variadic function, that of its fixed parameters. */
    Optional<FunctionDescriptor> descriptor(String function) {
        return call(function + "$descriptor")
                .or(() -> Arrays.stream(headerClass.getClasses())
                        .filter(invoker -> invoker.getSimpleName().equals(function))
                        .findFirst()
                        .map(invoker -> staticField(invoker, "BASE_DESC")))
                .map(FunctionDescriptor.class::cast);
    }

    /** Calls one of the methods that describe the {@code MPI_Status} struct. */
    long status(String method) throws ReflectiveOperationException {
        return (long) Class.forName(headerClass.getPackageName() + ".MPI_Status")
                .getMethod(method)
                .invoke(null);
    }

    private Optional<Object> call(String name) {
        return Optional.ofNullable(accessors.get(name)).map(method -> {
            try {
                // jextract spreads the methods over package-private superclasses.
                method.setAccessible(true);
                return method.invoke(null);
            } catch (InvocationTargetException e) {
                throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
            } catch (IllegalAccessException e) {
                throw new LinkageError(name, e);
            }
        });
    }

    static Object staticField(Class<?> owner, String name) {
        try {
            Field field = owner.getDeclaredField(name);
            field.setAccessible(true);
            return field.get(null);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(owner + "." + name, e);
        }
    }
}
