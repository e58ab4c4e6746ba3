package io.github.panampi.tests.data;

import io.github.panampi.junit.OnRanks;
import org.junit.jupiter.api.Nested;

/** Datatypes, windows and files, in one job for each library and number of ranks. */
@OnRanks({1, 2, 3})
class DataTest {
    @Nested
    class Records extends RecordCases {}

    @Nested
    class Datatypes extends DatatypeCases {}

    @Nested
    class Patterns extends PatternCases {}

    @Nested
    class Windows extends WindowCases {}

    @Nested
    class WindowGuards extends WindowGuardCases {}

    @Nested
    class Files extends FileCases {}

    @Nested
    class FileFaults extends FileFaultCases {}
}
