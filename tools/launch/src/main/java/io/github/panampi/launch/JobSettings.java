package io.github.panampi.launch;

import io.github.panampi.lifecycle.settings.Setting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Set;
import java.util.regex.Pattern;

/** Chooses the {@link Setting}s that depend on where a job runs. Whatever somebody else has chosen stays. */
final class JobSettings {
    private static final Pattern INTEL_BINDING = Pattern.compile("I_MPI_PIN.*");
    private static final Pattern INTEL_WAITING = Pattern.compile("I_MPI_(THREAD_YIELD|SPIN_COUNT)");
    private static final Pattern FILES_OF_PARAMETERS = Pattern.compile("OMPI_MCA_mca_base_\\w+_file_prefix");

    private JobSettings() {}

    static Set<Setting> of(Installation installation, Launcher launcher, Placement placement) {
        Set<Setting> settings = EnumSet.noneOf(Setting.class);
        if (installation.abi() == Abi.OPEN_MPI || launcher instanceof OpenMpiLauncher) {
            addOpenMpis(settings, launcher, placement);
        } else {
            addMpichs(settings, launcher, placement);
        }
        if (placement.oneHost() && !placement.chooses("UCX_NET_DEVICES")) {
            settings.add(Setting.UCX_TRANSPORTS);
        }
        settings.removeIf(setting -> placement.chooses(setting.variable()));
        return settings;
    }

    private static void addOpenMpis(Set<Setting> settings, Launcher launcher, Placement placement) {
        if (!(launcher instanceof SlurmLauncher) && isRoot()) {
            Collections.addAll(settings, Setting.AS_ROOT, Setting.AS_ROOT_CONFIRMED);
        }
        // The launcher looks for such files in folders of its own, and they may choose anything.
        if (placement.mentions("--?(tune|am)")
                || placement.site().values(FILES_OF_PARAMETERS).findAny().isPresent()) {
            return;
        }
        if (placement.oversubscribed() || placement.crowdsChecker()) {
            settings.add(Setting.OPEN_MPI_YIELD);
        }
        if (!placement.oneHost()) {
            return;
        }
        if (!placement.chooses("OMPI_MCA_pml")) {
            settings.add(Setting.MATCHING_TRANSPORTS);
            if (!placement.chooses("OMPI_MCA_mtl")) {
                settings.add(placement.spawning() ? Setting.SPAWN_TRANSPORTS : Setting.TRANSPORTS);
            }
        }
        // Open MPI refuses to have both lists.
        if (placement.spawning() && !placement.chooses("OMPI_MCA_btl_tcp_if_exclude")) {
            settings.add(Setting.SPAWN_INTERFACE);
        }
        // This also hides complaints about hosts and options, so it is only for jobs that have neither.
        if (launcher instanceof OpenMpiLauncher own
                && !own.prrte()
                && placement.userOptions().isEmpty()
                && !placement.verbose()) {
            settings.add(Setting.QUIET_LAUNCHER);
        }
    }

    private static void addMpichs(Set<Setting> settings, Launcher launcher, Placement placement) {
        if (launcher instanceof HydraLauncher hydra && hydra.isIntels()) {
            if (placement.site().values(INTEL_BINDING).findAny().isEmpty()) {
                settings.add(Setting.INTEL_BINDING);
            }
            if (placement.oversubscribed()
                    && placement.site().values(INTEL_WAITING).findAny().isEmpty()) {
                settings.add(Setting.INTEL_WAIT_MODE);
            }
            return;
        }
        // Hydra refuses an interface if it is told to pass on host names.
        if (launcher instanceof HydraLauncher
                && placement.oneHost()
                && !placement.mentions("-iface")
                && !placement.chooses("HYDRA_HOSTNAME_PROPAGATION")) {
            settings.add(Setting.HYDRA_INTERFACE);
        }
        if (placement.oversubscribed()) {
            Collections.addAll(settings, Setting.MPICH_YIELD, Setting.MPICH_THROTTLE, Setting.MPICH_THROTTLE_COUNT);
        }
    }

    private static boolean isRoot() {
        try {
            return Files.getAttribute(Path.of("/proc/self"), "unix:uid").equals(0);
        } catch (IOException hidden) {
            return true;
        }
    }
}
