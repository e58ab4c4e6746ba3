package io.github.panampi.launch;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Open MPI's {@code mpiexec}.
 *
 * @param prrte whether it is that of version 5 or later, and not ORTE
 */
record OpenMpiLauncher(Path program, boolean prrte) implements Launcher {
    private static final Pattern BINDING = Pattern.compile("\\w+_binding_policy");
    private static final Pattern MAPPING = Pattern.compile("\\w+_mapping_policy");
    private static final Pattern OVERSUBSCRIPTION = Pattern.compile("\\w+_MCA_rmaps_\\w*oversubscribe");

    @Override
    public boolean starts(Abi abi) {
        return abi != Abi.MPICH;
    }

    @Override
    public List<String> options(Placement placement) {
        List<String> options = new ArrayList<>();
        // Bound to one core, a JVM has nowhere to run its compiler and collector.
        if (!bindingIsChosen(placement)) {
            options.addAll(List.of("--bind-to", "none"));
        }
        if (!oversubscriptionIsChosen(placement)) {
            options.add("--oversubscribe");
        }
        if (prrte && placement.passesPartialLines()) {
            options.addAll(List.of("--output", ":raw"));
        }
        if (!placement.hosts().isEmpty()) {
            options.addAll(List.of("--host", String.join(",", placement.hosts())));
        }
        return options;
    }

    /** In an allocation, a file's policy counts only if it gives a rank more than one core. */
    private static boolean bindingIsChosen(Placement placement) {
        Site site = placement.site();
        return placement.mentions("--?bind-to.*|.*binding_policy|.*(?i:pe=|cpu-list|cpu-set|rankfile).*")
                || site.environment().keySet().stream().anyMatch(BINDING.asMatchPredicate())
                || site.values(MAPPING).anyMatch(policy -> policy.matches("(?i).*(\\bpe=|pe-list|rankfile).*"))
                || site.values(BINDING)
                        .anyMatch(
                                policy -> !site.inAllocation() || !policy.matches("(?i)(core|hwthread|l[12]cache).*"));
    }

    private static boolean oversubscriptionIsChosen(Placement placement) {
        Site site = placement.site();
        return site.inAllocation()
                || placement.mentions("(?i).*oversubscribe.*")
                || site.values(OVERSUBSCRIPTION).findAny().isPresent()
                || site.values(MAPPING).anyMatch(policy -> policy.matches("(?i).*oversub.*"));
    }
}
