package io.github.panampi.tests.raw;

import static io.github.panampi.raw.neutral.Constants.MPI_BYTE;
import static io.github.panampi.raw.neutral.Constants.MPI_COMM_NULL;
import static io.github.panampi.raw.neutral.Constants.MPI_COMM_SELF;
import static io.github.panampi.raw.neutral.Constants.MPI_INT;
import static io.github.panampi.raw.neutral.Constants.MPI_SUCCESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.panampi.junit.OnRanks;
import io.github.panampi.lifecycle.NativeRuntime;
import io.github.panampi.memory.Scope;
import io.github.panampi.raw.neutral.Abi;
import io.github.panampi.raw.neutral.Calls;
import io.github.panampi.raw.neutral.Handles;
import io.github.panampi.raw.neutral.Statuses;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

@OnRanks(1)
class MpiCallsTest {
    private static final long BEYOND_INT = (1L << 32) + (1L << 31) + 5;

    private static Abi abi() {
        return RawMpi.loaded().abi();
    }

    private static void succeeds(int code) {
        assertThat(code).isEqualTo(MPI_SUCCESS);
    }

    private static void isLacking(String function, ThrowingCallable call) {
        String library = NativeRuntime.of("MPI").libraryPath().orElseThrow().toString();
        assertThatThrownBy(call)
                .isInstanceOf(UnsupportedOperationException.class)
                .hasMessageContainingAll(function, library);
    }

    @Test
    void aMessageArrivesWithItsSourceTagAndSize(Scope scope) {
        MemorySegment sent = scope.allocateFrom(JAVA_INT, 4, 5, 6);
        MemorySegment received = scope.allocate(JAVA_INT, 5);
        long status = scope.allocate(Statuses.SIZE, Long.BYTES).address();

        succeeds(Calls.MPI_Sendrecv.call(sent, 3, MPI_INT, 0, 9, received, 5, MPI_INT, 0, 9, MPI_COMM_SELF, status));

        assertThat(received.toArray(JAVA_INT)).containsExactly(4, 5, 6, 0, 0);
        assertThat(Statuses.source(status)).isZero();
        assertThat(Statuses.tag(status)).isEqualTo(9);
        assertThat(Statuses.bytes(status, scope.allocate(JAVA_LONG).address())).isEqualTo(12);
    }

    @Test
    void aStatusHoldsMoreThanFourGigabytesBesideItsCancelledFlag(Scope scope) {
        long status = scope.allocate(Statuses.SIZE, Long.BYTES).address();
        succeeds(Calls.MPI_Status_set_elements_x.call(status, MPI_BYTE, BEYOND_INT));
        succeeds(Calls.MPI_Status_set_cancelled.call(status, 1));

        assertThat(Statuses.bytes(status, scope.allocate(JAVA_LONG).address())).isEqualTo(BEYOND_INT);
    }

    @Test
    void aNewHandleSurvivesMemoryAndCallsAsALong(Scope scope) {
        long first = scope.allocate(JAVA_LONG).address();
        long second = scope.allocate(JAVA_LONG).address();
        MemorySegment size = scope.allocate(JAVA_INT);
        succeeds(Calls.MPI_Comm_dup.call(MPI_COMM_SELF, first));
        long comm = Handles.read(first);

        succeeds(Calls.MPI_Comm_size.call(comm, size.address()));
        assertThat(size.get(JAVA_INT, 0)).isOne();
        if (Calls.MPI_Comm_fromint.available()) {
            assertThat(Calls.MPI_Comm_fromint.call(Calls.MPI_Comm_toint.call(comm)))
                    .isEqualTo(comm);
        }
        Handles.write(second, comm);
        succeeds(Calls.MPI_Comm_free.call(second));
        assertThat(Handles.read(second)).isEqualTo(MPI_COMM_NULL);
    }

