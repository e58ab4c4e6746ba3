package io.github.panampi.tests.support;

import java.io.File;
import java.util.stream.Collectors;
import org.junit.platform.launcher.LauncherSession;
import org.junit.platform.launcher.LauncherSessionListener;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestPlan;

/** Has every {@code @OnRanks} class follow the matrix. {@link MatrixTest} reports the libraries that are missing. */
public final class MatrixListener implements LauncherSessionListener {
    @Override
    public void launcherSessionOpened(LauncherSession session) {
        System.getProperties()
                .putIfAbsent(
                        "panampi.test.libraries",
                        Matrix.mpi().stream()
                                .filter(Library::isInstalled)
                                .map(library -> library.file().toString())
                                .collect(Collectors.joining(File.pathSeparator)));
        // Not at once: Maven also opens a session in its own JVM, only to list the classes.
        session.getLauncher().registerTestExecutionListeners(new TestExecutionListener() {
            @Override
            public void testPlanExecutionStarted(TestPlan plan) {
                Shortcuts.prepare();
            }
        });
    }
}
