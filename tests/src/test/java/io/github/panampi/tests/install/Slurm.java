package io.github.panampi.tests.install;

import io.github.panampi.tests.support.Job;
import io.github.panampi.tests.support.StartedJob;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** A Slurm of one node. It has a network namespace of its own, so nothing else can reach it and it asks for no key. */
final class Slurm implements AutoCloseable {
    private static final String CONFIGURATION = """
            ClusterName=check
            SlurmctldHost=localhost
            AuthType=auth/none
            CredType=cred/none
            SlurmUser=root
            StateSaveLocation="FOLDER/state"
            SlurmdSpoolDir="FOLDER/spool"
            SlurmctldPidFile="FOLDER/slurmctld.pid"
            SlurmdPidFile="FOLDER/slurmd.pid"
            MailProg=/bin/true
            ProctrackType=proctrack/linuxproc
            SelectType=select/cons_tres
            SchedulerParameters=batch_sched_delay=0
            SlurmdParameters=config_overrides
            NodeName=localhost CPUs=4
            PartitionName=main Nodes=ALL Default=YES
            """;

    /**
     * Slurm talks on loopback, but getaddrinfo and Open MPI's launcher want to see one more interface.
     * MPICH 5 names its shared memory after the job's number, so what a killed job of an earlier Slurm left must be hidden.
     */
    private static final String DAEMONS = """
            set -e
            PATH=$PATH:/usr/sbin:/sbin
            hostname localhost
            mount -t tmpfs shm /dev/shm
            ip link set lo up
            ip link add node up type veth peer name nowhere
            ip link set nowhere up
            ip address add 10.77.1.1/24 dev node
            mkdir state spool
            slurmctld -D &
            slurmd -D &
            trap 'kill $(jobs -p); wait' EXIT
            until [[ $(sinfo --noheader --format %t) == idle ]]; do sleep 0.2; done
            echo ready
            wait
            """;

    private final Path folder;
    private final StartedJob daemons;

    /** Starts the daemons. The folder's path must be short, since it holds sockets. */
    Slurm(Path folder) throws IOException {
        this.folder = folder;
        Files.writeString(folder.resolve("slurm.conf"), CONFIGURATION.replace("FOLDER", folder.toString()));
        daemons = inFolder(List.of("unshare", "--net", "--uts", "--mount", "bash", "-c", DAEMONS))
                .start();
    }

    void awaitReady() {
        daemons.awaitLine("^ready$");
    }

    /** Returns a command as it would be typed on the cluster's login node. */
    Job command(String... words) {
        return inFolder(List.of("nsenter", "--target", Long.toString(daemons.pid()), "--net", "--uts"))
                .args(words);
    }

    private Job inFolder(List<String> command) {
        return Job.command(command)
                .env("SLURM_CONF", folder.resolve("slurm.conf").toString())
                .directory(folder)
                .timeout(Duration.ofMinutes(3));
    }

    @Override
    public void close() {
        daemons.close();
    }
}
