package io.github.panampi.mpi;

import static io.github.panampi.mpi.internal.core.Native.RUNTIME;
import static io.github.panampi.mpi.internal.core.Native.refuse;

import java.io.File;
import java.lang.module.ResolvedModule;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A program to {@linkplain Comm#spawn spawn}.
 *
 * {@snippet :
 * Comm workers = world.spawn(0, Command.java(Worker.class, "input.txt").times(4));
 * }
 *
 * @param program an executable's path, or its name on the launcher's {@code PATH}
 * @param arguments its arguments, which arrive as they are, in UTF-8
 * @param processes how many copies to start
 * @param hints where and how, such as "host" and "wdir"
 */
public record Command(String program, List<String> arguments, int processes, Map<String, String> hints) {
    /** Linux's limit for one argument, and its usual one for all, less room for the environment. */
    private static final int MOST_BYTES_EACH = 128 << 10;

    private static final int MOST_BYTES = (2 << 20) - MOST_BYTES_EACH;

    /** Copies the collections, and checks that there is something to start, with arguments that a process can have. */
    public Command {
        arguments = List.copyOf(arguments);
        hints = Map.copyOf(hints);
        if (program.isEmpty() || processes < 1) {
            throw refuse("A command needs a program and a process or more, not " + processes + " of '" + program + "'");
        }
        checkArguments(arguments);
        hints.forEach((key, value) -> {
            if ((key + value).contains("\n")) {
                throw refuse("The launcher cannot take the hint '" + key + "', which has a line break");
            }
        });
    }

    private static void checkArguments(List<String> arguments) {
        CharsetEncoder utf8 = StandardCharsets.UTF_8.newEncoder();
        long total = 0;
        for (String argument : arguments) {
            if (argument.indexOf('\0') >= 0 || !utf8.canEncode(argument)) {
                throw refuse(
                        "A process cannot have an argument with a NUL or an unpaired surrogate: send it as a message");
            }
            int bytes = argument.getBytes(StandardCharsets.UTF_8).length + 1;
            total += bytes + Long.BYTES;
            if (bytes > MOST_BYTES_EACH || total > MOST_BYTES) {
                throw refuse("A process's arguments may take 128 KiB each, and " + (MOST_BYTES >> 10)
                        + " KiB together: send more as a message");
            }
        }
    }

    /** Returns one process of a program. */
    public static Command of(String program, String... arguments) {
        return new Command(program, List.of(arguments), 1, Map.of());
    }

    /** Returns one JVM that runs a main class, with this one's {@code java}, class path and MPI library. */
    public static Command java(Class<?> main, String... arguments) {
        return java(List.of(), main, arguments);
    }

    /** Returns one JVM as {@link #java(Class, String...)} does, with options such as {@code -Xmx4g}. */
    public static Command java(List<String> options, Class<?> main, String... arguments) {
        List<String> words = new ArrayList<>(List.of("--enable-native-access=ALL-UNNAMED"));
        RUNTIME.libraryPath().ifPresent(library -> words.add("-Dpanampi.library=" + library));
        words.addAll(options);
        words.addAll(List.of("-cp", classPath(main), main.getName()));
        words.addAll(List.of(arguments));
        return new Command(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(), words, 1, Map.of());
    }

    /** The entries are absolute, since the launcher chooses the new processes' working directory. */
    private static String classPath(Class<?> main) {
        Set<String> entries = new LinkedHashSet<>();
        for (String entry : System.getProperty("java.class.path", "").split(File.pathSeparator, -1)) {
            if (!entry.isEmpty()) {
                entries.add(Path.of(entry).toAbsolutePath().toString());
            }
        }
        for (ResolvedModule module : ModuleLayer.boot().configuration().modules()) {
            module.reference()
                    .location()
                    .filter(location -> "file".equals(location.getScheme()))
                    .ifPresent(location -> entries.add(Path.of(location).toString()));
        }
        CodeSource source = main.getProtectionDomain().getCodeSource();
        if (source != null
                && source.getLocation() != null
                && source.getLocation().getPath().endsWith(".java")) {
            throw refuse(main.getName() + " was compiled in memory, where no other JVM can load it:"
                    + " compile it with javac, or start it with 'panampi run'");
        }
        return String.join(File.pathSeparator, entries);
    }

    /** Returns the same command for a number of processes. */
    public Command times(int processes) {
        return new Command(program, arguments, processes, hints);
    }

    /** Returns the same command with other hints. */
    public Command withHints(Map<String, String> hints) {
        return new Command(program, arguments, processes, hints);
    }
}