    @Test
    void aCountBeyondAnIntGoesToTheLargeCountFunctionAndNeverWraps(Scope scope) {
        long type = scope.allocate(JAVA_LONG).address();
        if (abi() == Abi.OPEN_MPI) {
            isLacking("MPI_Type_contiguous_c", () -> Calls.MPI_Type_contiguous.call(BEYOND_INT, MPI_BYTE, type));
            return;
        }
        MemorySegment size = scope.allocate(JAVA_LONG);
        succeeds(Calls.MPI_Type_contiguous.call(BEYOND_INT, MPI_BYTE, type));
        succeeds(Calls.MPI_Type_size_x.call(Handles.read(type), size.address()));
        succeeds(Calls.MPI_Type_free.call(type));
        assertThat(size.get(JAVA_LONG, 0)).isEqualTo(BEYOND_INT);
    }

    @Test
    void aBufferWhoseArenaIsClosedNeverReachesTheLibrary() {
        MemorySegment freed;
        try (Arena arena = Arena.ofConfined()) {
            freed = arena.allocate(JAVA_INT);
        }
        assertThatIllegalStateException().isThrownBy(() -> Calls.MPI_Bcast.call(freed, 1, MPI_INT, 0, MPI_COMM_SELF));
    }

    @Test
    void aNeutralFunctionThatTheLibraryLacksNamesBoth() {
        if (abi() == Abi.OPEN_MPI) {
            assertThat(Calls.MPI_Buffer_flush.available()).isFalse();
            isLacking("MPI_Buffer_flush", Calls.MPI_Buffer_flush::call);
        } else {
            assertThat(Calls.MPI_Session_set_info.available()).isFalse();
            isLacking("MPI_Session_set_info", () -> Calls.MPI_Session_set_info.call(0, 0));
        }
    }

    @Test
    void aRawFunctionOfANewerReleaseRunsOrNamesBoth(Scope scope) {
        MemorySegment info = scope.allocate(JAVA_LONG);
        RawMpi raw = RawMpi.loaded();
        if (NativeRuntime.of("MPI").has(raw.recentFunction())) {
            succeeds(raw.callRecentFunction(info));
            succeeds(Calls.MPI_Info_free.call(info.address()));
        } else {
            isLacking(raw.recentFunction(), () -> raw.callRecentFunction(info));
        }
    }

    @Test
    void theRawBindingsOfAnotherAbiNameBothAbis() {
        for (Abi other : Abi.values()) {
            if (other != abi()) {
                assertThatIllegalStateException()
                        .isThrownBy(new RawMpi(other)::barrier)
                        .withMessageContainingAll(other.label(), abi().label());
            }
        }
    }

    @Test
    void aVariadicFunctionCanBeCalled() {
        succeeds(Calls.MPI_Pcontrol.call(1));
        succeeds(RawMpi.loaded().pcontrol());
    }

    @Test
    void aSecondInitIsRefused() {
        assertThatIllegalStateException().isThrownBy(RawMpi.loaded()::init).withMessageContaining("MPI_Init");
    }

    @Test
    void theLibraryCallsAJavaErrorHandler(Scope scope) {
        List<Integer> codes = new ArrayList<>();
        MemorySegment function = RawMpi.loaded().errorHandler(code -> codes.add(code.get(JAVA_INT, 0)), scope);
        long handler = scope.allocate(JAVA_LONG).address();
        long comm = scope.allocate(JAVA_LONG).address();
        succeeds(Calls.MPI_Comm_create_errhandler.call(function.address(), handler));
        succeeds(Calls.MPI_Comm_dup.call(MPI_COMM_SELF, comm));
        succeeds(Calls.MPI_Comm_set_errhandler.call(Handles.read(comm), Handles.read(handler)));

        succeeds(Calls.MPI_Comm_call_errhandler.call(Handles.read(comm), 7));

        succeeds(Calls.MPI_Comm_free.call(comm));
        succeeds(Calls.MPI_Errhandler_free.call(handler));
        assertThat(codes).containsExactly(7);
    }
}
