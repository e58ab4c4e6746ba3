package io.github.panampi.tests.safety;

import io.github.panampi.lifecycle.Resource.Release;
import io.github.panampi.memory.Scope;
import io.github.panampi.tests.safety.Model.Member;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;
import java.util.logging.LogManager;

/** Rank 1 leaves in one of many ways while rank 0 waits for a barrier that never comes. */
final class Leaver {
    static final String HOOK = "the hook ran";
    static final String SLOW_HOOK = "the slow hook finished";
    static final String HANDLER = "the handler got";

    enum Way {
        THROW_IN_RUN,
        FULL_HEAP_IN_RUN,
        FULL_HEAP_IN_BLOCK,
        FULL_HEAP_IN_MAIN,
        STACK_OVERFLOW,
        THROW_IN_BLOCK,
        THROW_IN_SCOPE,
        THROW_BESIDE_THREAD,
        THROW_ON_WORKER,
        THROW_ON_CALLING_WORKER,
        THROW_THROUGH_FINALLY,
        THROW_AND_CATCH,
        THROW_WITH_EARLIER_HANDLER,
        EXIT_3,
        EXIT_0,
        EXIT_3_WITH_CLOSING_HOOKS,
        EXIT_3_WITH_STUCK_HOOK,
        EXIT_3_AFTER_LOGGING_SETUP,
        EXIT_3_AFTER_LOGGING_RESET,
        HALT_3,
        ABORT_7,
        WAIT_FOR_SIGNAL
    }

    private static Object[] hoard;

    private Leaver() {}

    public static void main(String[] args) throws Exception {
        Model model = Model.valueOf(args[0]);
        switch (Way.valueOf(args[1])) {
            case THROW_IN_RUN ->
                model.run(member -> {
                    meet(member);
                    Thread.setDefaultUncaughtExceptionHandler(Leaver::handle);
                    boom();
                });
            case FULL_HEAP_IN_RUN ->
                model.run(member -> {
                    meet(member);
                    fillHeap();
                });
            case FULL_HEAP_IN_BLOCK -> {
                try (Member _ = meet(model.open())) {
                    fillHeap();
                }
            }
            case FULL_HEAP_IN_MAIN -> {
                meet(model.open());
                fillHeap();
            }
            case STACK_OVERFLOW -> {
                try (Member member = meet(model.open())) {
                    recurse(member, Integer.MAX_VALUE);
                }
            }
            case THROW_IN_BLOCK -> {
                try (Member _ = meet(model.open())) {
                    boom();
                }
            }
            case THROW_IN_SCOPE -> throwInScope(model);
            case THROW_BESIDE_THREAD -> {
                meet(model.open());
                new Thread(Leaver::waitForEver).start();
                Thread.setDefaultUncaughtExceptionHandler(Leaver::handle);
                boom();
            }
            case THROW_ON_WORKER -> {
                meet(model.open());
                new Thread(Leaver::boom, "worker").start();
                waitForEver();
            }
            case THROW_ON_CALLING_WORKER -> {
                Thread.setDefaultUncaughtExceptionHandler(Leaver::handle);
                Runnable work = () -> {
                    meet(model.open());
                    boom();
                };
                new Thread(work, "worker").start();
                waitForEver();
            }
            case THROW_THROUGH_FINALLY -> {
                Member member = meet(model.open());
                try {
                    boom();
                } finally {
                    tidyUp(member::close);
                }
            }
            case THROW_AND_CATCH -> {
                try (Member _ = meet(model.open())) {
                    boom();
                } catch (IllegalStateException e) {
                    System.out.println("caught");
                }
            }
            case THROW_WITH_EARLIER_HANDLER -> {
                Thread.currentThread().setUncaughtExceptionHandler(Leaver::handle);
                meet(model.open());
                boom();
            }
            case EXIT_3 -> exit(meet(model.open()), 3);
            case EXIT_0 -> exit(meet(model.open()), 0);
            case EXIT_3_WITH_CLOSING_HOOKS -> {
                Member member = meet(model.open());
                // The JVM starts hooks in no order, so with this many some come before the runtime's.
                for (int i = 0; i < 200; i++) {
                    Runtime.getRuntime().addShutdownHook(new Thread(member::close));
                }
                System.exit(3);
            }
            case EXIT_3_WITH_STUCK_HOOK -> {
                meet(model.open());
                Runtime.getRuntime().addShutdownHook(new Thread(Leaver::waitForEver));
                System.exit(3);
            }
            case EXIT_3_AFTER_LOGGING_SETUP -> {
                meet(model.open());
                LogManager.getLogManager().readConfiguration();
                System.exit(3);
            }
            case EXIT_3_AFTER_LOGGING_RESET -> {
                meet(model.open());
                LogManager.getLogManager().reset();
                System.exit(3);
            }
            case HALT_3 -> {
                meet(model.open());
                Runtime.getRuntime().halt(3);
            }
            case ABORT_7 -> meet(model.open()).abort(7);
            case WAIT_FOR_SIGNAL -> {
                meet(model.open());
                Runtime.getRuntime().addShutdownHook(new Thread(() -> {
                    LockSupport.parkNanos(Duration.ofMillis(400).toNanos()); // More than Open MPI 5 would allow.
                    System.out.println(SLOW_HOOK);
                }));
                System.out.println("rank 1 is " + ProcessHandle.current().pid());
                waitForEver();
            }
        }
    }

    /** Returns on rank 1 alone. */
    private static Member meet(Member member) {
        member.barrier();
        if (member.rank() == 0) {
            member.barrier();
            System.out.println("rank 0 got past the barrier");
        }
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println(HOOK)));
        return member;
    }

    /** The collective handle is closed first. Neither it nor the local close after it may wait for rank 0. */
    private static void throwInScope(Model model) {
        try (Member member = meet(model.open());
                Scope scope = member.scope()) {
            scope.allocate(64);
            scope.own(new Handle(model.runtime(), Release.LOCAL, () -> {}));
            scope.own(new Handle(model.runtime(), Release.COLLECTIVE, member::barrier));
            boom();
        }
    }

    private static void exit(Member member, int status) {
        try (member) {
            System.exit(status);
        }
    }

    private static void tidyUp(Runnable step) {
        step.run();
    }

    private static void handle(Thread thread, Throwable exception) {
        System.out.println(HANDLER + " " + exception.getClass().getSimpleName());
    }

    private static void boom() {
        throw new IllegalStateException("boom");
    }

    /** Leaves no room for even the smallest object, and frees nothing when the error unwinds. */
    private static void fillHeap() {
        for (int size = 1 << 16; size > 1; size /= 16) {
            try {
                while (true) {
                    keep(size);
                }
            } catch (OutOfMemoryError expected) {
                // Smaller objects may still fit.
            }
        }
        while (true) {
            keep(1);
        }
    }

    private static void keep(int size) {
        Object[] next = new Object[size];
        next[0] = hoard;
        hoard = next;
    }

    private static int recurse(Member member, int depth) {
        return depth == 0 ? 0 : member.rank() + recurse(member, depth - 1);
    }

    private static void waitForEver() {
        new Semaphore(0).acquireUninterruptibly();
    }
}
