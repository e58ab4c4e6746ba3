package io.github.panampi.tests.comms;

import static io.github.panampi.tests.comms.Expect.misused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Scope;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.AttributeKey;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Datatype;
import io.github.panampi.mpi.Op;
import io.github.panampi.mpi.ValueRequest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

abstract class AttributeCases {
    @Test
    void anObjectIsDeletedWhenItIsReplacedRemovedOrItsCommunicatorCloses(Comm world) {
        List<String> deleted = new ArrayList<>();
        AttributeKey<String> key = AttributeKey.<String>create().deletedBy(deleted::add);
        AttributeKey<String> other = AttributeKey.<String>create().deletedBy(deleted::add);
        try (Comm comm = world.dup()) {
            assertThat(comm.attribute(key)).isEmpty();
            comm.setAttribute(key, "replaced");
            comm.setAttribute(key, "removed");
            assertThat(comm.attribute(key)).contains("removed");
            assertThat(comm.attribute(other)).isEmpty();
            assertThat(world.attribute(key)).isEmpty();
            comm.deleteAttribute(key);
            comm.deleteAttribute(key);
            comm.setAttribute(key, "older");
            comm.setAttribute(other, "newer");
        }
        assertThat(deleted).containsExactly("replaced", "removed", "newer", "older");
    }

    @Test
    void onlyADuplicateGetsCopiesAndOnlyOfKeysThatCopy(Comm world, Scope scope) {
        AttributeKey<Integer> depth = AttributeKey.<Integer>create().copiedBy(value -> value + 1);
        AttributeKey<Integer> own = AttributeKey.create();
        Comm comm = scope.own(world.dup());
        comm.setAttribute(depth, 1);
        comm.setAttribute(own, 1);

        Comm copy = scope.own(comm.dup());
        ValueRequest<Comm> started = copy.idup();
        copy.setAttribute(depth, 10);

        assertThat(scope.own(started.get()).attribute(depth)).contains(3);
        assertThat(comm.attribute(depth)).contains(1);
        assertThat(copy.attribute(own)).isEmpty();
        assertThat(scope.own(comm.split(0, 0)).attribute(depth)).isEmpty();
    }

    @Test
    void aCopyThatFailsOnOneRankSurfacesThereAndHoldsUpNoOther(Comm world) {
        List<String> deleted = new ArrayList<>();
        RuntimeException failure = new ArithmeticException("no copy");
        try (Comm comm = world.dup()) {
            comm.setAttribute(
                    AttributeKey.<String>create().copiedBy(_ -> "copy").deletedBy(deleted::add), "original");
            if (world.rank() == 0) {
                comm.setAttribute(
                        AttributeKey.<String>create().copiedBy(_ -> {
                            throw failure;
                        }),
                        "");
                assertThatThrownBy(comm::dup).isSameAs(failure);
            } else {
                comm.dup().close();
            }
            assertThat(deleted).containsExactly("copy");
            assertThat(comm.allReduce(1, Op.SUM)).isEqualTo(world.size());
        }
    }

    @Test
    void aDeleteThatFailsStillLetsTheRestGo(Comm world) {
        RuntimeException failure = new ArithmeticException("no delete");
        Comm comm = world.dup();
        Comm inner = comm.dup();
        comm.setAttribute(AttributeKey.<Comm>create().deletedBy(Comm::close), inner);
        comm.setAttribute(
                AttributeKey.<String>create().deletedBy(_ -> {
                    throw failure;
                }),
                "");
        assertThatThrownBy(comm::close).isSameAs(failure);
        misused("is closed", comm::rank);
        misused("is closed", inner::rank);
    }

    record Pair(int first, long second) {}

    /** The runtime frees the operations and the datatype first, since they are newer. A failure here fails the job. */
    @Test
    void whatIsDeletedWithTheRuntimeCanStillReduceAndUseRecords(Comm world) {
        AtomicReference<Datatype> pairs = new AtomicReference<>();
        Runnable work = () -> {
            assertThat(world.allReduce(1L, Op.ofLongs(Long::sum))).isEqualTo(world.size());
            byte[] bytes = new byte[600];
            Arrays.fill(bytes, (byte) 100);
            world.allReduceInPlace(Buf.of(bytes), Op.SUM);
            assertThat(bytes).containsOnly((byte) (100 * world.size()));
            try (Datatype two = pairs.get().contiguous(2)) {
                assertThat(two.extent()).isEqualTo(32);
            }
        };
        world.setAttribute(AttributeKey.<Runnable>create().deletedBy(Runnable::run), work);
        pairs.set(Datatype.of(Type.of(Pair.class)));
        work.run();
    }
}
