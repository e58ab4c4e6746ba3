package io.github.panampi.junit;

import java.io.IOException;
import java.lang.reflect.Method;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.extension.AfterClassTemplateInvocationCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;

/** Stands in for the tests of one rank count and library: has a job run each, and throws what the ranks threw. */
final class Driver implements InvocationInterceptor, AfterClassTemplateInvocationCallback {
    private final JobPlan plan;
    private @Nullable TestJob job;

    /** A job that could not start is not tried again for each test. */
    private @Nullable AssertionError startFailure;

    Driver(JobPlan plan) {
        this.plan = plan;
    }

    @Override
    public void interceptTestMethod(
            Invocation<Void> invocation, ReflectiveInvocationContext<Method> method, ExtensionContext context)
            throws IOException, InterruptedException {
        invocation.skip();
        run(context);
    }

    @Override
    public void interceptTestTemplateMethod(
            Invocation<Void> invocation, ReflectiveInvocationContext<Method> method, ExtensionContext context)
            throws IOException, InterruptedException {
        interceptTestMethod(invocation, method, context);
    }

    /** Only the ranks can make a factory's tests, so they count as one. */
    @Override
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // JUnit takes any of its kinds of result.
    public <T> T interceptTestFactoryMethod(
            Invocation<T> invocation, ReflectiveInvocationContext<Method> method, ExtensionContext context) {
        invocation.skip();
        return (T) List.of(DynamicTest.dynamicTest(context.getDisplayName(), () -> run(context)));
    }

    @Override
    public void afterClassTemplateInvocation(ExtensionContext context) throws IOException, InterruptedException {
        finish();
    }

    private void run(ExtensionContext context) throws IOException, InterruptedException {
        TestPath test = TestPath.of(context.getUniqueId());
        Round round = runInJob(test);
        if (round.missed() && !round.failed()) {
            finish();
            round = runInJob(test);
        }
        round.conclude();
    }

    private Round runInJob(TestPath test) throws IOException, InterruptedException {
        if (startFailure != null) {
            throw new AssertionError(startFailure.getMessage());
        }
        if (job == null) {
            try {
                job = TestJob.start(plan);
            } catch (AssertionError e) {
                startFailure = e;
                throw e;
            }
        }
        TestJob running = job;
        job = null;
        try {
            Round round = running.run(test);
            // After a failure, ranks may be waiting, and stray messages would spoil the next test.
            job = round.failed() ? null : running;
            return round;
        } finally {
            if (job == null) {
                running.close();
            }
        }
    }

    private void finish() throws IOException, InterruptedException {
        if (job != null) {
            try (TestJob ending = job) {
                job = null;
                ending.finish().conclude();
            }
        }
    }
}
