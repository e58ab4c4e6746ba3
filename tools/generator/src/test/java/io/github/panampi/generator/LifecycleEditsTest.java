package io.github.panampi.generator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class LifecycleEditsTest {
    private static final String OUTPUT = """
            static final SymbolLookup SYMBOL_LOOKUP = SymbolLookup.loaderLookup();
            public static final MemorySegment ADDR = SYMBOL_LOOKUP.findOrThrow("MPI_Send");
            public static final MethodHandle HANDLE = Linker.nativeLinker().downcallHandle(ADDR, DESC);
            * Function descriptor for:
            return MPI_Send.ADDR;
            """;

    private static String edit(String java) {
        return LifecycleEdits.apply(Header.mpich(Path.of("prefix")), new TreeMap<>(Map.of("mpi_h.java", java)))
                .get("mpi_h.java");
    }

    @Test
    void lookupAndLinkingGoThroughTheLifecycleManager() {
        assertThat(edit(OUTPUT))
                .contains("Symbols.of(\"MPI\", \"MPICH\")")
                .contains("HANDLE = SYMBOLS.downcall(\"MPI_Send\", DESC);")
                .contains("return SYMBOLS.address(\"MPI_Send\");")
                .doesNotContain("nativeLinker");
    }

    @Test
    void anEditThatDoesNotMatchStopsTheGenerator() {
        assertThatThrownBy(() -> edit(OUTPUT.replace("findOrThrow", "find")))
                .hasMessageContaining("expected 1 matches")
                .hasMessageContaining("found 0");
    }

    @Test
    void aLookupThatNoEditKnowsStopsTheGenerator() {
        assertThatThrownBy(() -> edit(OUTPUT + "SYMBOL_LOOKUP.find(\"other\");"))
                .hasMessageContaining("expected 0 matches of SYMBOL_LOOKUP");
    }
}
