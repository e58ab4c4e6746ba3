package io.github.panampi.api;

import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.nio.file.Path;
import java.util.List;

/**
 * A published jar that users compile against.
 *
 * @param name its artifact id, without "panampi-"
 * @param folder its module's place in the checkout
 */
record Artifact(String name, String folder) {
    /** Maven runs a module's tests in that module's folder. */
    static final Path ROOT = Path.of("../..").toAbsolutePath().normalize();

    static final List<Artifact> ALL = List.of(
            new Artifact("lifecycle", "lifecycle"),
            new Artifact("raw", "bindings/raw"),
            new Artifact("mpi", "bindings/mpi"),
            new Artifact("compat-openmpi", "bindings/compat-openmpi"),
            new Artifact("compat-mpj", "bindings/compat-mpj"),
            new Artifact("shmem-raw", "shmem/raw"),
            new Artifact("shmem", "shmem/api"),
            new Artifact("junit", "tools/junit"),
            new Artifact("bench", "bench"));

    Path jar() {
        return ROOT.resolve(folder).resolve("target/panampi-" + name + ".jar");
    }

    Path sources() {
        return ROOT.resolve(folder).resolve("src/main/java");
    }

    Path snapshot() {
        return ROOT.resolve("tests/api/panampi-" + name + ".txt");
    }

    /** Tells whether jextract wrote the exported packages. */
    boolean generated() {
        return name.endsWith("raw");
    }

    /** Returns the packages that are exported to everyone. */
    List<String> packages() {
        if (module().isAutomatic()) {
            // JMH is no module, so neither is this jar.
            return List.of("io.github.panampi.bench.harness");
        }
        return module().exports().stream()
                .filter(exports -> !exports.isQualified())
                .map(ModuleDescriptor.Exports::source)
                .sorted()
                .toList();
    }

    ModuleDescriptor module() {
        return ModuleFinder.of(jar()).findAll().iterator().next().descriptor();
    }

    @Override
    public String toString() {
        return "panampi-" + name;
    }
}
