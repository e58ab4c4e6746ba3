package mpi;

import io.github.panampi.mpi.Command;
import io.github.panampi.mpi.Port;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** This process's ports, which programs know by name, and the commands that it spawns. */
final class Processes {
    private static final Map<String, Port> PORTS = new ConcurrentHashMap<>();
    private static final Set<Publication> PUBLISHED = ConcurrentHashMap.newKeySet();

    private record Publication(String service, String port) {}

    private Processes() {}

    static String open(Info info) throws MPIException {
        Port port = Errors.WORLD.get(() -> Session.mpi().openPort(info.typed()));
        PORTS.put(port.name(), port);
        return port.name();
    }

    static void close(String name) throws MPIException {
        Errors.WORLD.run(port(name)::close);
        PORTS.remove(name);
    }

    static void publish(String service, Info info, String port) throws MPIException {
        Errors.WORLD.run(MPI.ERR_SERVICE, () -> port(port).publish(service, info.typed()));
        PUBLISHED.add(new Publication(service, port));
    }

    /** Closing a port has withdrawn its names, but a program may still do so itself afterwards. */
    static void unpublish(String service, String port) throws MPIException {
        if (!PUBLISHED.remove(new Publication(service, port)) || PORTS.containsKey(port)) {
            Errors.WORLD.run(MPI.ERR_SERVICE, () -> port(port).unpublish(service));
        }
    }

    private static Port port(String name) throws MPIException {
        Port port = PORTS.get(name);
        if (port == null) {
            throw Errors.WORLD.raise(MPI.ERR_PORT, "This process has no open port '" + name + "'");
        }
        return port;
    }

    static Command[] commands(String[] programs, String @Nullable [][] arguments, int[] processes, Info[] hints)
            throws MPIException {
        Command[] commands = new Command[programs.length];
        for (int i = 0; i < commands.length; i++) {
            String program = programs[i];
            List<String> words = new ArrayList<>();
            if (program.equals("java")) {
                Command java = Command.java(MPI.class);
                program = java.program();
                words.addAll(java.arguments());
                // The main class is among the program's own arguments.
                words.removeLast();
            }
            if (arguments != null && arguments[i] != null) {
                words.addAll(List.of(arguments[i]));
            }
            commands[i] = new Command(program, words, processes[i], hints[i].typed());
        }
        return commands;
    }
}
