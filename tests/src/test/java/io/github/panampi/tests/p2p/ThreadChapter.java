package io.github.panampi.tests.p2p;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.panampi.memory.Buf;
import io.github.panampi.mpi.Codec;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Feature;
import io.github.panampi.mpi.Mpi;
import io.github.panampi.mpi.PartitionedReceive;
import io.github.panampi.mpi.PartitionedSend;
import io.github.panampi.mpi.PersistentRequest;
import io.github.panampi.mpi.Request;
import io.github.panampi.tests.support.Threads;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Messages between two ranks on which several threads call at once. */
public abstract class ThreadChapter extends OnARing {
    @Test
    void tenBytesAndAHundredMegabytesReachTwoReceivingThreads() throws Exception {
        List<String> texts = List.of("0123456789", "0123456789".repeat(10_000_000), "ten bytes!", "");
        if (me == 0) {
            texts.forEach(text -> world.sendObject(text, Codec.utf8(), 1, 0));
            return;
        }
        Set<String> received = new HashSet<>();
        Threads.each(
                        2,
                        _ -> List.of(
                                world.recvObject(Codec.utf8(), 0, 0),
                                world.recvObject(Codec.utf8(), Comm.ANY_SOURCE, 0)))
                .forEach(received::addAll);
        assertTrue(received.equals(Set.copyOf(texts)), "The texts differ");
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
    void eightThreadsExchangeMessagesAtOnce() throws Exception {
        assertEquals(Collections.nCopies(8, 0), Threads.each(8, this::exchange));
    }

    /** Returns the number of wrong messages. Sending ahead spares the spinning threads most of their waits. */
    private int exchange(int tag) {
        int peer = 1 - world.rank();
        int messages = 200;
        List<Request> sends = new ArrayList<>();
        for (int i = 0; i < messages; i++) {
            sends.add(world.isend(Buf.of(new int[] {world.rank(), tag, i}), peer, tag));
        }
        int wrong = 0;
        int[] received = new int[3];
        for (int i = 0; i < messages; i++) {
            if (i % 2 == 0) {
                world.recv(Buf.of(received), peer, tag);
            } else {
                world.irecv(Buf.of(received), peer, tag).await();
            }
            wrong += received[0] == peer && received[1] == tag && received[2] == i ? 0 : 1;
        }
        Request.awaitAll(sends);
        return wrong;
    }

    @Test
    void threadsThatDropRequestsDoNotDisturbEachOthersWaits() throws Exception {
        List<Integer> wrong = Threads.each(3, tag -> {
            int mistakes = 0;
            int[] received = {-1};
            for (int i = 0; i < 5000; i++) {
                Request kept = world.irecv(Buf.of(received), me, tag);
                Request _ = world.isend(ints(i), me, tag);
                kept.await();
                mistakes += received[0] == i ? 0 : 1;
            }
            return mistakes;
        });
        assertEquals(List.of(0, 0, 0), wrong);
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
