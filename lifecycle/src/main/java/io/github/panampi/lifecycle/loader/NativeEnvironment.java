package io.github.panampi.lifecycle.loader;

import io.github.panampi.lifecycle.os.Libc;
import io.github.panampi.lifecycle.settings.JobVariables;
import io.github.panampi.lifecycle.settings.ParameterFiles;
import io.github.panampi.lifecycle.settings.Setting;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The environment as native code sees it, which is how the libraries take their settings. Ours are there only while a library
 * starts, so that no child process inherits them.
 */
public final class NativeEnvironment {
    private static final MemorySegment GETENV = Libc.function("getenv");
    private static final MemorySegment SETENV = Libc.function("setenv");
    private static final MemorySegment UNSETENV = Libc.function("unsetenv");

    /** Everything that has been set, also if it has been withdrawn since. */
    private static final Map<String, String> OURS = new HashMap<>();

    /** The variables that are in force, each with the value that it has replaced. */
    private static final Map<String, Optional<String>> REPLACED = new HashMap<>();

    private static Path library = Path.of("/usr/lib/libmpi.so");
    private static @Nullable ParameterFiles files;

    private NativeEnvironment() {}

    /** Drops a parent's place in its job, and applies what {@code panampi run} has chosen for this rank. */
    static synchronized void beforeLoading() {
        if (Launcher.isChildOfRank()) {
            for (String name : System.getenv().keySet()) {
                if (JobVariables.ofJob(name) || JobVariables.ofStep(name)) {
                    write(name, null);
                }
            }
            return;
        }
        // The command may be of another version than the program's jars, and know other settings.
        List<String> names =
                List.of(System.getProperty("panampi.script.settings", "").split(" ", -1));
        for (Setting setting : Setting.values()) {
            if (names.contains(setting.name())) {
                set(setting, setting.value());
            }
        }
    }

    /** Names the library whose parameter files count from now on. */
    static synchronized void useFilesOf(Path file) {
        if (!file.equals(library)) {
            library = file;
            files = null;
        }
    }

    /** Returns what the site and the user have written into the library's files. */
    public static synchronized ParameterFiles files() {
        if (files == null) {
            files = new ParameterFiles(System.getenv(), library);
        }
        return files;
    }

    /** Sets a variable, unless the user has. It is for those that no file of the library's can hold. */
    public static synchronized void setUnlessSet(Setting setting) {
        if (read(setting.variable()) == null) {
            set(setting, setting.value());
        }
    }

    /** Sets a variable, unless the user has, or a parameter file has a value for it. */
    public static synchronized void setDefault(Setting setting) {
        if (!files().entries().containsKey(setting.variable())) {
            setUnlessSet(setting);
        }
    }

    /** Sets a variable in any case. */
    public static synchronized void set(Setting setting, String value) {
        OURS.put(setting.variable(), value);
        apply(setting.variable(), value);
    }

    /** Returns the value that the library has been given, by whomever. */
    public static synchronized @Nullable String value(String variable) {
        String value = OURS.containsKey(variable) ? OURS.get(variable) : System.getenv(variable);
        ParameterFiles.Entry entry = value == null ? files().entries().get(variable) : null;
        return entry == null ? value : entry.value();
    }

    /** Returns the entry of a file from which a parameter has its value. Open MPI 5's launcher makes variables of those. */
    public static synchronized ParameterFiles.@Nullable Entry fromFile(String variable) {
        ParameterFiles.Entry entry = files().entries().get(variable);
        String value = System.getenv(variable);
        return entry != null && (value == null || value.equals(entry.value())) ? entry : null;
    }

    /** Says, on one rank of the job, that a file's parameter does not apply. */
    public static void sayOverruled(String parameter, ParameterFiles.Entry entry, String reason) {
        Optional<Launcher> launcher = Launcher.current();
        if (launcher.isEmpty() || launcher.get().rank() == 0) {
            System.err.println("panampi: " + parameter + " = " + entry.value() + " in " + entry.file()
                    + " is overruled " + reason);
        }
    }

    /** Takes our variables out again, once the library has read them. */
    public static synchronized void withdraw() {
        for (Map.Entry<String, Optional<String>> entry : REPLACED.entrySet()) {
            write(entry.getKey(), entry.getValue().orElse(null));
        }
        REPLACED.clear();
    }

    /** Puts back those of some settings that the library has started with, for a part of it that starts late. */
    public static synchronized void reapply(Setting... settings) {
        for (Setting setting : settings) {
            String value = OURS.get(setting.variable());
            if (value != null) {
                apply(setting.variable(), value);
            }
        }
    }

    private static void apply(String name, String value) {
        REPLACED.putIfAbsent(name, Optional.ofNullable(read(name)));
        write(name, value);
    }

    private static @Nullable String read(String name) {
        try (Arena arena = Arena.ofConfined()) {
            long value = Libc.call(GETENV, Libc.string(arena, name), 0, 0);
            return value == 0 ? null : Libc.string(value);
        }
    }

    private static void write(String name, @Nullable String value) {
        try (Arena arena = Arena.ofConfined()) {
            if (value == null) {
                Libc.call(UNSETENV, Libc.string(arena, name), 0, 0);
            } else {
                Libc.call(SETENV, Libc.string(arena, name), Libc.string(arena, value), 1);
            }
        }
    }
}
