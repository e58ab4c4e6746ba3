package io.github.panampi.mpi.internal.process;

import static io.github.panampi.mpi.internal.core.Native.onThisRank;

import io.github.panampi.mpi.Command;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Gets the commands of one spawn through the launcher as they are.
 *
 * <p>MPICH sends them as lines of text, at most a thousand in 64 KiB, and Open MPI copies them into one variable. So a
 * command with other than a few plain words goes encoded to a script, which starts it. That script also gives a JVM what
 * only its own host can tell: a locale in which it can read its arguments, and its share of the memory.
 */
final class SpawnWords implements AutoCloseable {
    private static final Pattern PLAIN = Pattern.compile("(?! )[ -\\[\\]-~]+(?<! )");
    private static final int MOST_WORDS = 400;
    private static final int MOST_BYTES = 48 << 10;

    /** As in {@code panampi run}, from four JVMs on a host they divide three quarters of its memory. */
    private static final int JVMS_THAT_FIT = 3;

    private static final Pattern HEAP_CHOICE =
            Pattern.compile("MaxRAM|ErgoHeapSizeLimit|AggressiveHeap|Flags=|OptionsFile=|(^|\\s)@");

    /**
     * Takes "utf8" or "-"; the number of parents on the host or "-"; and the words, as a file or in base 64. Each word
     * ends with a NUL, and the first is the hint "path". MPICH would wait for ever for a program that did not start.
     * The underscores keep its variables apart from those that the user has exported.
     */
    private static final String SCRIPT = """
            _words=();
            take() { while IFS= read -rd '' _word; do _words+=("$_word"); done; };
            if [[ $3 == file ]]; then take <"$4"; else take < <(base64 -d <<<"$4"); fi;
            [[ $1 != utf8 || $(locale charmap 2>/dev/null) == UTF-8 ]] || export LC_ALL=C.UTF-8;
            _options=();
            if [[ $2 != - ]] && ((_n = $2 + ${OMPI_COMM_WORLD_LOCAL_SIZE:-${MPI_LOCALNRANKS:-1}}, _n > 3)); then
            printf -v _share %d.%03d $((75 / _n)) $((75000 / _n % 1000));
            _options=(-XX:MaxRAMPercentage=$_share -XX:ErgoHeapSizeLimit=29g); fi;
            _program=$(PATH=${_words[0]:+${_words[0]}:}$PATH:. type -P -- "${_words[1]}") &&
            exec "$_program" "${_options[@]}" "${_words[@]:2}";
            echo "panampi: cannot spawn ${_words[1]:-the command in $4} on $HOSTNAME" >&2;
            [[ -z $PMI_FD ]] || { sleep 0.1; echo cmd=abort exitcode=127 >&$PMI_FD; };
            exit 127""".replace('\n', ' ');

    private final List<Path> files = new ArrayList<>();

    /** Returns what to give the library for some commands. */
    List<Command> pack(List<Command> commands) {
        int parents = localParents();
        boolean crowded = parents > 0
                && parents + commands.stream().mapToLong(Command::processes).sum() > JVMS_THAT_FIT;
        return commands.stream()
                .map(command -> pack(command, commands.size(), crowded ? parents : 0))
                .toList();
    }

    /** Returns the ranks of this job on this host if {@code panampi run} has started it, and otherwise 0. */
    private static int localParents() {
        String count = System.getenv().getOrDefault("OMPI_COMM_WORLD_LOCAL_SIZE", System.getenv("MPI_LOCALNRANKS"));
        return count == null || System.getProperty("panampi.script.state") == null ? 0 : Integer.parseInt(count);
    }

    private Command pack(Command command, int commands, int parents) {
        List<String> words = new ArrayList<>(List.of(command.program()));
        words.addAll(command.arguments());
        boolean jvm = command.program().endsWith("/java") || command.program().equals("java");
        boolean sharing = jvm && parents > 0 && !choosesItsHeap(command);
        byte[] bytes = (command.hints().getOrDefault("path", "") + "\0" + String.join("\0", words) + "\0")
                .getBytes(StandardCharsets.UTF_8);
        if (!sharing
                && words.size() <= MOST_WORDS / commands
                && bytes.length <= MOST_BYTES / commands
                && words.stream().allMatch(PLAIN.asMatchPredicate())) {
            return command;
        }
        boolean ascii = words.stream().allMatch(StandardCharsets.US_ASCII.newEncoder()::canEncode);
        String encoded = Base64.getEncoder().encodeToString(bytes);
        boolean inline = encoded.length() <= MOST_BYTES / commands;
        List<String> arguments = List.of(
                "bash",
                "--norc",
                "-c",
                SCRIPT,
                "panampi-spawn",
                jvm && !ascii ? "utf8" : "-",
                sharing ? Integer.toString(command.hints().containsKey("host") ? 0 : parents) : "-",
                inline ? "inline" : "file",
                inline ? encoded : store(bytes).toString());
        return new Command("/usr/bin/env", arguments, command.processes(), command.hints());
    }

    /** {@code -Xmx} wins by itself. A file of options may lie on another host, so it counts as a choice. */
    private static boolean choosesItsHeap(Command command) {
        Stream<String> variables = Stream.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS")
                .map(name -> System.getenv().getOrDefault(name, ""));
        Stream<String> options = command.arguments().stream().takeWhile(word -> !word.matches("-cp|-classpath|-jar"));
        return Stream.concat(options, variables).anyMatch(HEAP_CHOICE.asPredicate());
    }

    /** The home folder is the one that hosts are most likely to share. */
    private Path store(byte[] bytes) {
        try {
            Path home = Path.of(System.getProperty("user.home"));
            Path file = Files.isWritable(home)
                    ? Files.createTempFile(home, ".panampi-spawn", null)
                    : Files.createTempFile("panampi-spawn", null);
            files.add(file);
            return Files.write(file, bytes).toAbsolutePath();
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot store the long arguments of a command to spawn" + onThisRank(), e);
        }
    }

    /** Removes the files, which the new processes have read by the time that the spawn returns. */
    @Override
    public void close() {
        for (Path file : files) {
            var _ = file.toFile().delete();
        }
    }
}
