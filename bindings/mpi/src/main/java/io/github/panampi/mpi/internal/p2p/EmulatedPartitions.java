package io.github.panampi.mpi.internal.p2p;

import static io.github.panampi.mpi.internal.core.Native.RUNTIME;
import static io.github.panampi.mpi.internal.core.Native.check;
import static io.github.panampi.mpi.internal.core.Native.enter;
import static io.github.panampi.mpi.internal.core.Native.onThisRank;
import static io.github.panampi.raw.neutral.Calls.MPI_Recv_init;
import static io.github.panampi.raw.neutral.Calls.MPI_Send_init;
import static io.github.panampi.raw.neutral.Calls.PMPI_Recv_init;
import static io.github.panampi.raw.neutral.Calls.PMPI_Send_init;
import static io.github.panampi.raw.neutral.Constants.MPI_BYTE;
import static io.github.panampi.raw.neutral.Constants.MPI_COMM_SELF;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.memory.Region;
import io.github.panampi.mpi.internal.comm.Communicator;
import io.github.panampi.mpi.internal.core.JavaRanks;
import io.github.panampi.mpi.internal.core.Tags;
import io.github.panampi.mpi.internal.datatype.LargeCounts;
import io.github.panampi.mpi.internal.faults.Fault;
import io.github.panampi.mpi.internal.request.NativePersistent;
import io.github.panampi.mpi.internal.request.NativeRequest;
import io.github.panampi.mpi.internal.vendor.NegativeTags;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.Map;
import java.util.WeakHashMap;

/**
 * Stands in for Open MPI's partitioned requests with one ordinary message for each round.
 *
 * <p>Its own hang unless every rank of the job makes one, can end a later round before its partitions are marked, trade
 * messages with the program's receives, and are never freed. These messages have negative tags, as those of the library's
 * collectives do, which no receive of the program's matches.
 */
final class EmulatedPartitions {
    static final boolean NEEDED = Fault.PARTITIONED_HANGS.present();

    /** Spreads the requests that one pair of ranks makes with the same tag. */
    private static final long SPREAD = 1_000_003;

    private record Route(boolean sending, int peer, int tag) {}

    /** How many requests have been made on each route of a communicator. They are matched in that order. */
    private static final Map<Communicator, Map<Route, Long>> MADE = new WeakHashMap<>();

    private static long signals;

    private EmulatedPartitions() {}

    /** A send's message, and the signal to this rank itself that completes its round. */
    record Sender(NativePersistent message, NativePersistent signal) {
        /** Follows the marking of the last partition. The message goes from a copy, so the round need not wait for it. */
        void send() {
            // The round before could have waited for this too.
            message.await();
            message.start();
            signal.start();
            signal.await();
        }

        void close() {
            signal.close();
            message.close();
        }
    }

    /** Writes a request that only the returned sender completes to an address. */
    static Sender sendInit(Call call, Communicator comm, Region<?> data, int peer, int tag, long request) {
        data.requireHost("On this library, a partitioned send");
        int label = label(comm, new Route(true, peer, tag));
        NativePersistent message;
        NativePersistent signal;
        int own = nextSignal();
        try (Call inner = enter()) {
            MemorySegment copy = inner.lastingFrame().copyOf(data);
            long type = LargeCounts.datatype(inner, data);
            long on = comm.handle(inner);
            check(NegativeTags.pass(
                    () -> MPI_Send_init.call(copy, LargeCounts.count(data), type, peer, label, on, request)));
            message = NativePersistent.created(inner, NativeRequest.Kind.SEND, request);
        }
        try (Call inner = enter()) {
            check(NegativeTags.pass(
                    () -> PMPI_Send_init.call(MemorySegment.NULL, 0, MPI_BYTE, 0, own, MPI_COMM_SELF, request)));
            signal = NativePersistent.created(inner, NativeRequest.Kind.SEND, request);
        }
        call.lastingFrame().dependOn(data);
        check(NegativeTags.pass(
                () -> PMPI_Recv_init.call(MemorySegment.NULL, 0, MPI_BYTE, 0, own, MPI_COMM_SELF, request)));
        return new Sender(message, signal);
    }

    /** Writes the request of a receive into some memory to an address. */
    static void receiveInit(
            Call call, Communicator comm, Region<?> into, MemorySegment memory, int peer, int tag, long request) {
        ReceiveForm form = ReceiveForm.of(comm, peer, into);
        long type = form.datatype(call, into);
        long on = comm.handle(call);
        int label = label(comm, new Route(false, peer, tag));
        check(NegativeTags.pass(() -> MPI_Recv_init.call(memory, form.count(into), type, peer, label, on, request)));
    }

    private static synchronized int label(Communicator comm, Route route) {
        if (!comm.allJava()) {
            throw new UnsupportedOperationException(
                    RUNTIME.describe() + " has partitioned requests that hang, and their"
                            + " substitute needs all ranks to be Java's. If they are, set -D" + JavaRanks.PROPERTY
                            + "=true, as 'panampi run' does" + onThisRank());
        }
        long number = MADE.computeIfAbsent(comm, _ -> new HashMap<>()).merge(route, 1L, Long::sum);
        return privateTag(1 + 2 * (route.tag + number * SPREAD));
    }

    private static synchronized int nextSignal() {
        return privateTag(2 * signals++);
    }

    /** The library counts its own tags down from -1, and these are in the far half. */
    private static int privateTag(long number) {
        return -Tags.largest() + (int) (number % ((Tags.largest() / 4) * 2L - 2048));
    }
}
