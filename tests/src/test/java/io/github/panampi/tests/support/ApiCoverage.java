package io.github.panampi.tests.support;

import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.constantpool.MemberRefEntry;
import java.lang.classfile.constantpool.PoolEntry;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Compares the methods that a jar offers with those that a module's tests name. */
public final class ApiCoverage {
    private ApiCoverage() {}

    /** Returns the public and protected methods of the public classes in a module's jar. */
    public static Set<Method> offeredBy(String module, String artifact) throws IOException, ClassNotFoundException {
        Set<Method> offered = new HashSet<>();
        try (FileSystem jar =
                FileSystems.newFileSystem(Project.root().resolve(module + "/target/" + artifact + ".jar"))) {
            for (ClassModel model : classesIn(jar.getPath("/"))) {
                Class<?> type = load(model.thisClass().asInternalName());
                Stream.of(type.getDeclaredMethods())
                        .filter(_ -> Modifier.isPublic(type.getModifiers()))
                        .filter(method -> (method.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0)
                        .forEach(offered::add);
            }
        }
        return offered;
    }

    /** Returns the methods that a module's tests call or refer to. */
    public static Set<Method> calledBy(String module) throws IOException, ClassNotFoundException {
        Set<Method> called = new HashSet<>();
        for (ClassModel model : classesIn(Project.root().resolve(module + "/target/test-classes"))) {
            for (PoolEntry entry : model.constantPool()) {
                if (entry instanceof MemberRefEntry call) {
                    Stream.<Class<?>>iterate(
                                    load(call.owner().asInternalName()), Objects::nonNull, Class::getSuperclass)
                            .flatMap(type -> Stream.of(type.getDeclaredMethods()))
                            .filter(method -> call.name().equalsString(method.getName())
                                    && call.type().equalsString(descriptor(method)))
                            .findFirst()
                            .ifPresent(called::add);
                }
            }
        }
        return called;
    }

    private static String descriptor(Method method) {
        return MethodType.methodType(method.getReturnType(), method.getParameterTypes())
                .toMethodDescriptorString();
    }

    private static Class<?> load(String internalName) throws ClassNotFoundException {
        return Class.forName(internalName.replace('/', '.'), false, ApiCoverage.class.getClassLoader());
    }

    private static List<ClassModel> classesIn(Path folder) throws IOException {
        List<ClassModel> classes = new ArrayList<>();
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file :
                    files.filter(path -> path.toString().endsWith(".class")).toList()) {
                classes.add(ClassFile.of().parse(file));
            }
        }
        classes.removeIf(ClassModel::isModuleInfo);
        return classes;
    }
}
