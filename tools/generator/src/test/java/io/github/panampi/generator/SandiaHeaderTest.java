package io.github.panampi.generator;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class SandiaHeaderTest {
    private final SandiaHeader sandia = new SandiaHeader(new JextractOutput("""
            private static final int SHMEM_CMP_EQ = (int)1L;
            private static final long SHMEM_CTX_PRIVATE = 1L;
            public static AddressLayout SHMEM_TEAM_WORLD$layout() {
            allocateFrom("Sandia");
            """));

    @Test
    void onlyAConstantThatDiffersDependsOnTheLibrary() {
        SortedMap<String, Constant> merged = sandia.merge(new TreeMap<>(Map.of(
                "SHMEM_CMP_EQ", new Constant.Literal(0, false),
                "SHMEM_CTX_PRIVATE", new Constant.Literal(1, false),
                "SHMEM_TEAM_WORLD", new Constant.ValueOf("oshmem_team_world"))));

        String adapted =
                sandia.adapt("return SHMEM_CMP_EQ; return SHMEM_CTX_PRIVATE; address(\"oshmem_team_world\")", merged);

        assertEquals(
                "return isSandia() ? 1 : SHMEM_CMP_EQ; return SHMEM_CTX_PRIVATE;"
                        + " address(isSandia() ? \"SHMEM_TEAM_WORLD\" : \"oshmem_team_world\")",
                adapted.replace("io.github.panampi.shmem.raw.neutral.Implementation.", ""));
    }

    @Test
    void aConstantThatSandiaLacksStopsTheGenerator() {
        SortedMap<String, Constant> other = new TreeMap<>(Map.of("SHMEM_NEW", new Constant.Literal(0, false)));

        assertTrue(assertThrows(GeneratorException.class, () -> sandia.merge(other))
                .getMessage()
                .contains("SHMEM_NEW"));
    }
}
