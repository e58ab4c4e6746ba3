package io.github.panampi.generator;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;

/** Runs the jextract executable on a piece of C that includes one ABI's headers. */
record Jextract(String executable) {
    /** A C declaration; its kind is the ending of a jextract option: function, constant, var, struct or typedef. */
    record Declaration(String kind, String name) {}

    /** Everything that {@code source} declares, in jextract's order. */
    List<Declaration> declarations(Header header, String source) throws IOException, InterruptedException {
        String dump = String.join(
                "", run(header, source, List.of("--dump-includes", "out/dump")).values());
        return dump.lines()
                .filter(line -> line.startsWith("--include-"))
                .map(line -> line.substring("--include-".length()).split("\\s+", 3))
                .map(words -> new Declaration(words[0], words[1]))
                .toList();
    }

    /** The Java files for the wanted declarations, by file name. */
    SortedMap<String, String> bind(Header header, String source, List<Declaration> wanted)
            throws IOException, InterruptedException {
        List<String> options = new ArrayList<>(List.of("--output", "out"));
        options.addAll(List.of("--target-package", header.packageName()));
        options.addAll(List.of("--header-class-name", header.family().headerClass()));
        wanted.forEach(declaration -> options.addAll(List.of("--include-" + declaration.kind(), declaration.name())));
        return run(header, source, options);
    }

    private SortedMap<String, String> run(Header header, String source, List<String> options)
            throws IOException, InterruptedException {
        Path work = Files.createTempDirectory("panampi-generate");
        try {
            Path out = Files.createDirectory(work.resolve("out"));
            Files.writeString(work.resolve("input.h"), source);
            Files.write(work.resolve("options"), options);
            Path log = work.resolve("log");
            // The process starts in the work directory, where a relative path would mean something else.
            String program = executable.contains("/")
                    ? Path.of(executable).toAbsolutePath().toString()
                    : executable;
            var command = new ProcessBuilder(program, "-I", header.directory().toString(), "@options", "input.h")
                    .directory(work.toFile())
                    .redirectErrorStream(true)
                    .redirectOutput(log.toFile());
            if (start(command).waitFor() != 0) {
                throw new GeneratorException(
                        "jextract failed on the " + header.abi() + " headers:\n" + Files.readString(log));
            }
            return TextFiles.readByName(out);
        } finally {
            TextFiles.deleteTree(work);
        }
    }

    private Process start(ProcessBuilder command) {
        try {
            return command.start();
        } catch (IOException e) {
            throw new GeneratorException("cannot run " + executable
                    + ". Put jextract (https://jdk.java.net/jextract/) on the PATH, or name it in $JEXTRACT. "
                    + e.getMessage());
        }
    }
}
