package io.github.panampi.samples.guide;

import static io.github.panampi.samples.guide.Guide.expect;

import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Command;
import io.github.panampi.mpi.Feature;
import io.github.panampi.mpi.Mpi;
import io.github.panampi.mpi.Op;
import io.github.panampi.mpi.Port;
import io.github.panampi.mpi.Session;
import java.util.Map;

/** The examples of docs/processes.md. */
final class ProcessesGuide {
    private static final int TAG = 0;

    private ProcessesGuide() {}

    static void run(Mpi mpi) {
        if (mpi.supports(Feature.SESSIONS)) {
            session(mpi);
        }
        if (mpi.supports(Feature.PORTS)) {
            ports(mpi, mpi.world());
        }
        if (mpi.supports(Feature.SPAWN)) {
            spawn(mpi.world());
        }
    }

    private static void session(Mpi mpi) {
        int ranks;
        try (Session session = mpi.session(Map.of())) {
            Comm all = session.group(Session.WORLD).createComm("org.example.solver", Map.of());
            ranks = all.allReduce(1, Op.SUM);
        }
        expect(2, ranks);
    }

    private static void ports(Mpi mpi, Comm world) {
        Comm other;
        if (world.rank() == 0) {
            try (Port port = mpi.openPort(Map.of())) {
                port.publish("ocean", Map.of());
                world.barrier(); // lets the client know that the name is there
                other = mpi.self().accept(port.name(), 0, Map.of());
            }
        } else {
            world.barrier();
            String name = mpi.lookUpPort("ocean", Map.of()).orElseThrow();
            other = mpi.self().connect(name, 0, Map.of());
        }
        expect(new int[] {1 - world.rank()}, other.allGather(world.rank()));
        other.disconnect();
    }

    private static void spawn(Comm world) {
        Comm workers = world.spawn(0, Command.java(Worker.class, "20").times(2));
        int total = workers.allReduce(0, Op.SUM); // each side gets the sum of the other's
        workers.disconnect();

        expect(40, total);
    }

    static final class Worker {
        private Worker() {}

        public static void main(String[] args) {
            Mpi.run(mpi -> {
                Comm parent = mpi.parent().orElseThrow();
                parent.allReduce(Integer.parseInt(args[0]), Op.SUM);
                parent.disconnect();
            });
        }
    }
}
