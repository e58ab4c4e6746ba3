package io.github.panampi.bench.suite;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Another {@code mpi.jar}, in a class loader of its own. It starts and ends MPI, and our runtime joins it. */
final class OtherBinding {
    private static @Nullable ClassLoader loader;

    private OtherBinding() {}

    /** Starts MPI through the jar that {@link Suite#OTHER_JAR} names, if there is one. */
    static void start() throws IOException, ReflectiveOperationException {
        String jar = System.getProperty(Suite.OTHER_JAR);
        if (jar != null) {
            URL players =
                    CompatPlayer.class.getProtectionDomain().getCodeSource().getLocation();
            URL[] path = {Path.of(jar).toUri().toURL(), players};
            loader = new URLClassLoader(path, ClassLoader.getPlatformClassLoader());
            loader.loadClass("mpi.MPI").getMethod("Init", String[].class).invoke(null, (Object) new String[0]);
        }
    }

    static void finish() throws ReflectiveOperationException {
        if (loader != null) {
            loader.loadClass("mpi.MPI").getMethod("Finalize").invoke(null);
        }
    }

    /** Returns a {@link CompatPlayer} that is linked with the other jar. */
    static Optional<IntConsumer> player(Object out, Object in, int bytes) {
        if (loader == null) {
            return Optional.empty();
        }
        try {
            return Optional.of(loader.loadClass(CompatPlayer.class.getName())
                    .asSubclass(IntConsumer.class)
                    .getConstructor(Object.class, Object.class, int.class)
                    .newInstance(out, in, bytes));
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("The other mpi.jar is not Open MPI's binding", e);
        }
    }
}
