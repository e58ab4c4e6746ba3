package io.github.panampi.tests.collectives;

import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Scope;
import io.github.panampi.mpi.CollectiveRequests;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.PersistentRequest;
import io.github.panampi.mpi.Request;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A form of the collectives together with a kind of memory. */
enum Way {
    BLOCKING_ON_HEAP,
    BLOCKING_IN_SCOPE,
    NONBLOCKING_ON_HEAP,
    NONBLOCKING_IN_SCOPE,
    PERSISTENT_ON_HEAP,
    PERSISTENT_IN_SCOPE;

    /** A test that takes each way. */
    @Retention(RetentionPolicy.RUNTIME)
    @ParameterizedTest
    @EnumSource(Way.class)
    @interface Each {}

    boolean isPersistent() {
        return name().startsWith("PERSISTENT");
    }

    /** Returns a buffer that holds the array's values, which on the heap is the array itself. */
    <A> Buf<A> hold(Scope scope, Buf<A> array) {
        if (name().endsWith("HEAP")) {
            return array;
        }
        Buf<A> buf = scope.allocate(array.type(), array.count());
        buf.copyFrom(array.toArray());
        return buf;
    }

    /** Completes the operation of a name, which every form must have with the same parameters. */
    void run(Comm comm, String operation, Object... arguments) {
        if (name().startsWith("BLOCKING")) {
            invoke(Comm.class, comm, void.class, operation, arguments);
            return;
        }
        CollectiveRequests<?> form = isPersistent() ? comm.persistent() : comm.nonblocking();
        try (Request request = (Request) invoke(CollectiveRequests.class, form, Request.class, operation, arguments)) {
            if (request instanceof PersistentRequest persistent) {
                persistent.start();
            }
            request.await();
        }
    }

    private static Object invoke(Class<?> api, Object target, Class<?> returns, String name, Object[] arguments) {
        Method method = Stream.of(api.getMethods())
                .filter(candidate -> candidate.getName().equals(name) && candidate.getReturnType() == returns)
                .findFirst()
                .orElseThrow();
        try {
            return method.invoke(target, arguments);
        } catch (InvocationTargetException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw (RuntimeException) e.getCause();
        } catch (IllegalAccessException e) {
            throw new LinkageError(name, e);
        }
    }
}
