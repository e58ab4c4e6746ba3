package io.github.panampi.tests.openmpi;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.panampi.tests.support.Project;
import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.constantpool.MemberRefEntry;
import java.lang.classfile.constantpool.PoolEntry;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Finds the methods of the binding that no test names. */
class CoverageTest {
    @Test
    void everyPublicAndProtectedMethodIsCalledByATest() throws Exception {
        Set<Method> uncalled = new HashSet<>();
        try (FileSystem jar = FileSystems.newFileSystem(
                Project.root().resolve("bindings/compat-openmpi/target/panampi-compat-openmpi.jar"))) {
            for (Path file : classFiles(jar.getPath("mpi"))) {
                Class<?> type = load(ClassFile.of().parse(file).thisClass().asInternalName());
                Stream.of(type.getDeclaredMethods())
                        .filter(method -> Modifier.isPublic(type.getModifiers()) && isApi(method))
                        .forEach(uncalled::add);
            }
        }
        assertThat(uncalled).hasSizeGreaterThan(450);

        for (Path file : classFiles(Path.of(CoverageTest.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI()))) {
            for (PoolEntry entry : ClassFile.of().parse(file).constantPool()) {
                if (entry instanceof MemberRefEntry call
                        && call.owner().asInternalName().matches("mpi/.*|.*/openmpi/.*")) {
                    resolve(
                                    load(call.owner().asInternalName()),
                                    call.name().stringValue() + call.type().stringValue())
                            .ifPresent(uncalled::remove);
                }
            }
        }
        assertThat(uncalled).isEmpty();
    }

    /** A public class has a bridge for each method of a hidden superclass. Other bridges only stand for an override. */
    private static boolean isApi(Method method) {
        boolean forOverride = method.isBridge() && method.getName().matches("i?[dD]up.*|clone");
        // Only the binding itself calls these two, or Object's callers do.
        boolean calledBack = method.getName().matches("newData|hashCode");
        return (method.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0 && !forOverride && !calledBack;
    }

    private static Optional<Method> resolve(Class<?> owner, String signature) {
        return Stream.<Class<?>>iterate(owner, Objects::nonNull, Class::getSuperclass)
                .flatMap(type -> Stream.of(type.getDeclaredMethods()))
                .filter(method -> signature.equals(method.getName()
                        + MethodType.methodType(method.getReturnType(), method.getParameterTypes())
                                .toMethodDescriptorString()))
                .findFirst();
    }

    private static Class<?> load(String internalName) throws ClassNotFoundException {
        return Class.forName(internalName.replace('/', '.'), false, CoverageTest.class.getClassLoader());
    }

    private static List<Path> classFiles(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(file -> file.toString().endsWith(".class")).toList();
        }
    }
}
