package io.github.panampi.mpi;

import static io.github.panampi.mpi.internal.core.Native.enter;
import static io.github.panampi.mpi.internal.core.Native.refuse;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.mpi.internal.core.Native;
import io.github.panampi.mpi.internal.mpit.VariableAccess;
import java.util.List;
import java.util.Objects;

/**
 * The library's own settings and counters, through MPI's tool information interface. Their names and meanings differ
 * between libraries; {@code panampi doctor --variables} lists them.
 *
 * {@snippet :
 * try (MpiVariables variables = MpiVariables.open(mpi)) {
 *     long limit = variables.control("btl_self_eager_limit", Long.class).read().getFirst();
 * }
 * }
 *
 * <p>A value is a {@code Long}, a {@code Double}, a {@code Boolean} or a {@code String}. An unsigned 64-bit number keeps
 * its bits.
 */
public final class MpiVariables implements AutoCloseable {
    private final VariableAccess access;

    private MpiVariables(VariableAccess access) {
        this.access = access;
    }

    /** Starts the interface ({@code MPI_T_init_thread}). It is closed with the runtime at the latest. */
    public static MpiVariables open(Mpi mpi) {
        Objects.requireNonNull(mpi, "mpi");
        try (Call call = enter()) {
            return new MpiVariables(VariableAccess.open(call));
        }
    }

    /** Returns the settings ({@code MPI_T_cvar_get_num}, {@code MPI_T_cvar_get_info}). */
    public List<ControlVariable<?>> controls() {
        try (Call call = enter()) {
            return call.use(access).controls(ControlVariable::new);
        }
    }

    /** Returns the counters, levels and timers ({@code MPI_T_pvar_get_num}, {@code MPI_T_pvar_get_info}). */
    public List<PerformanceVariable<?>> performance() {
        try (Call call = enter()) {
            return call.use(access).performance(PerformanceVariable::new);
        }
    }

    /**
     * Returns a setting by name.
     *
     * @throws IllegalArgumentException if the library has none of this name and type
     */
    @SuppressWarnings("unchecked") // Its type has just been compared.
    public <T> ControlVariable<T> control(String name, Class<T> type) {
        for (ControlVariable<?> variable : controls()) {
            if (variable.name().equals(name)) {
                requireType(name, variable.type(), type);
                return (ControlVariable<T>) variable;
            }
        }
        throw noSuch("control", name);
    }

    /**
     * Returns a performance variable by name.
     *
     * @throws IllegalArgumentException if the library has none of this name and type
     */
    @SuppressWarnings("unchecked") // Its type has just been compared.
    public <T> PerformanceVariable<T> performance(String name, Class<T> type) {
        for (PerformanceVariable<?> variable : performance()) {
            if (variable.name().equals(name)) {
                requireType(name, variable.type(), type);
                return (PerformanceVariable<T>) variable;
            }
        }
        throw noSuch("performance", name);
    }

    private static void requireType(String name, Class<?> actual, Class<?> asked) {
        if (!actual.equals(asked)) {
            throw refuse(
                    "The variable " + name + " holds " + actual.getSimpleName() + ", not " + asked.getSimpleName());
        }
    }

    private static IllegalArgumentException noSuch(String kind, String name) {
        return refuse(Native.RUNTIME.describe() + " has no " + kind + " variable '" + name
                + "'; 'panampi doctor --variables' lists them");
    }

    /** Stops its readings and ends the interface ({@code MPI_T_finalize}). */
    @Override
    public void close() {
        access.close();
    }
}
