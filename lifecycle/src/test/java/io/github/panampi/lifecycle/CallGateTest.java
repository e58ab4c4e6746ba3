package io.github.panampi.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class CallGateTest {
    private static final String ADMITTED = "admitted";

    private final CallGate gate = new CallGate("MPI", "not open yet");

    /** Tries a call, and returns how the gate answered. */
    private String call() {
        try (Call _ = gate.enter()) {
            return ADMITTED;
        } catch (IllegalStateException e) {
            return e.getMessage();
        }
    }

    private String callFrom(Thread.Builder thread) {
        return CompletableFuture.supplyAsync(this::call, thread::start).join();
    }

    @Test
    void callsPassOnlyWhileTheGateIsOpen() {
        assertThat(call()).isEqualTo("not open yet");
        gate.open(Threading.FUNNELED);
        assertThat(call()).isEqualTo(ADMITTED);
        gate.refuse("closed");
        assertThat(call()).isEqualTo("closed");
        assertThat(gate.lane().enter()).isFalse();
    }

    @Test
    void funneledRefusesOtherThreadsAndSaysWhatToSet() {
        gate.open(Threading.FUNNELED);

        assertThat(callFrom(Thread.ofPlatform().name("other"))).contains("\"other\"", "-Dpanampi.threads=multiple");
    }

    @Test
    void serializedAdmitsAnotherThreadOnlyBetweenCalls() {
        gate.open(Threading.SERIALIZED);

        assertThat(gate.lane().enter()).isTrue();
        assertThat(callFrom(Thread.ofPlatform())).contains("SERIALIZED forbids");
        gate.lane().leave();
        try (Call _ = gate.enter()) {
            assertThat(callFrom(Thread.ofPlatform())).contains("SERIALIZED forbids");
        }
        assertThat(callFrom(Thread.ofPlatform())).isEqualTo(ADMITTED);
        assertThat(gate.lane().enter()).as("the lane, after a second thread").isFalse();
    }

    @Test
    void multipleAdmitsPlatformThreadsAtOnceAndVirtualOnesIfTheLibraryAsks() {
        gate.open(Threading.MULTIPLE);

        try (Call _ = gate.enter()) {
            assertThat(callFrom(Thread.ofPlatform())).isEqualTo(ADMITTED);
        }
        assertThat(callFrom(Thread.ofVirtual())).contains("virtual thread");
        gate.virtual = new VirtualCallers(gate, _ -> true);
        assertThat(callFrom(Thread.ofVirtual())).isEqualTo(ADMITTED);
        assertThat(gate.lane().enter()).isFalse();
    }

    @Test
    void onlyTheClosingThreadPassesAReservedGate() {
        gate.open(Threading.MULTIPLE);
        gate.reserve("closing");

        assertThat(call()).isEqualTo(ADMITTED);
        assertThat(callFrom(Thread.ofPlatform())).isEqualTo("closing");
    }

    @Test
    void aCallbackCannotCloseAndMayBeKeptFromCalling() {
        gate.open(Threading.FUNNELED);

        try (Call _ = gate.enter()) {
            assertThatIllegalStateException()
                    .isThrownBy(() -> gate.reserve("closing"))
                    .withMessageContaining("callback");
            assertThat(call()).isEqualTo(ADMITTED);
            gate.refuseNested("not from here");
            assertThat(call()).isEqualTo("not from here");
        }
    }

    @Test
    void anyChangeVoidsTheLanesTickets() {
        gate.open(Threading.FUNNELED);
        Lane lane = gate.lane();
        long ticket = lane.ticket();
        assertThat(lane.enter(ticket)).isTrue();
        lane.leave();

        gate.update();

        assertThat(lane.enter(ticket)).isFalse();
        assertThat(lane.occupied()).isFalse();
        assertThat(lane.enter(lane.ticket())).isTrue();
    }
}
