package io.github.panampi.junit;

import io.github.panampi.launch.Installation;
import io.github.panampi.launch.Installations;
import java.io.File;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ClassTemplateInvocationContext;
import org.junit.jupiter.api.extension.ClassTemplateInvocationContextProvider;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.Extension;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.platform.commons.support.AnnotationSupport;

/**
 * JUnit walks an {@link OnRanks} class twice over: in the driver, which is the JVM that the user started, and in each
 * rank. The driver's walk runs no user's method; at each test it asks the ranks to advance to that test and run it.
 */
final class OnRanksExtension implements ClassTemplateInvocationContextProvider, ExecutionCondition {
    @Override
    public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
        if (Rank.current().isPresent()) {
            return Rank.current().get().admit(context);
        }
        boolean nowhereToRun = context.getTestMethod().isEmpty()
                && supportsClassTemplate(context)
                && libraries(context).isEmpty();
        return nowhereToRun
                ? ConditionEvaluationResult.disabled("None of the chosen libraries has OpenSHMEM, as Open MPI does")
                : ConditionEvaluationResult.enabled(null);
    }

    @Override
    public boolean supportsClassTemplate(ExtensionContext context) {
        return AnnotationSupport.isAnnotated(context.getTestClass(), OnRanks.class);
    }

    @Override
    public Stream<ClassTemplateInvocationContext> provideClassTemplateInvocationContexts(ExtensionContext context) {
        if (Rank.current().isPresent()) {
            return Stream.of(new ClassTemplateInvocationContext() {});
        }
        OnRanks settings = settings(context);
        return libraries(context).stream().flatMap(library -> {
            String name = library.name();
            return Arrays.stream(settings.value()).mapToObj(ranks -> {
                String label = name + ", " + ranks + (ranks == 1 ? " rank" : " ranks");
                return new Run(label, new Driver(new JobPlan(label, library, ranks, settings, context)));
            });
        });
    }

    private static OnRanks settings(ExtensionContext context) {
        Class<?> testClass = context.getRequiredTestClass();
        OnRanks settings =
                AnnotationSupport.findAnnotation(testClass, OnRanks.class).orElseThrow();
        if (settings.value().length == 0
                || Arrays.stream(settings.value()).anyMatch(ranks -> ranks < 1)
                || settings.timeoutSeconds() < 1) {
            throw new ExtensionConfigurationException(
                    "@OnRanks on " + testClass.getName() + " needs rank counts and a timeout of at least 1");
        }
        if (context.getEnclosingTestClasses().stream()
                .anyMatch(outer -> AnnotationSupport.isAnnotated(outer, OnRanks.class))) {
            throw new ExtensionConfigurationException(testClass.getName()
                    + " runs in the job of its enclosing class. Remove its @OnRanks, or make it a top-level class.");
        }
        return settings;
    }

    private static List<Installation> libraries(ExtensionContext context) {
        List<Installation> listed = context.getConfigurationParameter("panampi.test.libraries").stream()
                .flatMap(paths -> Arrays.stream(paths.split(File.pathSeparator)))
                .filter(path -> !path.isBlank())
                .map(path -> Installations.at(Path.of(path.strip())))
                .toList();
        boolean needsShmem = Runtimes.usesShmem(context.getRequiredTestClass());
        return (listed.isEmpty() ? List.of(Installations.preferred()) : listed)
                .stream()
                        .filter(library -> !needsShmem || library.shmem().isPresent())
                        .toList();
    }

    private record Run(String label, Driver driver) implements ClassTemplateInvocationContext {
        @Override
        public String getDisplayName(int index) {
            return label;
        }

        @Override
        public List<Extension> getAdditionalExtensions() {
            return List.of(driver);
        }
    }
}
