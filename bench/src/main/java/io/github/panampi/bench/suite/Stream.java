package io.github.panampi.bench.suite;

import io.github.panampi.bench.harness.Comparison;
import io.github.panampi.bench.harness.Rival;
import io.github.panampi.bench.suite.Traffic.Outcome;
import io.github.panampi.memory.Buf;
import io.github.panampi.mpi.Request;
import java.util.Arrays;
import java.util.List;
import org.openjdk.jmh.annotations.Param;

/** The time per message while many are in flight: the message rate when they are small, else the bandwidth. */
public class Stream extends Comparison {
    /** The size of a message. */
    @Param("8")
    public int bytes;

    /** For JMH. */
    public Stream() {}

    @Override
    protected List<Rival> rivals() {
        int total = bytes * operationsPerRepeat();
        Traffic memory = Traffic.inScope(scope, total, Outcome.STREAMED);
        return List.of(
                C.rival("stream", memory, bytes),
                typed("native", memory),
                typed("heap", Traffic.onHeap(total, Outcome.STREAMED)));
    }

    private Rival typed(String name, Traffic traffic) {
        Buf<?> whole = world.rank() == 0 ? traffic.out : traffic.in;
        Buf<?>[] messages = new Buf<?>[operationsPerRepeat()];
        Arrays.setAll(messages, i -> whole.slice((long) i * bytes, bytes));
        Buf<?> nothing = whole.slice(0, 0);
        Request[] requests = new Request[messages.length];
        return new Rival(
                name,
                repeats -> {
                    for (int i = 0; i < repeats; i++) {
                        window(messages, requests, nothing);
                    }
                },
                traffic);
    }

    private void window(Buf<?>[] messages, Request[] requests, Buf<?> nothing) {
        if (world.rank() == 0) {
            for (int i = 0; i < messages.length; i++) {
                requests[i] = world.isend(messages[i], 1, Suite.TAG);
            }
            Request.awaitAll(requests);
            world.recv(nothing, 1, Suite.TAG);
        } else {
            for (int i = 0; i < messages.length; i++) {
                requests[i] = world.irecv(messages[i], 0, Suite.TAG);
            }
            Request.awaitAll(requests);
            world.send(nothing, 0, Suite.TAG);
        }
    }

    @Override
    protected int operationsPerRepeat() {
        return bytes > 65536 ? 4 : 64;
    }
}
