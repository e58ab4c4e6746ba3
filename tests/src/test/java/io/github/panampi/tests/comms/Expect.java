package io.github.panampi.tests.comms;

import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Feature;
import io.github.panampi.mpi.Group;
import io.github.panampi.mpi.Mpi;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** What the tests of this package assert again and again. */
final class Expect {
    private Expect() {}

    static void refused(String reason, ThrowingCallable call) {
        assertThatIllegalArgumentException().isThrownBy(call).withMessageContaining(reason);
    }

    static void misused(String reason, ThrowingCallable call) {
        assertThatIllegalStateException().isThrownBy(call).withMessageContaining(reason);
    }

    static void unsupported(Mpi mpi, Feature feature, ThrowingCallable call) {
        assertThatThrownBy(call)
                .isInstanceOf(UnsupportedOperationException.class)
                .hasMessageContainingAll(mpi.library().name(), feature.name());
    }

    /** Returns the world's rank of each member. */
    static int[] worldRanks(Group group, Comm world) {
        try (Group all = world.group()) {
            return IntStream.range(0, group.size())
                    .map(rank -> group.translate(rank, all).orElseThrow())
                    .toArray();
        }
    }
}
