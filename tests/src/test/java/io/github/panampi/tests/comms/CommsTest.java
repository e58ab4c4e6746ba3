package io.github.panampi.tests.comms;

import io.github.panampi.junit.OnRanks;
import org.junit.jupiter.api.Nested;

@OnRanks({1, 2, 3, 4})
class CommsTest {
    @Nested
    class Communicators extends CommunicatorCases {}

    @Nested
    class Groups extends GroupCases {}

    @Nested
    class Attributes extends AttributeCases {}

    @Nested
    class Intercommunicators extends IntercommunicatorCases {}

    @Nested
    class Topologies extends TopologyCases {}

    @Nested
    class PortsAndSessions extends PortAndSessionCases {}

    @Nested
    class Surroundings extends EnvironmentCases {}
}
