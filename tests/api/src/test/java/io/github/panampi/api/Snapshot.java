package io.github.panampi.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.lang.module.ModuleDescriptor.Requires;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.Parameterizable;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeMirror;

/** An artifact's API as text: a line for each type, and an indented one for each of its members. */
final class Snapshot {
    /** Public goes without saying, and the others are no concern of a caller's. */
    private static final Set<Modifier> LEFT_OUT =
            Set.of(Modifier.PUBLIC, Modifier.SYNCHRONIZED, Modifier.NATIVE, Modifier.VOLATILE, Modifier.TRANSIENT);

    private static final Pattern WELL_KNOWN = Pattern.compile(
            "\\b(java\\.lang(\\.foreign|\\.annotation)?|java\\.util|org\\.jspecify\\.annotations)\\.(?=[A-Z@])");

    private final Surface surface;

    Snapshot(Surface surface) {
        this.surface = surface;
    }

    List<String> lines() {
        List<String> lines = new ArrayList<>(module());
        for (TypeElement type : surface.types()) {
            if (!surface.artifact().generated()) {
                lines.add(shorten(type(type)));
                surface.members(type).stream()
                        .sorted(Comparator.comparing((Element member) ->
                                        member.getSimpleName().toString())
                                .thenComparing(member -> member(member, type)))
                        .forEach(member -> lines.add("  " + shorten(member(member, type))));
            } else if (!type.getNestingKind().isNested()) {
                lines.add(shorten(type(type)));
                lines.add("  " + digest(type));
            }
        }
        return lines;
    }

    private List<String> module() {
        var module = surface.artifact().module();
        if (module.isAutomatic()) {
            return List.of();
        }
        Stream<String> implied = module.requires().stream()
                .filter(requires -> requires.modifiers().contains(Requires.Modifier.TRANSITIVE))
                .map(requires -> "  requires transitive " + requires.name())
                .sorted();
        return Stream.concat(Stream.of("module " + module.name()), implied).toList();
    }

    /** Returns the signatures of a type and of its members, with all names in full. */
    Stream<String> signatures(TypeElement type) {
        return Stream.concat(
                Stream.of(type(type)), surface.members(type).stream().map(member -> member(member, type)));
    }

    /** A header class has thousands of members, whose changes the generated sources' own diff shows. */
    private String digest(TypeElement type) {
        List<String> signatures = surface.types().stream()
                .filter(other ->
                        other.equals(type) || other.getEnclosingElement().equals(type))
                .flatMap(this::signatures)
                .sorted()
                .toList();
        CRC32 checksum = new CRC32();
        checksum.update(String.join("\n", signatures).getBytes(UTF_8));
        return signatures.size() + " signatures, CRC-32 " + Long.toHexString(checksum.getValue());
    }

    private String type(TypeElement type) {
        List<String> retentionAndTargets = type.getAnnotationMirrors().stream()
                .map(Object::toString)
                .filter(annotation -> annotation.startsWith("@java.lang.annotation."))
                .toList();
        List<String> supertypes = surface.supertypes(type.asType()).stream()
                .map(TypeMirror::toString)
                .filter(name -> !name.equals("java.lang.Object"))
                .distinct()
                .sorted()
                .toList();
        List<String> permitted = type.getPermittedSubclasses().stream()
                .filter(surface::isExported)
                .map(TypeMirror::toString)
                .sorted()
                .toList();
        return list("", retentionAndTargets, " ", " ")
                + modifiers(type)
                + type.getKind().name().toLowerCase(Locale.ROOT).replace("_type", "")
                + " " + type
                + typeParameters(type)
                + list(
                        "(",
                        type.getRecordComponents().stream()
                                .map(Element::getSimpleName)
                                .toList(),
                        ", ",
                        ")")
                + list(" extends ", supertypes, ", ", "")
                + list(" permits ", permitted, ", ", "");
    }

    private String member(Element member, TypeElement owner) {
        if (member instanceof VariableElement field) {
            // A user's compiler copies a constant into the user's class.
            Object constant = field.getConstantValue();
            return modifiers(field) + surface.typeOf(field, owner) + " " + field.getSimpleName()
                    + (constant == null ? "" : " = " + constant);
        }
        ExecutableElement method = (ExecutableElement) member;
        ExecutableType signature = (ExecutableType) surface.typeOf(method, owner);
        String parameters = list("", signature.getParameterTypes(), ", ", "");
        return modifiers(method)
                + (method.getTypeParameters().isEmpty() ? "" : typeParameters(method) + " ")
                + (method.getKind() == ElementKind.CONSTRUCTOR
                        ? "new"
                        : signature.getReturnType() + " " + method.getSimpleName())
                + "(" + (method.isVarArgs() ? parameters.replaceFirst("\\[]$", "...") : parameters) + ")"
                + list(" throws ", signature.getThrownTypes(), ", ", "")
                + (method.getDefaultValue() == null ? "" : " default " + method.getDefaultValue());
    }

    private static String modifiers(Element element) {
        List<Modifier> shown = element.getModifiers().stream()
                .filter(modifier -> !LEFT_OUT.contains(modifier))
                .filter(modifier ->
                        modifier != Modifier.ABSTRACT || !element.getKind().isInterface())
                .toList();
        return list("", shown, " ", " ");
    }

    private static String typeParameters(Parameterizable element) {
        List<String> parameters = element.getTypeParameters().stream()
                .map(parameter -> parameter + list(" extends ", parameter.getBounds(), " & ", ""))
                .map(parameter -> parameter.replaceFirst(" extends java.lang.Object$", ""))
                .toList();
        return list("<", parameters, ", ", ">");
    }

    private static String list(String before, Collection<?> items, String between, String after) {
        return items.isEmpty() ? "" : items.stream().map(Object::toString).collect(joining(between, before, after));
    }

    private static String shorten(String line) {
        return WELL_KNOWN.matcher(line.replace("io.github.panampi.", "")).replaceAll("");
    }
}
