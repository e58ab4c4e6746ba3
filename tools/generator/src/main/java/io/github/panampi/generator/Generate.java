package io.github.panampi.generator;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The command behind {@code scripts/generate}: writes the raw and the neutral bindings, or compares them. */
public final class Generate {
    private static final String USAGE = """
            Usage: scripts/generate [--check] [--openmpi PREFIX] [--mpich PREFIX] [--sandia PREFIX]
              --check           compare with the checked-in files and write nothing
              --openmpi PREFIX  where Open MPI 5.0.11 is installed
              --mpich PREFIX    where MPICH 5.0.2 is installed
              --sandia PREFIX   where Sandia OpenSHMEM 1.5.3 is installed, with its profiling interface
            jextract is taken from $JEXTRACT, or else from the PATH.""";

    private Generate() {}

    /**
     * Runs the generator on the checkout that the property {@code panampi.root} names.
     *
     * @param args the options
     * @throws IOException if a file cannot be read or written
     * @throws InterruptedException if interrupted while jextract runs
     */
    public static void main(String[] args) throws IOException, InterruptedException {
        try {
            run(List.of(args));
        } catch (GeneratorException e) {
            System.err.println("generate: " + e.getMessage());
            System.exit(1);
        }
    }

    private static void run(List<String> args) throws IOException, InterruptedException {
        Path cache = Path.of(System.getenv().getOrDefault("XDG_CACHE_HOME", System.getenv("HOME") + "/.cache"));
        Path openMpi = cache.resolve("panampi/openmpi-5.0.11");
        Path mpich = cache.resolve("panampi/mpich-5.0.2");
        Path sandia = null;
        boolean check = false;
        for (var rest = args.iterator(); rest.hasNext(); ) {
            String option = rest.next();
            if (option.equals("--check")) {
                check = true;
            } else if (option.equals("--openmpi") && rest.hasNext()) {
                openMpi = Path.of(rest.next());
            } else if (option.equals("--mpich") && rest.hasNext()) {
                mpich = Path.of(rest.next());
            } else if (option.equals("--sandia") && rest.hasNext()) {
                sandia = Path.of(rest.next());
            } else if (option.equals("--help")) {
                System.out.println(USAGE);
                return;
            } else {
                throw new GeneratorException("unknown or incomplete option " + option + "\n" + USAGE);
            }
        }

        var jextract = new Jextract(System.getenv().getOrDefault("JEXTRACT", "jextract"));
        List<RawPackage> abis = new ArrayList<>();
        for (Header header : List.of(Header.openMpi(openMpi), Header.mpich(mpich), Header.standard(mpich))) {
            abis.add(RawPackage.extract(header, jextract));
        }
        List<GeneratedTree> trees = new ArrayList<>(List.of(module(Family.MPI, abis)));
        if (sandia == null) {
            System.err.println("generate: the bindings of OpenSHMEM are left out, since they need --sandia PREFIX");
        } else {
            SandiaHeader second = SandiaHeader.read(Header.sandia(sandia), jextract);
            trees.add(module(Family.SHMEM, List.of(RawPackage.extract(Header.openShmem(openMpi), jextract, second))));
        }
        List<String> differences = new ArrayList<>();
        for (GeneratedTree tree : trees) {
            if (check) {
                differences.addAll(tree.differences());
            } else {
                tree.write();
            }
        }
        if (!differences.isEmpty()) {
            throw new GeneratorException(
                    "these files are not what the generator writes:\n  " + String.join("\n  ", differences));
        }
    }

    private static GeneratedTree module(Family family, List<RawPackage> abis) {
        var tree = new GeneratedTree(
                Path.of(System.getProperty("panampi.root", "")).resolve(family.generatedRoot()));
        for (RawPackage raw : abis) {
            raw.sources().forEach((file, text) -> tree.add("java", raw.header().packageName(), file, text));
        }
        String neutral = family.neutralPackage();
        var calls = new NeutralCalls(family, abis);
        tree.add("java", neutral, "Calls.java", calls.source());
        tree.add("resources", neutral, "functions.txt", calls.prototypes());
        tree.add("java", neutral, "Constants.java", NeutralConstants.source(family, abis));
        if (family == Family.MPI) {
            tree.add("java", neutral, "Forms.java", calls.forms());
            tree.add("java", neutral, "StatusLayout.java", StatusLayouts.source(abis));
        }
        return tree;
    }
}
