package io.github.panampi.mpi;

import static io.github.panampi.mpi.internal.core.Native.enter;
import static io.github.panampi.mpi.internal.core.Native.refuse;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.mpi.internal.comm.Communicator;
import io.github.panampi.mpi.internal.mpit.VariableAccess;
import io.github.panampi.mpi.internal.mpit.VariableType;
import io.github.panampi.raw.neutral.Calls.MPI_T_cvar_read;
import io.github.panampi.raw.neutral.Calls.MPI_T_cvar_write;
import io.github.panampi.raw.neutral.Calls.PMPI_T_cvar_handle_alloc;
import io.github.panampi.raw.neutral.Calls.PMPI_T_cvar_handle_free;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Objects;

/**
 * One setting of the library, from {@link MpiVariables}. Most hold one value, and a few an array.
 *
 * @param <T> the type of its values
 */
public final class ControlVariable<T> {
    private final VariableAccess access;
    private final VariableAccess.Description about;
    private final VariableType<T> type;
    private final boolean writable;

    ControlVariable(VariableAccess access, VariableAccess.Description about, VariableType<T> type, boolean writable) {
        this.access = access;
        this.about = about;
        this.type = type;
        this.writable = writable;
    }

    /** Returns its name. */
    public String name() {
        return about.name();
    }

    /** Returns the library's description of it. */
    public String description() {
        return about.text();
    }

    /** Returns the type of its values. */
    public Class<T> type() {
        return type.java();
    }

    /** Tells whether its scope allows a change. The library may still refuse one once it has started. */
    public boolean writable() {
        return writable;
    }

    /** Returns its values ({@code MPI_T_cvar_read}). */
    public List<T> read() {
        try (Call call = enter();
                Arena arena = Arena.ofConfined()) {
            long handle = call.alloc(Long.BYTES);
            int count = bind(call, handle);
            try {
                MemorySegment values = type.allocate(arena, count);
                about.check(MPI_T_cvar_read.call(Mem.getLong(handle), values));
                return type.read(values, count);
            } finally {
                PMPI_T_cvar_handle_free.call(handle);
            }
        }
    }

    /**
     * Sets its values on this rank ({@code MPI_T_cvar_write}). Many settings must be the same on all ranks, and the
     * library does not check that a value makes sense.
     */
    public void write(List<T> values) {
        Objects.requireNonNull(values, "values");
        if (!writable) {
            throw refuse("The variable " + name() + " cannot be changed while the program runs");
        }
        try (Call call = enter();
                Arena arena = Arena.ofConfined()) {
            long handle = call.alloc(Long.BYTES);
            int count = bind(call, handle);
            try {
                MemorySegment data = type.allocate(arena, count);
                type.write(name(), values, data, count);
                about.check(MPI_T_cvar_write.call(Mem.getLong(handle), data));
            } finally {
                PMPI_T_cvar_handle_free.call(handle);
            }
        }
    }

    private int bind(Call call, long handle) {
        call.use(access);
        long count = call.alloc(Integer.BYTES);
        long object = about.object(call, (Communicator) Communicator.world());
        about.check(PMPI_T_cvar_handle_alloc.call(about.index(), object, handle, count));
        return Mem.getInt(count);
    }

    @Override
    public String toString() {
        return name();
    }
}
