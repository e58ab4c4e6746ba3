package io.github.panampi.tests.safety;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A test that takes a library and a {@link Model}: the five MPI libraries, and the two of OpenSHMEM. */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
@ParameterizedTest(name = "{1} on {0}")
@MethodSource("io.github.panampi.tests.safety.Model#onEachLibrary")
@interface EachRuntime {}
