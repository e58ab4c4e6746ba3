package io.github.panampi.tests.support;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The libraries under test: all five, or those that {@code -Dpanampi.test.only=openmpi5,mpich4} names. */
public final class Matrix {
    private Matrix() {}

    /** A test that takes each MPI {@link Library}. */
    @Target(ElementType.METHOD)
    @Retention(RetentionPolicy.RUNTIME)
    @ParameterizedTest(name = "{0}")
    @MethodSource("io.github.panampi.tests.support.Matrix#mpi")
    public @interface EachMpi {}

    /** A test that takes each {@link Library} that has OpenSHMEM. */
    @Target(ElementType.METHOD)
    @Retention(RetentionPolicy.RUNTIME)
    @ParameterizedTest(name = "{0}", allowZeroInvocations = true)
    @MethodSource("io.github.panampi.tests.support.Matrix#shmem")
    public @interface EachShmem {}

    /** A test that takes one {@link Library} for each of the four launchers. */
    @Target(ElementType.METHOD)
    @Retention(RetentionPolicy.RUNTIME)
    @ParameterizedTest(name = "{0}")
    @MethodSource("io.github.panampi.tests.support.Matrix#launchers")
    public @interface EachLauncher {}

    public static List<Library> mpi() {
        String only = System.getProperty("panampi.test.only", "");
        return only.isBlank()
                ? List.of(Library.values())
                : Arrays.stream(only.split(","))
                        .map(id -> Library.valueOf(id.strip().toUpperCase(Locale.ROOT)))
                        .toList();
    }

    public static List<Library> shmem() {
        return mpi().stream().filter(Library::runsShmem).toList();
    }

    public static List<Library> launchers() {
        return mpi().stream()
                .filter(library -> library != Library.ABI5 || !mpi().contains(Library.MPICH5))
                .toList();
    }

    /** Returns one library, for behaviour that does not depend on which. */
    public static Library any() {
        return mpi().stream().filter(Library::isInstalled).findFirst().orElse(mpi().getFirst());
    }

    /** Returns one library that runs OpenSHMEM, or skips the test. */
    public static Library anyShmem() {
        Assumptions.assumeFalse(shmem().isEmpty(), "no library in panampi.test.only has OpenSHMEM");
        return shmem().getLast();
    }

    /** Returns this very library, or skips the test if the matrix is narrowed to others. */
    public static Library only(Library library) {
        Assumptions.assumeTrue(mpi().contains(library), library + " is not in panampi.test.only");
        return library;
    }
}
