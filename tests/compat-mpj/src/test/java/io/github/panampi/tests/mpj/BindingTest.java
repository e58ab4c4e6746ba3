package io.github.panampi.tests.mpj;

import io.github.panampi.junit.OnRanks;
import io.github.panampi.mpi.Mpi;
import io.github.panampi.mpi.ThreadLevel;
import mpi.Panampi;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;

/** Every method of the binding that a job can outlive, in one job for each library. */
@OnRanks(value = 3, threads = ThreadLevel.MULTIPLE)
class BindingTest {
    @BeforeAll
    static void join(Mpi mpi) {
        Panampi.join(mpi);
    }

    @Nested
    class Messages extends MessageCases {}

    @Nested
    class Objects extends ObjectCases {}

    @Nested
    class Requests extends RequestCases {}

    @Nested
    class Datatypes extends DatatypeCases {}

    @Nested
    class Collectives extends CollectiveCases {}

    @Nested
    class Reductions extends ReductionCases {}

    @Nested
    class Communicators extends CommunicatorCases {}
}
