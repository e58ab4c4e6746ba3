package io.github.panampi.tests.data;

import org.junit.jupiter.api.Nested;

/** Datatypes, windows and files, on any number of ranks. */
public abstract class DataChapters {
    @Nested
    class Records extends RecordCases {}

    @Nested
    class Datatypes extends DatatypeCases {}

    @Nested
    class Windows extends WindowCases {}

    @Nested
    class WindowGuards extends WindowGuardCases {}

    @Nested
    class DeviceRefusals extends DeviceRefusalCases {}

    @Nested
    class Files extends FileCases {}

    @Nested
    class FileFaults extends FileFaultCases {}

    @Nested
    class Arrays extends ArrayCases {}
}
