package io.github.panampi.mpi.internal.mpit;

import static io.github.panampi.mpi.internal.core.Native.RUNTIME;
import static io.github.panampi.raw.neutral.Constants.MPI_T_BIND_MPI_COMM;
import static io.github.panampi.raw.neutral.Constants.MPI_T_BIND_NO_OBJECT;
import static io.github.panampi.raw.neutral.Constants.MPI_T_SCOPE_CONSTANT;
import static io.github.panampi.raw.neutral.Constants.MPI_T_SCOPE_READONLY;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.Resource;
import io.github.panampi.lifecycle.loader.NativeEnvironment;
import io.github.panampi.lifecycle.loader.SignalHandlers;
import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.lifecycle.settings.Setting;
import io.github.panampi.mpi.ControlVariable;
import io.github.panampi.mpi.ErrorClass;
import io.github.panampi.mpi.MpiException;
import io.github.panampi.mpi.PerformanceVariable;
import io.github.panampi.mpi.internal.comm.Communicator;
import io.github.panampi.mpi.internal.core.Native;
import io.github.panampi.mpi.internal.faults.Fault;
import io.github.panampi.raw.neutral.Calls.MPI_T_finalize;
import io.github.panampi.raw.neutral.Calls.MPI_T_init_thread;
import io.github.panampi.raw.neutral.Calls.PMPI_Query_thread;
import io.github.panampi.raw.neutral.Calls.PMPI_T_cvar_get_info;
import io.github.panampi.raw.neutral.Calls.PMPI_T_cvar_get_num;
import io.github.panampi.raw.neutral.Calls.PMPI_T_init_thread;
import io.github.panampi.raw.neutral.Calls.PMPI_T_pvar_get_info;
import io.github.panampi.raw.neutral.Calls.PMPI_T_pvar_get_num;
import io.github.panampi.raw.neutral.Constants;
import io.github.panampi.raw.neutral.Handles;
import java.lang.foreign.Arena;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One opening of the tool information interface, and the lists of its variables. */
public final class VariableAccess extends Resource {
    private static final int TEXT_BYTES = 8192;

    private final Set<Resource> readings = ConcurrentHashMap.newKeySet();

    /** What both kinds of variable have. */
    public record Description(int index, String name, String text, int bind) {
        /** Returns the argument that names what the variable is measured on. */
        public long object(Call call, Communicator comm) {
            if (bind == MPI_T_BIND_NO_OBJECT) {
                return 0;
            }
            if (bind != MPI_T_BIND_MPI_COMM) {
                throw new UnsupportedOperationException("The variable " + name
                        + " belongs to an object other than a communicator, which needs the raw bindings");
            }
            return Native.handles(call, comm.handle(call));
        }

        public void check(int code) {
            VariableAccess.check(code, "The variable " + name);
        }
    }

    /** The out parameters that the two {@code get_info} functions share. */
    private static final class Answer {
        final long name;
        final long text;
        final long lengths;
        final long datatype;
        final long bind;
        /** Room for the four values that differ between the two, and for those that nobody reads. */
        final long more;

        Answer(Arena arena) {
            name = arena.allocate(TEXT_BYTES).address();
            text = arena.allocate(TEXT_BYTES).address();
            lengths = arena.allocate(8L * Long.BYTES, Long.BYTES).address();
            datatype = lengths + 8;
            bind = lengths + 16;
            more = lengths + 24;
        }

        void reset() {
            Mem.putInt(lengths, TEXT_BYTES - 1);
            Mem.putInt(lengths + 4, TEXT_BYTES - 1);
            Mem.putByte(text, (byte) 0);
        }

        Description description(int index) {
            return new Description(
                    index, Mem.getString(name), Mem.getString(text).strip(), Mem.getInt(bind));
        }

        @Nullable
        VariableType<?> type() {
            return VariableType.of(Handles.read(datatype));
        }
    }

    private VariableAccess() {
        super(RUNTIME, Release.LOCAL);
    }

    public static VariableAccess open(Call call) {
        long level = call.alloc(Integer.BYTES);
        // Open MPI takes this level for all of MPI's. It also loads every component, and some of those take signals.
        Native.check(PMPI_Query_thread.call(level));
        NativeEnvironment.reapply(Setting.values());
        try (SignalHandlers _ = SignalHandlers.save()) {
            check(MPI_T_init_thread.call(Mem.getInt(level), level), "The tool information interface");
            if (Fault.VARIABLES_OPEN_ONLY_ONCE.present()) {
                // Openings are counted, and this one is never ended.
                check(PMPI_T_init_thread.call(Mem.getInt(level), level), "The tool information interface");
            }
        } finally {
            NativeEnvironment.withdraw();
        }
        return new VariableAccess();
    }

