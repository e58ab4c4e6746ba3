package io.github.panampi.tests.support;

import java.io.File;
import java.util.stream.Collectors;
import org.junit.platform.launcher.LauncherSession;
import org.junit.platform.launcher.LauncherSessionListener;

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
    }
}
