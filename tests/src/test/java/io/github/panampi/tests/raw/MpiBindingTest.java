package io.github.panampi.tests.raw;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.panampi.junit.OnRanks;
import io.github.panampi.memory.Scope;
import io.github.panampi.raw.neutral.Calls;
import io.github.panampi.raw.neutral.Constants;
import io.github.panampi.raw.neutral.Handles;
import io.github.panampi.raw.neutral.Statuses;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@OnRanks(value = 1, timeoutSeconds = 180)
class MpiBindingTest extends BindingContract {
    /** MPI 3.0 removed these. Only MPICH's header still declares them, and there they are bound. */
    private static final String REMOVED =
            "P?MPI_(Address|Errhandler_(create|get|set)|Type_(extent|hindexed|hvector|lb|struct|ub))";

    /** Fortran's entry points. The C constants of the same names are bound, and stand for other symbols. */
    private static final String FORTRAN = "P?MPI_\\w+_F90|MPI_\\w*(DUP|COPY|DELETE)_FN|MPI_CONVERSION_FN_NULL";

    MpiBindingTest() {
        super("MPI", Calls.class, Constants.class);
    }

    @Override
    Pattern exceptions() {
        return Pattern.compile(REMOVED + "|" + FORTRAN);
    }

    /** MPICH 4 implements an older MPI than MPICH 5, and Debian built it without a 16-byte Fortran integer. */
    @Override
    Set<String> releaseSpecific(Binding binding, Map<String, Long> header) {
        boolean sameVersion = binding.constant("MPI_VERSION").equals(Optional.of(header.get("MPI_VERSION")));
        return sameVersion ? Set.of() : Set.of("MPI_VERSION", "MPI_SUBVERSION", "MPI_INTEGER16");
    }

    @Test
    void statusesAndHandlesAreLaidOutAsInC(Scope scope, @TempDir Path work) throws Throwable {
        var binding = new Binding("MPI");
        Map<String, Long> c = new CProbe(binding, work).layouts();
        long source = c.get("offsetof(MPI_Status, MPI_SOURCE)");
        long tag = c.get("offsetof(MPI_Status, MPI_TAG)");
        long error = c.get("offsetof(MPI_Status, MPI_ERROR)");

        assertThat(binding.status("sizeof")).isEqualTo(c.get("sizeof(MPI_Status)"));
        assertThat(binding.status("MPI_SOURCE$offset")).isEqualTo(source);
        assertThat(binding.status("MPI_TAG$offset")).isEqualTo(tag);
        assertThat(binding.status("MPI_ERROR$offset")).isEqualTo(error);

        assertThat(c)
                .containsEntry("sizeof(MPI_Status)", (long) Statuses.SIZE)
                .containsEntry("sizeof(MPI_Request)", (long) Handles.SIZE)
                .containsEntry("sizeof(MPI_File)", (long) Long.BYTES);
        MemorySegment status = scope.allocate(Statuses.SIZE, Long.BYTES);
        status.set(JAVA_INT, source, 11);
        status.set(JAVA_INT, tag, 22);
        status.set(JAVA_INT, error, 33);
        assertThat(Statuses.source(status.address())).isEqualTo(11);
        assertThat(Statuses.tag(status.address())).isEqualTo(22);
        assertThat(Statuses.error(status.address())).isEqualTo(33);
    }
}
