package io.github.panampi.tests.p2p;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.panampi.junit.OnRanks;
import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Scope;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.Codec;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Feature;
import io.github.panampi.mpi.Message;
import io.github.panampi.mpi.Mpi;
import io.github.panampi.mpi.PartitionedReceive;
import io.github.panampi.mpi.PartitionedSend;
import io.github.panampi.mpi.PersistentRequest;
import io.github.panampi.mpi.ThreadLevel;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

@OnRanks(value = 2, threads = ThreadLevel.MULTIPLE, timeoutSeconds = 180)
class LargeAndThreadedTest extends OnARing {
    @Test
    void tenBytesAndAHundredMegabytesReachTwoReceivingThreads() throws Exception {
        List<String> texts = List.of("0123456789", "0123456789".repeat(10_000_000), "ten bytes!", "");
        if (me == 0) {
            texts.forEach(text -> world.sendObject(text, Codec.utf8(), 1, 0));
            return;
        }
        Callable<List<String>> takeTwo =
                () -> List.of(world.recvObject(Codec.utf8(), 0, 0), world.recvObject(Codec.utf8(), Comm.ANY_SOURCE, 0));
        try (ExecutorService threads = Executors.newFixedThreadPool(2)) {
            Set<String> received = new HashSet<>();
            for (Future<List<String>> two : threads.invokeAll(List.of(takeTwo, takeTwo))) {
                received.addAll(two.get());
            }
            assertTrue(received.equals(Set.copyOf(texts)), "The texts differ");
        }
    }

    @Test
    void threadsMarkTheirOwnPartitions(Mpi mpi) throws Exception {
        assumeTrue(mpi.supports(Feature.PARTITIONED));
        int[] data = new int[4];
        if (me == 1) {
            try (PartitionedReceive receive = world.partitionedRecvInit(Buf.of(data), 4, 0, 0)) {
                receive.start();
                receive.await();
            }
            assertArrayEquals(new int[] {10, 11, 12, 13}, data);
            return;
        }
        try (PartitionedSend send = world.partitionedSendInit(Buf.of(data), 4, 1, 0);
                ExecutorService threads = Executors.newFixedThreadPool(4)) {
            send.start();
            IntStream.range(0, 4)
                    .forEach(partition -> threads.execute(() -> {
                        data[partition] = 10 + partition;
                        send.ready(partition);
                    }));
            send.await();
        }
    }

    @Test
    void moreElementsThanAnIntCountsArrive(Scope scope) {
        long count = (1L << 31) + 5;
        // The sender's pages stay untouched, and so take no memory.
        Buf<byte[]> data = scope.allocate(Type.BYTE, count + 1);
        MemorySegment memory = data.segment();
        if (me == 0) {
            memory.set(ValueLayout.JAVA_BYTE, count - 1, (byte) 1);
            world.send(data.slice(0, count), 1, 0);
            memory.set(ValueLayout.JAVA_BYTE, count - 1, (byte) 2);
            world.isend(data.slice(0, count), 1, 0).await();
        } else {
            memory.set(ValueLayout.JAVA_BYTE, count, (byte) 9);
            assertEquals(count, world.irecv(data, 0, 0).await().count(Type.BYTE));
            assertArrayEquals(new byte[] {0, 1, 9}, data.slice(count - 2, 3).toArray());
            Message message = world.mprobe(0, 0);
            assertSays(
                    IllegalArgumentException.class, "array cannot hold " + count, () -> message.recvArray(Type.BYTE));
            assertEquals(count, message.recv(data).bytes());
            assertArrayEquals(new byte[] {0, 2, 9}, data.slice(count - 2, 3).toArray());
        }
    }

    /** The job's own end is the check: it must exit with status 0, and in time. */
    @Test
    void requestsThatAreNeverClosedEndWithTheRuntime(Mpi mpi) {
        PersistentRequest receive = world.recvInit(ints(0), previous, 900);
        receive.start();
        assertFalse(receive.test());
        assertTrue(world.sendInit(ints(0), next, 901).test());
        mpi.attachSendBuffer(16, 1);
        if (mpi.supports(Feature.PARTITIONED)) {
            PartitionedSend unfinished = world.partitionedSendInit(ints(1, 2), 2, next, 902);
            PersistentRequest.startAll(unfinished, world.partitionedRecvInit(ints(0, 0), 2, previous, 902));
            unfinished.ready(0);
            assertFalse(unfinished.test());
        }
    }
}
