package io.github.panampi.tests.shmem;

import io.github.panampi.memory.Scope;
import io.github.panampi.shmem.Shmem;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What the chapters of the OpenSHMEM tests share. They run under {@link ShmemTest}, and by {@link AllChapters}. */
abstract class Chapter {
    Shmem shmem;
    int me;
    int pes;
    int next;
    int previous;
    private Scope scope;

    @BeforeEach
    void begin(Shmem runtime) {
        shmem = runtime;
        me = shmem.myPe();
        pes = shmem.peCount();
        next = (me + 1) % pes;
        previous = (me + pes - 1) % pes;
        scope = shmem.scope();
    }

    /** Has something closed after the test. */
    <R extends AutoCloseable> R own(R resource) {
        return scope.own(resource);
    }

    /** A PE that has failed must not wait for the others, so only a test that passed is cleaned up. */
    @RegisterExtension
    final AfterEachCallback cleanUp = context -> {
        if (scope != null && context.getExecutionException().isEmpty()) {
            end();
        }
    };

    void end() {
        scope.close();
    }
}
