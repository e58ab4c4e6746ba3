package io.github.panampi.tests.tools;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.ControlVariable;
import io.github.panampi.mpi.Mpi;
import io.github.panampi.mpi.MpiAbi;
import io.github.panampi.mpi.MpiException;
import io.github.panampi.mpi.MpiVariables;
import io.github.panampi.mpi.PerformanceVariable;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

abstract class VariableChapter extends Chapter {
    private MpiVariables variables;
    private boolean openMpi;

    @BeforeEach
    void open(Mpi mpi) {
        variables = MpiVariables.open(mpi);
        openMpi = mpi.library().abi() == MpiAbi.OPEN_MPI;
    }

    @AfterEach
    void close() {
        variables.close();
    }

    private String writableNumber() {
        return openMpi ? "coll_tuned_bcast_algorithm_segmentsize" : "MPIR_CVAR_BCAST_SHORT_MSG_SIZE";
    }

    @Test
    void everyVariableGivesValuesOfItsTypeOrAnException() {
        int read = 0;
        for (ControlVariable<?> variable : variables.controls()) {
            try {
                assertThat(variable.read()).allMatch(variable.type()::isInstance);
                read++;
            } catch (MpiException | UnsupportedOperationException refused) {
                assertThat(refused).hasMessageContaining(variable.name());
            }
        }
        for (PerformanceVariable<?> variable : variables.performance()) {
            try (PerformanceVariable.Reading<?> reading = variable.start(world)) {
                assertThat(reading.read()).allMatch(variable.type()::isInstance);
            } catch (MpiException | UnsupportedOperationException refused) {
                assertThat(refused).hasMessageContaining(variable.name());
            }
        }
        assertThat(read).isGreaterThan(100);
    }

    @Test
    void aSettingReadsBackAsItWasWritten() {
        ControlVariable<Long> variable = variables.control(writableNumber(), Long.class);
        List<Long> before = variable.read();

        variable.write(List.of(before.getFirst() + 1));
        assertThat(variable.read()).containsExactly(before.getFirst() + 1);
        variable.write(before);

        assertThatThrownBy(() -> variable.write(List.of(1L << 40))).hasMessageContaining("cannot hold");
        assertThatThrownBy(() -> variable.write(List.of())).hasMessageContaining("holds 1 value");
    }

    @Test
    void aWrongNameOrTypeAndAClosedInterfaceAreRefused() {
        assertThatThrownBy(() -> variables.control("no_such", Long.class)).hasMessageContaining("doctor --variables");
        assertThatThrownBy(() -> variables.control(writableNumber(), String.class))
                .hasMessageContaining("holds Long, not String");
        ControlVariable<Long> variable = variables.control(writableNumber(), Long.class);

        variables.close();

        assertThatThrownBy(variable::read).isInstanceOf(IllegalStateException.class);
    }

    @Test
    void aLevelFollowsTheQueueThatItMeasures() {
        assumeTrue(openMpi, "these builds of MPICH have no performance variables");
        try (Comm copy = world.dup();
                PerformanceVariable.Reading<Long> posted = variables
                        .performance("pml_ob1_posted_recvq_length", Long.class)
                        .start(copy)) {
            assertThat(posted.read()).containsExactly(0L, 0L, 0L);
            var pending = copy.irecv(ints(1), next, 0);

            assertThat(posted.read().get(next)).isEqualTo(1);
            pending.close();
        }
    }
}
