package io.github.panampi.tests.collectives;

import org.junit.jupiter.api.Nested;

/** The collective operations, on any number of ranks. */
public abstract class CollectiveChapters {
    @Nested
    class Equal extends EqualPieces {}

    @Nested
    class Varying extends VaryingPieces {}

    @Nested
    class AmongNeighbors extends Neighborhoods {}

    @Nested
    class Inter extends BetweenGroups {}

    @Nested
    class Reducing extends Combining {}

    @Nested
    class Failing extends FailingFunctions {}

    @Nested
    class Refusing extends Refusals {}

    @Nested
    class Samples extends SampleAlgorithms {}
}
