package io.github.panampi.tests.safety;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.panampi.tests.support.Job;
import io.github.panampi.tests.support.Library;
import io.github.panampi.tests.support.Project;
import io.github.panampi.tests.support.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** Three hosts made of network namespaces, joined by a switch in a fourth. No packet can leave them. */
final class Cluster implements AutoCloseable {
    private static final List<String> HOSTS = List.of("10.77.0.1", "10.77.0.2", "10.77.0.3");

    private final String name = "panampi-" + UUID.randomUUID().toString().substring(0, 8);
    private final List<String> namespaces = new ArrayList<>();
    private final Path agent;

    Cluster(Path folder) throws IOException {
        agent = Files.createDirectory(folder.resolve(name)).resolve("on-host");
        Files.copy(Project.root().resolve("tests/src/test/resources/safety/on-host"), agent);
        Files.setPosixFilePermissions(agent, PosixFilePermissions.fromString("rwx------"));
    }

    /** Makes the hosts. Without the right to, the test fails with CI=true and is skipped elsewhere. */
    void connect() {
        Result first = shell("ip netns add " + name);
        if (first.status() != 0) {
            Project.lacks("Network namespaces need root and iproute2: "
                    + first.stderr().strip());
        }
        namespaces.add(name);
        must("ip -n " + name + " link add name switch up type bridge");
        for (int host = 1; host <= HOSTS.size(); host++) {
            must("ip netns add " + name + "-" + host);
            namespaces.add(name + "-" + host);
            must("""
                    ip -n %1$s link add name port%2$d up master switch type veth peer name eth0 netns %1$s-%2$d
                    ip -n %1$s-%2$d address add %3$s/24 dev eth0
                    ip -n %1$s-%2$d link set eth0 up
                    ip -n %1$s-%2$d link set lo up
                    """.formatted(name, host, HOSTS.get(host - 1)));
        }
    }

    /** Runs {@code panampi run} on the first host, with one rank on each. */
    Job job(Library library, Class<?> main, String... runOptions) {
        List<String> command = new ArrayList<>(List.of("ip", "netns", "exec", name + "-1", "unshare", "--uts"));
        command.addAll(List.of("sh", "-c", "hostname " + HOSTS.getFirst() + " && exec \"$@\"", "sh"));
        command.addAll(List.of(Project.root().resolve("scripts/panampi").toString(), "run", "-n", "3"));
        command.addAll(List.of("--mpi", library.file().toString(), "--hosts", String.join(",", HOSTS)));
        // The hosts share a kernel, so the libraries must be kept from finding shared memory between them.
        String launcherOptions = library.hasShmem()
                ? "--mca plm_rsh_agent AGENT --mca pml ob1 --mca btl self,tcp"
                : "-launcher rsh -launcher-exec AGENT -iface eth0 -genv UCX_TLS self,tcp";
        for (String word : launcherOptions.split(" ", -1)) {
            command.add("-L" + word.replace("AGENT", agent.toString()));
        }
        command.addAll(List.of("-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC"));
        command.addAll(List.of(runOptions));
        command.addAll(List.of("-cp", Project.classPath(), main.getName()));
        return Job.command(command);
    }

    /** Drops a host's packets or lets them pass again, as a broken switch would: the host sees no change. */
    void setLink(int host, boolean up) {
        must("ip -n " + name + " link set port" + host + (up ? " master switch" : " nomaster"));
    }

    long bytesSentBy(int host) {
        return Long.parseLong(
                must("ip netns exec " + name + "-" + host + " cat /sys/class/net/eth0/statistics/tx_bytes")
                        .strip());
    }

    /** Returns the processes on all hosts. */
    List<ProcessHandle> processes() {
        return namespaces.stream()
                .flatMap(namespace -> must("ip netns pids " + namespace).lines())
                .flatMap(pid -> ProcessHandle.of(Long.parseLong(pid)).stream())
                .toList();
    }

    @Override
    public void close() {
        processes().forEach(ProcessHandle::destroyForcibly);
        namespaces.forEach(namespace -> must("ip netns delete " + namespace));
    }

    private static String must(String script) {
        return shell(script).assertStatus(0).stdout();
    }

    private static Result shell(String script) {
        return Job.command(List.of("sh", "-ec", script)).run();
    }

    /** Asserts status 0 and no warning, but for Open MPI's that it lost a race with its own child for setpgid. */
    static Result assertSuccess(Result result) {
        assertThat(result.stderr().lines())
                .as("%s", result)
                .allMatch(line -> line.matches(".* plm:[rs]sh: Warning: setpgid\\(.*"));
        return result.assertStatus(0);
    }
}
