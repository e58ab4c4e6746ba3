package io.github.panampi.cli;

import io.github.panampi.launch.LaunchException;
import java.io.IOException;
import java.io.InputStream;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.zip.ZipException;

/** What the ranks will run. It is checked here, so that a mistake is reported once and not by every rank. */
record Program(String classPath, String mainClass) {
    static Program inJar(Path jar) throws IOException {
        if (!Files.isRegularFile(jar)) {
            throw new LaunchException("There is no jar at " + jar + ".");
        }
        try (JarFile file = new JarFile(jar.toFile())) {
            Manifest manifest = file.getManifest();
            String main = manifest == null ? null : manifest.getMainAttributes().getValue(Attributes.Name.MAIN_CLASS);
            if (main == null) {
                throw new LaunchException(
                        jar + " has no Main-Class in its manifest. Name the class: -cp " + jar + " MainClass");
            }
            return onClassPath(List.of(jar.toAbsolutePath()), main.strip());
        } catch (ZipException e) {
            throw new LaunchException(jar + " is not a jar: " + e.getMessage());
        }
    }

    static Program onClassPath(List<Path> classPath, String name) throws IOException {
        String internalName = name.replace('.', '/');
        try (URLClassLoader loader = ClassPath.loader(classPath);
                InputStream in = loader.getResourceAsStream(internalName + ".class")) {
            if (in == null) {
                throw new LaunchException("There is no class " + name + " on the class path ("
                        + ClassPath.join(classPath) + "). " + advice(name));
            }
            requireMain(ClassFile.of().parse(in.readAllBytes()), name);
        } catch (IllegalArgumentException e) {
            throw new LaunchException("Class " + name + " cannot be read: " + e.getMessage() + ". Compile it again.");
        }
        return new Program(ClassPath.join(classPath), name);
    }

    private static String advice(String name) {
        if (name.endsWith(".jar")) {
            return "To run a jar, put -jar before it.";
        }
        if (name.endsWith(".class")) {
            return "Leave out '.class'.";
        }
        if (Files.isRegularFile(Path.of(name + ".java"))) {
            return "To run the source file, name it: " + name + ".java";
        }
        if (Files.isRegularFile(Path.of(name))) {
            return "To run that file as source, give it a name that ends in .java, in lower case.";
        }
        return "Check its spelling and package, and -cp.";
    }

    /** Reads the class without loading it, which could take JVM options that only the ranks have. */
    private static void requireMain(ClassModel model, String name) {
        String actual = model.thisClass().asInternalName().replace('/', '.');
        if (!actual.equals(name.replace('/', '.'))) {
            throw new LaunchException("The class's full name is " + actual
                    + ". Use that, with the folder above its packages on the class path.");
        }
        boolean mayInherit = !model.interfaces().isEmpty()
                || model.superclass()
                        .filter(parent -> !parent.name().equalsString("java/lang/Object"))
                        .isPresent();
        if (!mayInherit
                && model.methods().stream()
                        .noneMatch(method -> method.methodName().equalsString("main"))) {
            throw new LaunchException("Class " + name + " has no main method.");
        }
    }
}
