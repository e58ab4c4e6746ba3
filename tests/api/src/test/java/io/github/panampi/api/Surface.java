package io.github.panampi.api;

import com.sun.source.util.JavacTask;
import com.sun.source.util.Trees;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;
import javax.tools.JavaCompiler;
import javax.tools.ToolProvider;

/** What a user's compiler sees of one artifact. No class is loaded, so no native library is either. */
final class Surface {
    private final Artifact artifact;
    private final Elements elements;
    private final Types types;
    private final Trees trees;
    private final List<TypeElement> exported;

    /** Hand-written packages are read from their sources, which have the comments too. */
    Surface(Artifact artifact) {
        this.artifact = artifact;
        List<Path> sources = artifact.generated()
                ? List.of()
                : artifact.packages().stream()
                        .flatMap(name -> javaFiles(artifact.sources().resolve(name.replace('.', '/'))))
                        .toList();
        // The artifact comes first, since two jars have the package mpi.
        String classPath = artifact.jar() + File.pathSeparator + System.getProperty("java.class.path");
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        JavacTask task = (JavacTask) compiler.getTask(
                null,
                null,
                problem -> {
                    throw new AssertionError(problem.toString());
                },
                List.of("-proc:none", "-encoding", "UTF-8", "-cp", classPath),
                null,
                compiler.getStandardFileManager(null, null, null).getJavaFileObjectsFromPaths(sources));
        elements = task.getElements();
        types = task.getTypes();
        trees = Trees.instance(task);
        exported = artifact.packages().stream()
                .flatMap(name -> withNested(elements.getPackageElement(name)))
                .filter(type -> artifact.generated() || isFromSource(type))
                .sorted(Comparator.comparing(TypeElement::toString))
                .toList();
    }

    Artifact artifact() {
        return artifact;
    }

    /** Returns the types that users can name, nested ones too. */
    List<TypeElement> types() {
        return exported;
    }

    boolean isExported(TypeMirror type) {
        return exported.contains(types.asElement(type));
    }

    private boolean isFromSource(TypeElement type) {
        return elements.getFileObjectOf(type).getName().endsWith(".java");
    }

    private static Stream<TypeElement> withNested(Element owner) {
        return ElementFilter.typesIn(owner.getEnclosedElements()).stream()
                .filter(Surface::isVisible)
                .flatMap(type -> Stream.concat(Stream.of(type), withNested(type)));
    }

    /** Returns a type's fields, constructors and methods, with those that it inherits from types users cannot name. */
    List<Element> members(TypeElement type) {
        return elements.getAllMembers(type).stream()
                .filter(member -> !(member instanceof TypeElement) && isVisible(member))
                .filter(member -> member.getEnclosingElement().equals(type) || !isVisible(member.getEnclosingElement()))
                .map(Element.class::cast)
                .toList();
    }

    /** Returns the nearest supertypes that users can name. */
    List<TypeMirror> supertypes(TypeMirror type) {
        List<TypeMirror> found = new ArrayList<>();
        for (TypeMirror supertype : types.directSupertypes(type)) {
            found.addAll(isVisible(types.asElement(supertype)) ? List.of(supertype) : supertypes(supertype));
        }
        return found;
    }

    /** Returns a member's type, with the type arguments that a class gives to its supertypes. */
    TypeMirror typeOf(Element member, TypeElement owner) {
        return member.getEnclosingElement().equals(owner)
                ? member.asType()
                : types.asMemberOf((DeclaredType) owner.asType(), member);
    }

    /** Tells whether an element has a comment, inherits one, or was written by the compiler. */
    boolean isDocumented(Element element) {
        return elements.getDocComment(element) != null
                || element.getAnnotation(Override.class) != null
                || !isInSourceText(element);
    }

    private boolean isInSourceText(Element element) {
        return trees.getTree(element) != null && elements.getOrigin(element) == Elements.Origin.EXPLICIT;
    }

    static boolean isVisible(Element element) {
        return element.getModifiers().contains(Modifier.PUBLIC)
                || element.getModifiers().contains(Modifier.PROTECTED);
    }

    private static Stream<Path> javaFiles(Path folder) {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> file.toString().endsWith(".java")).toList().stream();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
