package io.github.panampi.mpi;

import static io.github.panampi.mpi.internal.core.Native.RUNTIME;
import static io.github.panampi.mpi.internal.core.Native.enter;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.Resource;
import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.mpi.internal.comm.Communicator;
import io.github.panampi.mpi.internal.mpit.VariableAccess;
import io.github.panampi.mpi.internal.mpit.VariableType;
import io.github.panampi.raw.neutral.Calls.MPI_T_pvar_handle_alloc;
import io.github.panampi.raw.neutral.Calls.MPI_T_pvar_read;
import io.github.panampi.raw.neutral.Calls.MPI_T_pvar_start;
import io.github.panampi.raw.neutral.Calls.PMPI_T_pvar_session_create;
import io.github.panampi.raw.neutral.Calls.PMPI_T_pvar_session_free;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Objects;

/**
 * One counter, level or timer of the library, from {@link MpiVariables}.
 *
 * @param <T> the type of its values
 */
public final class PerformanceVariable<T> {
    /** What a variable measures: the {@code MPI_T_PVAR_CLASS} constants. */
    public enum Kind {
        /** One of a set of states. */
        STATE,
        /** How much of a resource is in use. */
        LEVEL,
        /** How much of a resource there is. */
        SIZE,
        /** The share of a resource that is in use, from 0 to 1. */
        PERCENTAGE,
        /** The highest level since the start of the reading. */
        HIGHWATERMARK,
        /** The lowest level since the start of the reading. */
        LOWWATERMARK,
        /** A number of events. */
        COUNTER,
        /** A sum over events. */
        AGGREGATE,
        /** A sum of times. */
        TIMER,
        /** Anything else. */
        GENERIC
    }

    private final VariableAccess access;
    private final VariableAccess.Description about;
    private final VariableType<T> type;
    private final Kind kind;
    private final boolean continuous;

    PerformanceVariable(
            VariableAccess access,
            VariableAccess.Description about,
            VariableType<T> type,
            Kind kind,
            boolean continuous) {
        this.access = access;
        this.about = about;
        this.type = type;
        this.kind = kind;
        this.continuous = continuous;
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

    /** Returns what it measures. */
    public Kind kind() {
        return kind;
    }

    /**
     * Starts a reading of its own ({@code MPI_T_pvar_handle_alloc}, {@code MPI_T_pvar_start}).
     *
     * @param comm the communicator to measure, if the library keeps this variable for each
     */
    public Reading<T> start(Comm comm) {
        Communicator communicator = (Communicator) Objects.requireNonNull(comm, "comm");
        if (name().startsWith("mtl_psm2_")) {
            throw new UnsupportedOperationException(
                    "The variable " + name() + " is refused: Open MPI crashes on it unless the job runs over PSM2");
        }
        try (Call call = enter()) {
            call.use(access);
            long object = about.object(call, communicator);
            long session = call.alloc(Long.BYTES);
            long handle = call.alloc(Long.BYTES);
            long count = call.alloc(Integer.BYTES);
            about.check(PMPI_T_pvar_session_create.call(session));
            int code = MPI_T_pvar_handle_alloc.call(Mem.getLong(session), about.index(), object, handle, count);
            if (code == 0 && !continuous) {
                code = MPI_T_pvar_start.call(Mem.getLong(session), Mem.getLong(handle));
            }
            if (code != 0) {
                PMPI_T_pvar_session_free.call(session);
                about.check(code);
            }
            Measuring measuring = new Measuring(name(), Mem.getLong(session));
            access.own(measuring);
            return new Reading<>(this, communicator, measuring, Mem.getLong(handle), Mem.getInt(count));
        }
    }

    @Override
    public String toString() {
        return name();
    }

    /**
     * A variable that is being measured.
     *
     * @param <T> the type of its values
     */
    public static final class Reading<T> implements AutoCloseable {
        private final PerformanceVariable<T> variable;
        private final Communicator comm;
        private final Measuring measuring;
        private final long handle;
        private final int count;

        private Reading(
                PerformanceVariable<T> variable, Communicator comm, Measuring measuring, long handle, int count) {
            this.variable = variable;
            this.comm = comm;
            this.measuring = measuring;
            this.handle = handle;
            this.count = count;
        }

        /** Returns the present values: one, or as many as the library keeps, as for each peer ({@code MPI_T_pvar_read}). */
        public List<T> read() {
            try (Call call = enter();
                    Arena arena = Arena.ofConfined()) {
                call.use(comm);
                MemorySegment values = variable.type.allocate(arena, count);
                variable.about.check(MPI_T_pvar_read.call(call.use(measuring).session, handle, values));
                return variable.type.read(values, count);
            }
        }

        /** Ends the reading ({@code MPI_T_pvar_session_free}). */
        @Override
        public void close() {
            measuring.close();
            variable.access.disown(measuring);
        }
    }

    private static final class Measuring extends Resource {
        private final String name;
        private final long session;

        Measuring(String name, long session) {
            super(RUNTIME, Release.LOCAL);
            this.name = name;
            this.session = session;
        }

        @Override
        protected void release(Call call) {
            long cell = call.alloc(Long.BYTES);
            Mem.putLong(cell, session);
            PMPI_T_pvar_session_free.call(cell);
        }

        @Override
        public String toString() {
            return "The reading of " + name;
        }
    }
}
