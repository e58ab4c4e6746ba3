package io.github.panampi.mpi.internal.core;

import static io.github.panampi.mpi.internal.core.Native.RUNTIME;

import io.github.panampi.lifecycle.memory.DeviceRegion;
import io.github.panampi.lifecycle.memory.Region;
import io.github.panampi.lifecycle.os.Libc;
import io.github.panampi.mpi.Feature;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Knows whether the running library is GPU-aware, and keeps device memory from one that is not. */
public final class DeviceSupport implements DeviceRegion.Admission {
    private static final String PROPERTY = "panampi.deviceMemory";

    /** The standard has no such question. Open MPI and MPICH each have some of these, which answer for this very run. */
    private static final List<String> QUERIES = List.of(
            "MPIX_Query_cuda_support", "MPIX_Query_rocm_support", "MPIX_Query_hip_support", "MPIX_Query_ze_support");

    /** Once the library has been found to be GPU-aware, it is not asked again. */
    private static volatile boolean aware;

    @Override
    public void check(Region<?> buffer) {
        if (shortfall().isPresent()) {
            throw Features.lacking(Feature.DEVICE_MEMORY, ", so it cannot take " + buffer);
        }
    }

    /** Says why the library must not be given device memory. */
    static Optional<String> shortfall() {
        if (aware) {
            return Optional.empty();
        }
        Optional<String> found = find();
        aware = found.isEmpty();
        return found;
    }

    private static Optional<String> find() {
        String told = System.getProperty(PROPERTY, "");
        return switch (told.strip().toLowerCase(Locale.ROOT)) {
            case "" -> ask();
            case "true" -> Optional.empty();
            case "false" -> Optional.of(PROPERTY + " is false");
            default -> throw Native.refuse(PROPERTY + " must be true or false, not '" + told + "'");
        };
    }

    private static Optional<String> ask() {
        List<String> offered = QUERIES.stream().filter(RUNTIME::has).toList();
        if (offered.isEmpty()) {
            return Optional.of("it cannot be asked whether it is GPU-aware. If it is, set -D" + PROPERTY + "=true");
        }
        return offered.stream().anyMatch(DeviceSupport::answersYes)
                ? Optional.empty()
                : Optional.of("it says that it is not GPU-aware, as it is built and configured");
    }

    private static boolean answersYes(String query) {
        return (int) Libc.call(RUNTIME.function(query), 0, 0, 0) == 1;
    }
}
