package io.github.panampi.tests.openmpi;

import io.github.panampi.junit.OnRanks;
import io.github.panampi.mpi.Mpi;
import mpi.MPI;
import mpi.MPIException;
import mpi.Panampi;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;

/** Every method of the binding that a job can outlive, in one job for each library. */
@OnRanks(2)
class BindingTest {
    @BeforeAll
    static void join(Mpi mpi) throws MPIException {
        Panampi.join(mpi);
        MPI.COMM_WORLD.setErrhandler(MPI.ERRORS_RETURN);
    }

    @Nested
    class Messages extends MessageCases {}

    @Nested
    class Requests extends RequestCases {}

    @Nested
    class Buffers extends BufferCases {}

    @Nested
    class Collectives extends CollectiveCases {}

    @Nested
    class Reductions extends ReductionCases {}

    @Nested
    class Datatypes extends DatatypeCases {}

    @Nested
    class Structs extends StructCases {}

    @Nested
    class Communicators extends CommunicatorCases {}

    @Nested
    class Topologies extends TopologyCases {}

    @Nested
    class Windows extends WindowCases {}

    @Nested
    class Files extends FileCases {}
}
