package io.github.panampi.lifecycle.settings;

import io.github.panampi.lifecycle.places.LibraryPlaces;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringTokenizer;

/**
 * What a site and a user have written into the files of Open MPI, of its launcher and of UCX. A variable would win over these,
 * so panampi looks here before it sets one. Ranks pass here as they start, so there are no lambdas or regular expressions.
 */
public final class ParameterFiles {
    private static final String OPEN_MPI = "OMPI_MCA_";
    private static final String PRRTE = "PRTE_MCA_";

    /** The lines with which Debian's package comes. They are nobody's tuning. */
    private static final Set<String> DEBIANS = Set.of("btl=^uct,openib,ofi", "mtl=^ofi", "pml=^ucx", "osc=^ucx,pt2pt");

    /**
     * One parameter.
     *
     * @param value what it is set to
     * @param file the file that says so
     */
    public record Entry(String value, String file) {}

    private final Map<String, Entry> entries = new HashMap<>();
    private final Set<String> debians = new HashSet<>();
    private final List<String> folders = new ArrayList<>();

    /** Reads the files that apply to a library in a process with these variables. Of two values, the first read wins. */
    public ParameterFiles(Map<String, String> environment, Path library) {
        String home = environment.getOrDefault("HOME", System.getProperty("user.home"));
        addFolder(environment.getOrDefault("OPAL_SYSCONFDIR", ""), "");
        addFolder(environment.getOrDefault("OPAL_PREFIX", ""), "/etc");
        addFolder(LibraryPlaces.prefixOfLibrary(library).toString(), "/etc");
        if (LibraryPlaces.real(library).toString().startsWith("/usr/lib")) {
            Collections.addAll(folders, "/etc/openmpi", "/etc/openmpi-x86_64", "/etc/openmpi-aarch64", "/etc");
        }
        for (String folder : folders) {
            read(OPEN_MPI, folder, "/openmpi-mca-params-override.conf", false);
        }
        for (String list : List.of("envar_file_prefix", "param_file_prefix", "param_files")) {
            String files = environment.getOrDefault("OMPI_MCA_mca_base_".concat(list), "");
            for (StringTokenizer names = new StringTokenizer(files, ",:"); names.hasMoreTokens(); ) {
                read(OPEN_MPI, names.nextToken(), "", false);
            }
        }
        // A list of files takes the place of the usual two.
        if (!environment.containsKey("OMPI_MCA_mca_base_param_files")) {
            read(OPEN_MPI, home, "/.openmpi/mca-params.conf", false);
            for (String folder : folders) {
                read(OPEN_MPI, folder, "/openmpi-mca-params.conf", true);
            }
        }
        read(PRRTE, home, "/.prte/mca-params.conf", false);
        for (String folder : List.of(".", environment.getOrDefault("UCX_CONFIG_DIR", "."), home)) {
            read("", folder, "/ucx.conf", false);
        }
        for (String folder : folders) {
            read(PRRTE, folder, "/prte-mca-params.conf", false);
            read("", folder, "/ucx/ucx.conf", false);
        }
        read("", "/etc", "/ucx/ucx.conf", false);
    }

    /** Returns the parameters, each under the name of the variable that would override it. */
    public Map<String, Entry> entries() {
        return Collections.unmodifiableMap(entries);
    }

    /** Tells whether a parameter has the value with which Debian's package comes. Such a one is not among the entries. */
    public boolean isDebians(String variable) {
        return debians.contains(variable) && !entries.containsKey(variable);
    }

    /** Tells whether the installation has a file of settings by this name that holds more than comments. */
    public boolean hasLinesIn(String name) {
        for (String folder : folders) {
            if (!lines(String.join("/", folder, name)).isEmpty()) {
                return true;
            }
        }
        return false;
    }

    private void addFolder(String base, String rest) {
        if (!base.isEmpty()) {
            folders.add(base.concat(rest));
        }
    }

    /** A line is "NAME = VALUE" or "--mca NAME VALUE". Within a file the last value counts. */
    private void read(String prefix, String folder, String rest, boolean packaged) {
        String file = folder.concat(rest);
        for (String line : lines(file).reversed()) {
            if (line.startsWith("-")) {
                StringTokenizer words = new StringTokenizer(line);
                while (words.countTokens() >= 3) {
                    if (words.nextToken().endsWith("-mca")) {
                        entries.putIfAbsent(prefix.concat(words.nextToken()), new Entry(words.nextToken(), file));
                    }
                }
            } else if (line.indexOf('=') > 0) {
                String name = line.substring(0, line.indexOf('=')).strip();
                String value = line.substring(line.indexOf('=') + 1).strip();
                if (packaged && DEBIANS.contains(String.join("=", name, value))) {
                    debians.add(prefix.concat(name));
                } else {
                    entries.putIfAbsent(prefix.concat(name), new Entry(value, file));
                }
            }
        }
    }

    /** Returns the lines that are not comments. The library too passes over a file that it cannot read. */
    private static List<String> lines(String file) {
        List<String> lines = new ArrayList<>();
        if (!new File(file).isFile()) {
            return lines;
        }
        String text;
        try (InputStream in = new FileInputStream(file)) {
            text = new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException unreadable) {
            return lines;
        }
        boolean inBlock = false;
        for (StringTokenizer all = new StringTokenizer(text, "\r\n\uFEFF"); all.hasMoreTokens(); ) {
            String line = all.nextToken().strip();
            if (inBlock || line.startsWith("/*")) {
                inBlock = !line.contains("*/");
                line = inBlock ? "" : line.substring(line.indexOf("*/") + 2).strip();
            }
            if (!line.isEmpty() && !line.startsWith("#") && !line.startsWith("//")) {
                lines.add(line);
            }
        }
        return lines;
    }
}
