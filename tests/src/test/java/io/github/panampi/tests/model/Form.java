package io.github.panampi.tests.model;

import io.github.panampi.mpi.CollectiveRequests;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Feature;
import io.github.panampi.mpi.PersistentRequest;
import io.github.panampi.mpi.Request;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.stream.Stream;

/** The three forms of a collective operation. */
enum Form {
    BLOCKING,
    NONBLOCKING,
    PERSISTENT;

    static Form draw(Trial trial) {
        Form form = Trial.pick(trial.shared, values());
        return form == PERSISTENT && !trial.mpi.supports(Feature.PERSISTENT_COLLECTIVES) ? NONBLOCKING : form;
    }

    /**
     * Runs and checks the operation of a name, which every form must have with the same parameters.
     *
     * @param beforeCheck runs after each round
     */
    void run(Trial trial, Comm comm, String note, Runnable beforeCheck, String name, Object... arguments) {
        trial.describe(this + " " + name + " " + note);
        trial.fill(0);
        if (this == BLOCKING) {
            invoke(Comm.class, comm, void.class, name, arguments);
            beforeCheck.run();
            trial.check(0);
            return;
        }
        CollectiveRequests<?> requests = this == PERSISTENT ? comm.persistent() : comm.nonblocking();
        try (Request request = (Request) invoke(CollectiveRequests.class, requests, Request.class, name, arguments)) {
            trial.perhapsCloseDatatypes();
            for (int round = 0; round < (this == PERSISTENT ? 2 : 1); round++) {
                if (request instanceof PersistentRequest persistent) {
                    trial.fill(round);
                    persistent.start();
                }
                request.await();
                beforeCheck.run();
                trial.check(round);
            }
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
            throw new AssertionError(e.getCause().toString(), e.getCause());
        } catch (IllegalAccessException e) {
            throw new LinkageError(name, e);
        }
    }
}
