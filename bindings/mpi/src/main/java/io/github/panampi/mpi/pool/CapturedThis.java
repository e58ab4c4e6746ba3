package io.github.panampi.mpi.pool;

import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.lang.invoke.MethodHandleInfo;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds out whether a task cannot be serialized because it has captured {@code this}, which no line of its source shows. */
final class CapturedThis extends ObjectOutputStream {
    /** A function, and the object that encloses it. */
    private record Capture(String function, Object owner) {}

    private final List<Capture> captures = new ArrayList<>();

    private CapturedThis() throws IOException {
        super(OutputStream.nullOutputStream());
        enableReplaceObject(true);
    }

    /** Returns what to tell the program, if that is the reason. */
    static Optional<String> explain(Object task) {
        List<Capture> captures = new ArrayList<>();
        serializes(task, captures);
        return captures.stream()
                .filter(capture -> !serializes(capture.owner, new ArrayList<>()))
                .findFirst()
                .map(capture -> capture.function + " captures 'this', a "
                        + capture.owner.getClass().getName()
                        + " that cannot be serialized. Copy the fields that it uses into local variables, and make the"
                        + " methods that it calls static");
    }

    private static boolean serializes(Object value, List<Capture> met) {
        try (CapturedThis stream = new CapturedThis()) {
            try {
                stream.writeObject(value);
                return true;
            } finally {
                met.addAll(stream.captures);
            }
        } catch (IOException e) {
            return false;
        }
    }

    /** Replaces nothing, but sees each object. */
    @Override
    protected Object replaceObject(Object next) {
        if (next instanceof SerializedLambda lambda) {
            if (isOnThis(lambda)) {
                captures.add(new Capture(
                        "A lambda in " + lambda.getCapturingClass().replace('/', '.'), lambda.getCapturedArg(0)));
            }
        } else if (next.getClass().getEnclosingClass() != null) {
            Arrays.stream(next.getClass().getDeclaredFields())
                    .filter(field -> field.isSynthetic() && field.getName().startsWith("this$"))
                    .forEach(field -> noteOuter(next, field));
        }
        return next;
    }

    /** Such a lambda calls an instance method, on an object of the class that it is written in. */
    private static boolean isOnThis(SerializedLambda lambda) {
        if (lambda.getImplMethodKind() == MethodHandleInfo.REF_invokeStatic
                || lambda.getImplMethodKind() == MethodHandleInfo.REF_newInvokeSpecial
                || lambda.getCapturedArgCount() == 0) {
            return false;
        }
        String home = lambda.getCapturingClass().replace('/', '.');
        return Stream.<Class<?>>iterate(lambda.getCapturedArg(0).getClass(), Objects::nonNull, Class::getSuperclass)
                .anyMatch(type -> type.getName().equals(home));
    }

    private void noteOuter(Object inner, Field field) {
        try {
            if (field.trySetAccessible()) {
                Optional.ofNullable(field.get(inner))
                        .ifPresent(outer -> captures.add(new Capture(
                                "The inner class " + inner.getClass().getName(), outer)));
            }
        } catch (IllegalAccessException e) {
            throw new AssertionError("The field was made accessible", e);
        }
    }
}
