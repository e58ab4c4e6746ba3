package io.github.panampi.junit;

import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolutionException;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.junit.jupiter.api.extension.TestExecutionExceptionHandler;

/** Gives a rank's methods their parameters and reports what they throw; keeps the driver from running lifecycle methods. */
final class RankMethods implements InvocationInterceptor, ParameterResolver, TestExecutionExceptionHandler {
    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
        return Runtimes.provides(parameter.getParameter().getType());
    }

    @Override
    public @Nullable Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
        Class<?> type = parameter.getParameter().getType();
        if (parameter.getDeclaringExecutable() instanceof Constructor) {
            throw new ParameterResolutionException("A test's constructor also runs outside the job, where there is no "
                    + type.getSimpleName() + ". Take it as a parameter of a @BeforeEach or @Test method.");
        }
        return Rank.current().map(rank -> rank.runtimes().get(type, context)).orElse(null);
    }

    @Override
    public void interceptBeforeAllMethod(
            Invocation<Void> invocation, ReflectiveInvocationContext<Method> method, ExtensionContext context)
            throws Throwable {
        runInRanksOnly(invocation, context);
    }

    @Override
    public void interceptBeforeEachMethod(
            Invocation<Void> invocation, ReflectiveInvocationContext<Method> method, ExtensionContext context)
            throws Throwable {
        runInRanksOnly(invocation, context);
    }

    @Override
    public void interceptAfterEachMethod(
            Invocation<Void> invocation, ReflectiveInvocationContext<Method> method, ExtensionContext context)
            throws Throwable {
        runInRanksOnly(invocation, context);
    }

    @Override
    public void interceptAfterAllMethod(
            Invocation<Void> invocation, ReflectiveInvocationContext<Method> method, ExtensionContext context)
            throws Throwable {
        runInRanksOnly(invocation, context);
    }

    @Override
    public void handleTestExecutionException(ExtensionContext context, Throwable thrown) throws Throwable {
        Rank.current().ifPresent(rank -> rank.report(thrown));
        throw thrown;
    }

    private void runInRanksOnly(Invocation<Void> invocation, ExtensionContext context) throws Throwable {
        if (Rank.current().isPresent()) {
            try {
                invocation.proceed();
            } catch (Throwable thrown) {
                handleTestExecutionException(context, thrown);
            }
        } else {
            invocation.skip();
        }
    }
}
