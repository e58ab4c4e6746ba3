package io.github.panampi.cli;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.util.JavacTask;
import io.github.panampi.launch.Installations;
import io.github.panampi.launch.LaunchException;
import java.io.File;
import java.io.IOException;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.JavaCompiler;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/** A program given as source. It is compiled once, here, where {@code java File.java} would compile it on each rank. */
final class SourceFile extends SimpleJavaFileObject {

    private final Path file;
    private final String text;

    private SourceFile(Path file, String text) {
        super(file.toUri(), Kind.SOURCE);
        this.file = file;
        this.text = text;
    }

    /** Compiles a file, and the files of its source tree that it uses, into a folder that goes when this JVM ends. */
    static Program compile(Path file, List<Path> classPath, List<String> jvmOptions, boolean oneHost)
            throws IOException {
        SourceFile source = read(file);
        List<String> options = languageOptions(jvmOptions);
        CompilationUnitTree unit =
                source.task(Writer.nullWriter(), options).parse().iterator().next();
        String packageName =
                unit.getPackageName() == null ? "" : unit.getPackageName().toString();

        // Hosts often share the home folder, and seldom /tmp.
        Path classes = oneHost
                ? Files.createTempDirectory("panampi-classes")
                : Files.createTempDirectory(Files.createDirectories(Installations.cache()), "classes");
        classes.toFile().deleteOnExit();
        String libraries =
                String.join(File.pathSeparator, ClassPath.join(classPath), Jars.libraries(), Jars.named("jspecify"));
        options.addAll(List.of("-g", "-d", classes.toString(), "-cp", libraries));
        options.addAll(List.of("-sourcepath", source.treeRoot(packageName), "-Xprefer:source"));

        StringWriter messages = new StringWriter();
        boolean compiled = source.task(messages, options).call();
        try (Stream<Path> files = Files.walk(classes)) {
            files.forEach(path -> path.toFile().deleteOnExit());
        }
        if (!compiled) {
            throw new LaunchException(
                    file + " does not compile.\n" + messages.toString().stripTrailing());
        }
        String prefix = packageName.isEmpty() ? "" : packageName + ".";
        return new Program(classes + File.pathSeparator + ClassPath.join(classPath), prefix + source.mainClass(unit));
    }

    private static SourceFile read(Path file) throws IOException {
        if (!Files.isRegularFile(file)) {
            throw new LaunchException("There is no source file at " + file + ".");
        }
        return new SourceFile(file, SourceTree.read(file));
    }

    /** Picks the JVM options that the compiler must also see. */
    private static List<String> languageOptions(List<String> jvmOptions) {
        List<String> options = new ArrayList<>(List.of("-proc:none"));
        for (String option : jvmOptions) {
            if (option.equals("--enable-preview")) {
                options.addAll(List.of(
                        option, "--source", Integer.toString(Runtime.version().feature())));
            } else if (option.startsWith("--add-modules=")) {
                options.add(option);
            }
        }
        return options;
    }

    private JavacTask task(Writer messages, List<String> options) {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        SourceTree files = new SourceTree(compiler.getStandardFileManager(null, null, null));
        try {
            return (JavacTask) compiler.getTask(messages, files, null, options, null, List.of(this));
        } catch (IllegalArgumentException e) {
            throw new LaunchException("The compiler refuses an option: " + e.getMessage());
        }
    }

    /** Returns the folder above the file's packages, or nothing if it lies elsewhere or in a module. */
    private String treeRoot(String packageName) {
        String folder = file.toAbsolutePath().normalize().resolveSibling("") + "/";
        String packages = packageName.isEmpty() ? "" : packageName.replace('.', '/') + "/";
        if (!folder.endsWith("/" + packages)) {
            return "";
        }
        String root = folder.substring(0, folder.length() - packages.length());
        return Files.exists(Path.of(root, "module-info.java")) ? "" : root;
    }

    /** A compact source file has been parsed into a class too. */
    private String mainClass(CompilationUnitTree unit) {
        return unit.getTypeDecls().stream()
                .flatMap(declaration -> declaration instanceof ClassTree type ? Stream.of(type) : Stream.empty())
                .filter(type -> type.getMembers().stream()
                        .anyMatch(member -> member instanceof MethodTree method
                                && method.getName().contentEquals("main")))
                .map(type -> type.getSimpleName().toString())
                .findFirst()
                .orElseThrow(() -> new LaunchException(file + " has no main method."));
    }

    @Override
    public String getName() {
        return file.toString();
    }

    @Override
    public CharSequence getCharContent(boolean ignoreEncodingErrors) {
        return text;
    }

    /** As under {@code java File.java}, a public class need not be named after the file. */
    @Override
    public boolean isNameCompatible(String simpleName, Kind kind) {
        return kind == Kind.SOURCE && !simpleName.endsWith("-info");
    }
}
