package io.github.panampi.tests.safety;

import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.NativeRuntime;
import io.github.panampi.lifecycle.Pending;
import io.github.panampi.lifecycle.Protocol;
import io.github.panampi.lifecycle.Resource.Release;
import io.github.panampi.lifecycle.Symbols;
import io.github.panampi.lifecycle.Threading;
import io.github.panampi.lifecycle.loader.NativeLibrary;
import io.github.panampi.lifecycle.memory.ScopeMemory;
import io.github.panampi.lifecycle.os.Libc;
import io.github.panampi.tests.support.Gcc;
import io.github.panampi.tests.support.Job;
import io.github.panampi.tests.support.Result;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import org.junit.jupiter.api.Test;

/** The manager's order, shown on a C fixture that logs its events. */
class LifecycleOrderTest {
    @Test
    void closedNaivelyTheLibraryCrashesTheJvmWhenItsThreadExits() {
        Result result = onFixture(Naive.class).expectCrash().run().assertFailure();

        assertThat(result.lines()).startsWith("load", "init", "finalize", "unload");
        assertThat(result.output()).contains("SIGSEGV").doesNotContain("thread destructor", "survived");
    }

    @Test
    void underTheManagerItEndsInOrderAndTheJvmSurvives() {
        Result result =
                onFixture(Managed.class).env("LIFE_TAKES_SIGNALS", "1").run().assertSuccess();

        assertThat(result.lines())
                .containsExactly(
                        "load, asked to take no signals",
                        "init",
                        "call",
                        "pending operation",
                        "newer handle",
                        "older handle",
                        "finalize",
                        "released",
                        "thread destructor",
                        "survived",
                        "unload");
    }

    private static Job onFixture(Class<?> main) {
        return Job.java(main)
                .asShipped()
                .withoutEnv("UCX_ERROR_SIGNALS")
                .args(Gcc.sharedObject("safety/life.c").toString());
    }

    /** A join returns before the native thread has run its destructors, so this waits until the thread is gone. */
    private static void onShortLivedThread(LongSupplier work) throws Exception {
        FutureTask<Long> task = new FutureTask<>(work::getAsLong);
        new Thread(task).start();
        Path thread = Path.of("/proc/self/task/" + task.get());
        while (Files.exists(thread)) {
            Thread.sleep(1);
        }
        System.out.println("survived");
    }

    private static long call(MemorySegment function) {
        return Libc.call(function, 0, 0, 0);
    }

    static final class Naive {
        public static void main(String[] args) throws Exception {
            onShortLivedThread(() -> {
                try (Arena arena = Arena.ofConfined()) {
                    SymbolLookup library = SymbolLookup.libraryLookup(Path.of(args[0]), arena);
                    long thread = call(library.findOrThrow("life_init"));
                    call(library.findOrThrow("life_finalize"));
                    return thread;
                }
            });
        }
    }

    static final class Managed {
        public static void main(String[] args) throws Exception {
            onShortLivedThread(() -> live(args[0]));
        }

        private static long live(String file) {
            NativeRuntime runtime = NativeRuntime.of("Life");
            NativeLibrary library = NativeLibrary.load(file);
            Faults.areCaught();
            AtomicLong thread = new AtomicLong();
            MemorySegment finalize = library.scoped(library.own("life_finalize"));
            MemorySegment[] memory = new MemorySegment[1];
            runtime.open(library, "life", "Life", () -> {
                thread.set(call(library.scoped(library.own("life_init"))));
                return new Life(() -> {
                    assertThat(memory[0].scope().isAlive()).isFalse();
                    call(finalize);
                });
            });
            Faults.areCaught();
            MethodHandle raw = Symbols.of("Life", "life").downcall("life_call", FunctionDescriptor.ofVoid());
            // Not through the handle: its global lookup would keep the library mapped, and so hide the remedy.
            call(library.scoped(library.own("life_call")));
            memory[0] = runtime.newScope().allocate(JAVA_LONG);
            try (Call call = runtime.enter()) {
                Handle _ = new Handle(runtime, Release.LOCAL, () -> System.out.println("older handle"));
                runtime.pending().add(call, new Unfinished());
                Handle _ = new Handle(runtime, Release.COLLECTIVE, () -> System.out.println("newer handle"));
            }

            runtime.close();
            runtime.close();

            assertThat(finalize.scope().isAlive()).isFalse();
            System.out.println("released");
            assertThatIllegalStateException().isThrownBy(() -> invoke(raw)).withMessage("Life is closed");
            return thread.get();
        }

        private static void invoke(MethodHandle function) {
            MethodHandleProxies.asInterfaceInstance(Runnable.class, function).run();
        }
    }

    private record Life(Runnable finisher) implements Protocol {
        @Override
        public int rank() {
            return 0;
        }

        @Override
        public int size() {
            return 1;
        }

        @Override
        public Threading threading() {
            return Threading.FUNNELED;
        }

        @Override
        public Set<String> initializers() {
            return Set.of("life_init");
        }

        @Override
        public Set<String> finalizers() {
            return Set.of("life_finalize");
        }

        @Override
        public void finish() {
            finisher.run();
        }

        @Override
        public void abortAtExit() {}
    }

    private static final class Unfinished extends Pending {
        @Override
        protected boolean holds(ScopeMemory memory) {
            return false;
        }

        @Override
        protected boolean abandoned() {
            return false;
        }

        @Override
        protected void abandon(Call call) {}

        @Override
        protected void conclude(Call call) {
            System.out.println("pending operation");
        }
    }
}
