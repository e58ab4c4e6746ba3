package io.github.panampi.generator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.panampi.generator.Jextract.Declaration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class AddressMacrosTest {
    private static Optional<Constant> parse(String expansion) {
        return AddressMacros.parse(
                "MPI_NAME", expansion, List.of(new Declaration("function", "copy"), new Declaration("var", "team")));
    }

    @Test
    void aGlobalOrAFunctionStandsForItsAddress() {
        assertThat(parse("((MPI_Comm) ((void *) &(world)))")).contains(new Constant.AddressOf("world"));
        assertThat(parse("((MPI_Copy_function *)copy)")).contains(new Constant.AddressOf("copy"));
    }

    @Test
    void aVariableStandsForItsValue() {
        assertThat(parse("team")).contains(new Constant.ValueOf("team"));
    }

    @Test
    void anyOtherExpansionStopsTheGenerator() {
        assertThatThrownBy(() -> parse("(&world + 1)")).hasMessageContainingAll("MPI_NAME", "&world + 1");
        assertThatThrownBy(() -> parse("undeclared")).hasMessageContaining("undeclared");
    }
}