    /** Makes the public object of a control variable. */
    public interface Controls {
        ControlVariable<?> make(VariableAccess access, Description about, VariableType<?> type, boolean writable);
    }

    /** Makes the public object of a performance variable. */
    public interface Performance {
        PerformanceVariable<?> make(
                VariableAccess access,
                Description about,
                VariableType<?> type,
                PerformanceVariable.Kind kind,
                boolean continuous);
    }

    /** An index without an answer is that of a variable whose component has been unloaded. */
    public List<ControlVariable<?>> controls(Controls maker) {
        List<ControlVariable<?>> variables = new ArrayList<>();
        try (Arena arena = Arena.ofConfined()) {
            Answer a = new Answer(arena);
            long scope = a.more;
            long unused = a.more + 8;
            check(PMPI_T_cvar_get_num.call(unused), "The list of variables");
            for (int i = 0, count = Mem.getInt(unused); i < count; i++) {
                a.reset();
                int code = PMPI_T_cvar_get_info.call(
                        i, a.name, a.lengths, unused, a.datatype, unused, a.text, a.lengths + 4, a.bind, scope);
                VariableType<?> type = code == 0 ? a.type() : null;
                if (type != null) {
                    boolean fixed =
                            Mem.getInt(scope) == MPI_T_SCOPE_CONSTANT || Mem.getInt(scope) == MPI_T_SCOPE_READONLY;
                    variables.add(maker.make(this, a.description(i), type, !fixed));
                }
            }
        }
        return List.copyOf(variables);
    }

    public List<PerformanceVariable<?>> performance(Performance maker) {
        Map<Integer, String> kinds = constants("MPI_T_PVAR_CLASS_");
        List<PerformanceVariable<?>> variables = new ArrayList<>();
        try (Arena arena = Arena.ofConfined()) {
            Answer a = new Answer(arena);
            long kind = a.more;
            long continuous = a.more + 4;
            long unused = a.more + 8;
            check(PMPI_T_pvar_get_num.call(unused), "The list of variables");
            for (int i = 0, count = Mem.getInt(unused); i < count; i++) {
                a.reset();
                int code = PMPI_T_pvar_get_info.call(
                        i,
                        a.name,
                        a.lengths,
                        unused,
                        kind,
                        a.datatype,
                        unused,
                        a.text,
                        a.lengths + 4,
                        a.bind,
                        unused,
                        continuous,
                        unused);
                VariableType<?> type = code == 0 ? a.type() : null;
                if (type != null) {
                    PerformanceVariable.Kind known =
                            PerformanceVariable.Kind.valueOf(kinds.getOrDefault(Mem.getInt(kind), "GENERIC"));
                    variables.add(maker.make(this, a.description(i), type, known, Mem.getInt(continuous) != 0));
                }
            }
        }
        return List.copyOf(variables);
    }

    public void own(Resource reading) {
        readings.add(reading);
    }

    public void disown(Resource reading) {
        readings.remove(reading);
    }

    /** These functions have error codes of their own, which {@code MPI_Error_string} need not know. */
    private static void check(int code, String what) {
        if (code != 0) {
            String name = constants("MPI_T_ERR_").get(code);
            throw new MpiException(
                    ErrorClass.OTHER,
                    what + " was refused" + Native.onThisRank() + ": "
                            + (name == null ? "code " + code : "MPI_T_ERR_" + name));
        }
    }

    /** Returns the rest of each constant's name by its value. */
    private static Map<Integer, String> constants(String prefix) {
        return Stream.of(Constants.class.getFields())
                .filter(field -> field.getName().startsWith(prefix))
                .collect(Collectors.toMap(
                        VariableAccess::valueOf, field -> field.getName().substring(prefix.length()), (a, _) -> a));
    }

    private static int valueOf(Field constant) {
        try {
            return constant.getInt(null);
        } catch (IllegalAccessException e) {
            throw new LinkageError(constant.getName(), e);
        }
    }

    @Override
    protected void release(Call call) {
        readings.forEach(Resource::close);
        try (SignalHandlers _ = SignalHandlers.save()) {
            check(MPI_T_finalize.call(), "Ending the tool information interface");
        }
    }

    @Override
    public String toString() {
        return "This MpiVariables";
    }
}
