package io.github.panampi.launch;

import java.util.List;

/**
 * What a job asks of its launcher.
 *
 * @param ranks the number of processes
 * @param hosts the user's host list, each {@code NAME} or {@code NAME:SLOTS}
 * @param userOptions the user's own launcher options
 * @param spawning whether the ranks start further processes through MPI
 * @param checked whether the ranks run under the checker
 * @param verbose whether the launcher keeps all its messages
 * @param watched whether somebody may be waiting for the start of a line, as for a prompt
 * @param choosesHosts whether the launcher may pick other hosts in a way that panampi cannot see
 * @param site what is arranged already
 */
record Placement(
        int ranks,
        List<String> hosts,
        List<String> userOptions,
        boolean spawning,
        boolean checked,
        boolean verbose,
        boolean watched,
        boolean choosesHosts,
        Site site) {

    /** MPICH or MVAPICH reads a control variable under each of these, and the first would win over the user's. */
    private static final List<String> CVAR_PREFIXES = List.of("MPIR_CVAR_", "MPIR_PARAM_", "MPICH_", "MVP_");

    /** Tells whether nothing could send a rank to another host. */
    boolean oneHost() {
        return hosts.isEmpty()
                && !choosesHosts
                && !mentions("-(f|H|rf|rmk|machine\\w*)|.*(host|machinefile|rankfile|configfile|--app).*")
                && !site.hasHosts();
    }

    /**
     * Tells whether ranks must share cores, where one that spins keeps out the peer it waits for. A host's load is no guide
     * to that: it would slow a job for what ran just before it.
     */
    boolean oversubscribed() {
        return spawning ? ranks >= cores() : ranks > cores();
    }

    /** Tells whether the checker's threads, and the JIT that compiles it, find no core that a rank does not spin on. */
    boolean crowdsChecker() {
        return checked && ranks >= cores();
    }

    private int cores() {
        return site.cores().orElse(oneHost() ? Runtime.getRuntime().availableProcessors() : Integer.MAX_VALUE);
    }

    /** Tells whether the user's options have the launcher start other programs in the same job. */
    boolean addsPrograms() {
        return mentions(":|--?app|--?configfile|--multi-prog");
    }

    /** Tells whether the user's options have the launcher label or redirect the output. */
    boolean altersOutput() {
        return mentions("-[loe]|-.*(output|xml|prepend|outfile|errfile|xterm).*|--(label|error).*");
    }

    /** Tells whether a launcher that would hold back an unfinished line must be told not to. */
    boolean passesPartialLines() {
        return watched && !altersOutput();
    }

    /** Tells whether the site or the user has decided on a variable, or on the parameter that it stands for. */
    boolean chooses(String variable) {
        String parameter = variable.replace("OMPI_MCA_", "");
        return userOptions.contains(parameter)
                || CVAR_PREFIXES.stream()
                        .map(prefix -> variable.replace("MPIR_CVAR_", prefix))
                        .anyMatch(name -> site.chooses(name) || mentions(name + "(=.*)?"));
    }

    /** Tells whether one of the user's options matches a regular expression. Hydra takes "--name=value" for "-name". */
    boolean mentions(String regex) {
        return userOptions.stream()
                .anyMatch(option -> option.matches(regex)
                        || option.replaceFirst("^-+([^=]*).*", "-$1").matches(regex));
    }
}
