package io.github.panampi.bench.suite;

import io.github.panampi.bench.harness.Comparison;
import io.github.panampi.bench.harness.Rival;
import io.github.panampi.bench.suite.Traffic.Outcome;
import io.github.panampi.memory.Buf;
import io.github.panampi.mpi.Batch;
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
                batched("native", memory),
                batched("heap", Traffic.onHeap(total, Outcome.STREAMED)),
                withRequests(memory));
    }

    private Buf<?>[] messages(Traffic traffic) {
        Buf<?> whole = world.rank() == 0 ? traffic.out : traffic.in;
        Buf<?>[] messages = new Buf<?>[operationsPerRepeat()];
        Arrays.setAll(messages, i -> whole.slice((long) i * bytes, bytes));
        return messages;
    }

    private Rival batched(String name, Traffic traffic) {
        Buf<?>[] messages = messages(traffic);
        Batch batch = world.batch();
        return repeating(name, traffic, () -> window(messages, batch));
    }

    private Rival withRequests(Traffic traffic) {
        Buf<?>[] messages = messages(traffic);
        Request[] requests = new Request[messages.length];
        return repeating("requests", traffic, () -> window(messages, requests));
    }

    private Rival repeating(String name, Traffic traffic, Runnable window) {
        Buf<?> nothing = traffic.out.slice(0, 0);
        return new Rival(
                name,
                repeats -> {
                    for (int i = 0; i < repeats; i++) {
                        window.run();
                        if (world.rank() == 0) {
                            world.recv(nothing, 1, Suite.TAG);
                        } else {
                            world.send(nothing, 0, Suite.TAG);
                        }
                    }
                },
                traffic);
    }

    private void window(Buf<?>[] messages, Batch batch) {
        boolean sending = world.rank() == 0;
        for (Buf<?> message : messages) {
            if (sending) {
                batch.isend(message, 1, Suite.TAG);
            } else {
                batch.irecv(message, 0, Suite.TAG);
            }
        }
        batch.awaitAll();
    }

    private void window(Buf<?>[] messages, Request[] requests) {
        boolean sending = world.rank() == 0;
        for (int i = 0; i < messages.length; i++) {
            requests[i] = sending ? world.isend(messages[i], 1, Suite.TAG) : world.irecv(messages[i], 0, Suite.TAG);
        }
        Request.awaitAll(requests);
    }

    @Override
    protected int operationsPerRepeat() {
        return bytes > 65536 ? 4 : 64;
    }
}
