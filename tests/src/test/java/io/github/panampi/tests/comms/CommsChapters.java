package io.github.panampi.tests.comms;

import org.junit.jupiter.api.Nested;

/** Communicators, groups, topologies and the environment, on any number of ranks. */
public abstract class CommsChapters {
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
