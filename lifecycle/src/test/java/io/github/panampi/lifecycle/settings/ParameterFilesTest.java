package io.github.panampi.lifecycle.settings;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.panampi.lifecycle.settings.ParameterFiles.Entry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ParameterFilesTest {
    private static final String SITES = "mpi/etc/openmpi-mca-params.conf";
    private static final String USERS = "home/.openmpi/mca-params.conf";

    private final Path root;
    private final Map<String, String> environment = new HashMap<>();

    ParameterFilesTest(@TempDir Path folder) {
        root = folder;
        environment.put("HOME", root.resolve("home").toString());
    }

    private String write(String name, String text) throws IOException {
        Files.createDirectories(root.resolve(name).resolveSibling(""));
        return Files.writeString(root.resolve(name), text).toString();
    }

    private ParameterFiles read() throws IOException {
        write("mpi/bin/mpiexec", "");
        return new ParameterFiles(environment, root.resolve("mpi/lib/libmpi.so"));
    }

    @Test
    void everyFormOfLineIsReadAsPeopleSaveIt() throws IOException {
        String file = write(
                SITES,
                "\uFEFFpml=ob1\r\n  pml \t=  cm \r\n# a = 1\n// b = 2\n/* c = 3\nd = 4 */ e = x=y\n"
                        + "--mca f 6 -mca g 7\n-x H=8\nnonsense");
        assertThat(read().entries())
                .containsEntry("OMPI_MCA_pml", new Entry("cm", file))
                .containsEntry("OMPI_MCA_e", new Entry("x=y", file))
                .containsEntry("OMPI_MCA_g", new Entry("7", file))
                .containsKey("OMPI_MCA_f")
                .doesNotContainKeys("OMPI_MCA_a", "OMPI_MCA_b", "OMPI_MCA_c", "OMPI_MCA_d", "OMPI_MCA_-x H");
    }

    @Test
    void theUsersFileWinsOverTheSitesAndANamedListReplacesBoth() throws IOException {
        write(SITES, "pml = cm\nmtl = ofi");
        String users = write(USERS, "pml = ucx");
        assertThat(read().entries())
                .containsEntry("OMPI_MCA_pml", new Entry("ucx", users))
                .containsKey("OMPI_MCA_mtl");

        environment.put("OMPI_MCA_mca_base_param_files", "/absent," + write("other", "btl = self"));
        assertThat(read().entries()).containsKey("OMPI_MCA_btl").doesNotContainKeys("OMPI_MCA_pml", "OMPI_MCA_mtl");
    }

    @Test
    void debiansOwnLinesAreNobodysTuning() throws IOException {
        write(SITES, "btl = ^uct,openib,ofi\nosc = ^ucx,pt2pt\nmtl = ^ofi,psm");
        write(USERS, "btl = ^uct,openib,ofi");
        ParameterFiles files = read();
        assertThat(files.entries()).containsKeys("OMPI_MCA_btl", "OMPI_MCA_mtl").doesNotContainKey("OMPI_MCA_osc");
        assertThat(files.isDebians("OMPI_MCA_osc")).isTrue();
        assertThat(files.isDebians("OMPI_MCA_btl")).isFalse();
    }
}
