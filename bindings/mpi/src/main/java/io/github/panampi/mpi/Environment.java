package io.github.panampi.mpi;

import static io.github.panampi.mpi.internal.core.Native.RUNTIME;
import static io.github.panampi.mpi.internal.core.Native.check;
import static io.github.panampi.mpi.internal.core.Native.enter;
import static io.github.panampi.raw.neutral.Constants.MPI_ANY_SOURCE;
import static io.github.panampi.raw.neutral.Constants.MPI_APPNUM;
import static io.github.panampi.raw.neutral.Constants.MPI_COMM_WORLD;
import static io.github.panampi.raw.neutral.Constants.MPI_INFO_ENV;
import static io.github.panampi.raw.neutral.Constants.MPI_IO;
import static io.github.panampi.raw.neutral.Constants.MPI_MAX_LIBRARY_VERSION_STRING;
import static io.github.panampi.raw.neutral.Constants.MPI_MAX_PROCESSOR_NAME;
import static io.github.panampi.raw.neutral.Constants.MPI_PROC_NULL;
import static io.github.panampi.raw.neutral.Constants.MPI_UNIVERSE_SIZE;
import static io.github.panampi.raw.neutral.Constants.MPI_WTIME_IS_GLOBAL;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.mpi.internal.core.Hints;
import io.github.panampi.mpi.internal.core.Tags;
import io.github.panampi.raw.neutral.Calls.MPI_Comm_get_attr;
import io.github.panampi.raw.neutral.Calls.MPI_Get_hw_resource_info;
import io.github.panampi.raw.neutral.Calls.MPI_Get_library_version;
import io.github.panampi.raw.neutral.Calls.MPI_Get_processor_name;
import io.github.panampi.raw.neutral.Calls.MPI_Get_version;
import io.github.panampi.raw.neutral.Calls.MPI_Wtick;
import io.github.panampi.raw.neutral.Handles;
import java.util.Map;
import java.util.OptionalInt;

/** What the library and the launcher tell about this job. */
public final class Environment {
    /**
     * A version of the MPI standard.
     *
     * @param major such as the 4 of 4.1
     * @param minor such as the 1 of 4.1
     */
    public record Version(int major, int minor) {
        @Override
        public String toString() {
            return major + "." + minor;
        }
    }

    Environment() {}

    /** Returns the version of the standard that the library claims ({@code MPI_Get_version}). */
    public Version standard() {
        try (Call call = enter()) {
            long major = call.alloc(Integer.BYTES);
            long minor = call.alloc(Integer.BYTES);
            check(MPI_Get_version.call(major, minor));
            return new Version(Mem.getInt(major), Mem.getInt(minor));
        }
    }

    /** Returns the library's whole description of itself ({@code MPI_Get_library_version}). */
    public String libraryVersion() {
        try (Call call = enter()) {
            long text = call.alloc(MPI_MAX_LIBRARY_VERSION_STRING + 1L);
            check(MPI_Get_library_version.call(text, call.word()));
            return Mem.getString(text);
        }
    }

    /** Returns the name of the host ({@code MPI_Get_processor_name}). */
    public String processorName() {
        try (Call call = enter()) {
            long text = call.alloc(MPI_MAX_PROCESSOR_NAME + 1L);
            check(MPI_Get_processor_name.call(text, call.word()));
            return Mem.getString(text);
        }
    }

    /**
     * Tells for each kind of hardware whether this process is bound to one piece of it
     * ({@code MPI_Get_hw_resource_info}). A library older than MPI 4.1 tells of none.
     */
    public Map<String, String> hardware() {
        try (Call call = enter()) {
            if (!MPI_Get_hw_resource_info.available()) {
                return Map.of();
            }
            long cell = call.alloc(Handles.SIZE);
            check(MPI_Get_hw_resource_info.call(cell));
            return Hints.take(call, cell);
        }
    }

    /** Returns what the library kept of how the process was launched, which may be nothing ({@code MPI_INFO_ENV}). */
    public Map<String, String> launch() {
        try (Call call = enter()) {
            return Hints.read(call, MPI_INFO_ENV);
        }
    }

    /** Returns the largest tag of a message ({@code MPI_TAG_UB}). */
    public int largestTag() {
        RUNTIME.checkOpen();
        return Tags.largest();
    }

    /** Returns how many processes the job can usefully have, if the launcher knows ({@code MPI_UNIVERSE_SIZE}). */
    public OptionalInt universeSize() {
        return attribute(MPI_UNIVERSE_SIZE);
    }

    /** Returns which of the commands of a launch or a spawn this process runs, from 0 ({@code MPI_APPNUM}). */
    public OptionalInt appNumber() {
        return attribute(MPI_APPNUM);
    }

    /** Returns a rank that can do input and output, or {@link Comm#ANY_SOURCE} if all can ({@code MPI_IO}). */
    public OptionalInt ioRank() {
        int rank = attribute(MPI_IO).orElse(MPI_PROC_NULL);
        if (rank == MPI_PROC_NULL) {
            return OptionalInt.empty();
        }
        return OptionalInt.of(rank == MPI_ANY_SOURCE ? Comm.ANY_SOURCE : rank);
    }

    /** Tells whether {@link Mpi#time()} is one clock for all ranks ({@code MPI_WTIME_IS_GLOBAL}). */
    public boolean timeIsGlobal() {
        return attribute(MPI_WTIME_IS_GLOBAL).orElse(0) != 0;
    }

    /** Returns the seconds between two ticks of {@link Mpi#time()} ({@code MPI_Wtick}). */
    public double timeResolution() {
        try (Call _ = enter()) {
            return MPI_Wtick.call();
        }
    }

    private static OptionalInt attribute(int key) {
        try (Call call = enter()) {
            long value = call.alloc(Long.BYTES);
            long found = call.alloc(Integer.BYTES);
            check(MPI_Comm_get_attr.call(MPI_COMM_WORLD, key, value, found));
            return Mem.getInt(found) == 0 ? OptionalInt.empty() : OptionalInt.of(Mem.getInt(Mem.getLong(value)));
        }
    }
}
