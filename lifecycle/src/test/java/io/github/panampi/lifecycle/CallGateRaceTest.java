package io.github.panampi.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Closes a gate again and again under a thread that calls as fast as it can. The ways in use plain fields and no
 * processor fence, so the pom has C2 compile them: it is the compiler that could reorder or drop those accesses.
 */
class CallGateRaceTest {
    private static final int ROUNDS = 100;
    /** The calls before each close. The first rounds take the callers' loop past C2's threshold. */
    private static final int HEAD_START = 5_000;

    enum Way {
        CALL,
        LANE,
        TICKET
    }

    private static final class Race {
        final CallGate gate = new CallGate("MPI", "not open yet");
        final CompletableFuture<Void> running = new CompletableFuture<>();
        volatile boolean finalized;
        boolean overtaken;

        /** Calls until it is refused, and tells whether the library was finalized during a call. */
        boolean run(Way way) {
            gate.open(Threading.FUNNELED);
            Lane lane = gate.lane();
            long ticket = lane.ticket();
            for (long calls = 0; call(way, lane, ticket); calls++) {
                if (calls == HEAD_START) {
                    running.complete(null);
                }
            }
            return overtaken;
        }

        private boolean call(Way way, Lane lane, long ticket) {
            if (way == Way.CALL) {
                try (Call _ = gate.enter()) {
                    useLibrary(lane);
                    return true;
                } catch (IllegalStateException refused) {
                    return false;
                }
            }
            boolean admitted = way == Way.LANE ? lane.enter() : lane.enter(ticket);
            if (admitted) {
                useLibrary(lane);
                lane.leave();
            }
            return admitted;
        }

        /** A call that sees the close begin takes its time, so that a closer that has missed it gets ahead. */
        private void useLibrary(Lane lane) {
            for (int i = 0; i < 20; i++) {
                if (lane.ticket() == Lane.NO_TICKET) {
                    LockSupport.parkNanos(2_000_000);
                    break;
                }
            }
            overtaken |= finalized;
        }
    }

    @ParameterizedTest
    @EnumSource
    void noCallIsUnderWayOnceTheGateIsReserved(Way way) {
        for (int round = 0; round < ROUNDS; round++) {
            Race race = new Race();
            CompletableFuture<Boolean> overtaken = CompletableFuture.supplyAsync(
                    () -> race.run(way), Thread.ofPlatform().daemon()::start);
            CompletableFuture.anyOf(race.running, overtaken).join();
            assertThat(overtaken).as("the caller, before the close").isNotDone();

            race.gate.reserve("closed");
            race.finalized = true;

            assertThat(overtaken.join())
                    .as("finalized during a call, in round %d", round)
                    .isFalse();
        }
    }
}
