package io.github.panampi.junit;

import io.github.panampi.launch.JavaJob;
import io.github.panampi.mpi.ThreadLevel;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.SocketChannel;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.EngineFilter;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherConfig;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.opentest4j.TestAbortedException;

/** A rank's main class. It walks the whole test class, and skips whatever lies before the test that is asked for. */
final class Rank implements TestExecutionListener {
    private static final String NOT_ASKED_FOR = "The driver did not ask for it";

    private static @Nullable Rank current;

    private final Link link;
    private final Runtimes runtimes;
    private final BlockingQueue<Message> orders = new LinkedBlockingQueue<>();

    /** What was skipped on the rank's own grounds. The driver may yet ask for tests within. */
    private final Map<TestPath, Message.Skipped> skipped = new HashMap<>();

    private @Nullable TestPath target;
    private @Nullable Throwable reported;
    private boolean finishing;

    private Rank(Link link, Runtimes runtimes) {
        this.link = link;
        this.runtimes = runtimes;
    }

    /** Takes the driver's socket, the test class and the thread level. */
    static void main(String[] args) throws IOException, ClassNotFoundException {
        Class<?> testClass = Class.forName(args[1], false, ClassLoader.getSystemClassLoader());
        Link link = new Link(SocketChannel.open(UnixDomainSocketAddress.of(args[0])));
        try (Runtimes runtimes = new Runtimes(testClass, ThreadLevel.valueOf(args[2]))) {
            current = new Rank(link, runtimes);
            current.run(testClass);
        }
        // A thread that a test left behind must not keep the job alive.
        System.exit(0);
    }

    /** Returns the rank that this JVM is, or nothing in the driver. */
    static Optional<Rank> current() {
        return Optional.ofNullable(current);
    }

    Runtimes runtimes() {
        return runtimes;
    }

    private void run(Class<?> testClass) {
        Thread main = Thread.currentThread();
        link.listen(
                order -> {
                    if (order instanceof Message.Where) {
                        link.send(new Message.Stuck(Trace.of("had not finished", main)));
                    } else {
                        orders.add(order);
                    }
                },
                () -> Runtime.getRuntime().halt(1));
        link.send(new Message.Ready(Integer.parseInt(System.getenv(JavaJob.RANK_VARIABLE))));
        LauncherFactory.create(LauncherConfig.builder()
                        .enableLauncherSessionListenerAutoRegistration(false)
                        .enableTestExecutionListenerAutoRegistration(false)
                        .build())
                .execute(
                        LauncherDiscoveryRequestBuilder.request()
                                .selectors(DiscoverySelectors.selectClass(testClass))
                                .filters(EngineFilter.includeEngines("junit-jupiter"))
                                .configurationParameter("junit.jupiter.execution.parallel.enabled", "false")
                                .build(),
                        this);
        while (awaitTarget().isPresent()) {
            link.send(new Message.Missed());
            done();
        }
        link.send(new Message.Done());
    }

    /** Waits for the driver's next wish, and lets JUnit into a test or container only if that leads there. */
    ConditionEvaluationResult admit(ExtensionContext context) {
        TestPath here = TestPath.of(context.getUniqueId());
        return awaitTarget().filter(here::contains).isPresent()
                ? ConditionEvaluationResult.enabled(null)
                : ConditionEvaluationResult.disabled(NOT_ASKED_FOR);
    }

    private Optional<TestPath> awaitTarget() {
        while (target == null && !finishing) {
            if (nextOrder() instanceof Message.Run(TestPath test)) {
                target = test;
                answerIfSkipped();
            } else {
                finishing = true;
            }
        }
        return Optional.ofNullable(target);
    }

    private Message nextOrder() {
        while (true) {
            try {
                return orders.take();
            } catch (InterruptedException leftByATest) {
                // It was not meant for the next test.
            }
        }
    }

    @Override
    public void executionSkipped(TestIdentifier test, String reason) {
        if (!NOT_ASKED_FOR.equals(reason)) {
            skip(TestPath.of(test.getUniqueId()), reason);
        }
    }

    @Override
    public void executionFinished(TestIdentifier test, TestExecutionResult result) {
        TestPath here = TestPath.of(test.getUniqueId());
        Optional<Throwable> thrown = result.getThrowable();
        if (result.getStatus() == TestExecutionResult.Status.ABORTED) {
            skip(here, thrown.map(Throwable::getMessage).orElse("aborted"));
            return;
        }
        thrown.ifPresent(this::report);
        if (target != null && (here.equals(target) || (thrown.isPresent() && here.contains(target)))) {
            done();
        }
    }

    private void skip(TestPath path, String reason) {
        skipped.put(path, new Message.Skipped(reason));
        answerIfSkipped();
    }

    private void answerIfSkipped() {
        skipped.forEach((path, message) -> {
            if (target != null && path.contains(target)) {
                link.send(message);
                done();
            }
        });
    }

    private void done() {
        target = null;
        link.send(new Message.Done());
        // Nothing more may run until the driver knows how the other ranks have fared.
        if (nextOrder() instanceof Message.Inspect) {
            try {
                Leftovers.find(runtimes.mpi()).ifPresent(this::report);
            } catch (RuntimeException e) {
                report(e);
            }
            link.send(new Message.Done());
        } else {
            finishing = true;
        }
    }

    /** Tells the driver of a failure. */
    @SuppressWarnings("ReferenceEquality") // The same throwable comes by twice: when thrown, and as the result.
    void report(Throwable thrown) {
        if (thrown != reported && !(thrown instanceof TestAbortedException)) {
            reported = thrown;
            link.send(new Message.Failed(Trace.of(thrown)));
        }
    }
}
