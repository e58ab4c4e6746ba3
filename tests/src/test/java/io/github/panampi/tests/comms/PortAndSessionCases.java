package io.github.panampi.tests.comms;

import static io.github.panampi.tests.comms.Expect.misused;
import static io.github.panampi.tests.comms.Expect.refused;
import static io.github.panampi.tests.comms.Expect.unsupported;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.panampi.memory.Scope;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Feature;
import io.github.panampi.mpi.Group;
import io.github.panampi.mpi.Mpi;
import io.github.panampi.mpi.Op;
import io.github.panampi.mpi.Port;
import io.github.panampi.mpi.Request;
import io.github.panampi.mpi.Session;
import io.github.panampi.mpi.Window;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

abstract class PortAndSessionCases {
    @Test
    void twoGroupsMeetAtAPublishedPort(Mpi mpi, Comm world, Scope scope) {
        if (!mpi.supports(Feature.PORTS)) {
            unsupported(mpi, Feature.PORTS, () -> mpi.openPort(Map.of()));
            unsupported(mpi, Feature.PORTS, () -> world.connect("anywhere", 0, Map.of()));
            return;
        }
        boolean server = world.rank() == 0;
        Comm side = scope.own(world.split(server ? 0 : 1, 0));
        Optional<Port> port = server ? Optional.of(mpi.openPort(Map.of())) : Optional.empty();
        port.ifPresent(open -> open.publish("ocean model", Map.of()));
        world.barrier();
        String name = side.rank() == 0 ? mpi.lookUpPort("ocean model", Map.of()).orElseThrow() : "";
        port.ifPresent(open -> assertThat(open.name()).isEqualTo(name));

        if (world.size() > 1) {
            Comm link = server ? side.accept(name, 0, Map.of()) : side.connect(name, 0, Map.of());
            try (Comm merged = link.merge(!server)) {
                assertThat(merged.allGather(world.rank()))
                        .isEqualTo(IntStream.range(0, world.size()).toArray());
            }
            link.disconnect();
            misused("is closed", link::remoteSize);
        }
        port.ifPresent(Port::close);
        world.barrier();
        assertThat(mpi.lookUpPort("ocean model", Map.of())).isEmpty();
        world.barrier();
    }

    @Test
    void aPortIsRefusedWhenItIsClosedOrPublishedTwice(Mpi mpi, Comm world) {
        if (!mpi.supports(Feature.PORTS)) {
            unsupported(mpi, Feature.PORTS, () -> mpi.lookUpPort("service", Map.of()));
            return;
        }
        String service = "service-" + world.rank();
        Port port = mpi.openPort(Map.of());
        String name = port.name();
        port.publish(service, Map.of());
        refused("already published", () -> port.publish(service, Map.of()));
        port.unpublish(service);
        assertThat(mpi.lookUpPort(service, Map.of())).isEmpty();
        refused("not published", () -> port.unpublish(service));
        refused("service's name", () -> port.publish("", Map.of()));
        port.close();
        misused("is closed", () -> port.publish(service, Map.of()));
        refused("no open port", () -> mpi.self().accept(name, 0, Map.of()));
        refused("port's name", () -> mpi.self().connect("", 0, Map.of()));
        refused("root 1", () -> mpi.self().connect(name, 1, Map.of()));
    }

    @Test
    void aSessionMakesCommunicatorsOfItsProcessSets(Mpi mpi, Comm world) {
        if (!mpi.supports(Feature.SESSIONS)) {
            unsupported(mpi, Feature.SESSIONS, () -> mpi.session(Map.of()));
            unsupported(mpi, Feature.SESSIONS, () -> world.group().createComm("tag", Map.of()));
            return;
        }
        try (Session session = mpi.session(Map.of("thread_level", "MPI_THREAD_FUNNELED"))) {
            assertThat(session.processSets()).contains(Session.WORLD, Session.SELF);
            assertThat(session.hints().values()).anyMatch(value -> value.startsWith("MPI_THREAD_"));
            assertThat(session.describe(Session.WORLD)).containsEntry("mpi_size", Integer.toString(world.size()));
            assertThat(session.group(Session.SELF).size()).isOne();
            Group all = session.group(Session.WORLD);
            assertThat(all.createComm("all", Map.of()).allGather(world.rank()))
                    .isEqualTo(IntStream.range(0, world.size()).toArray());
            if (world.size() > 1) {
                Group first = all.include(0);
                Group rest = all.exclude(0);
                Comm inter = world.rank() == 0
                        ? first.createInter(0, rest, 0, "inter", Map.of())
                        : rest.createInter(0, first, 0, "inter", Map.of());
                assertThat(inter.remoteSize()).isEqualTo(world.rank() == 0 ? world.size() - 1 : 1);
                assertThat(inter.merge(world.rank() != 0).allReduce(1, Op.SUM)).isEqualTo(world.size());
            }
        }
    }

    @Test
    void aSessionKeepsToItselfAndTakesItsDescendantsWithIt(Mpi mpi, Comm world, Scope scope) {
        if (!mpi.supports(Feature.SESSIONS)) {
            return;
        }
        Session session = mpi.session(Map.of());
        Group all = session.group(Session.WORLD);
        Comm grandchild = all.createComm("family", Map.of()).dup();
        refused("only [mpi://", () -> session.group("mpi://NOWHERE"));
        refused("cannot be combined", () -> all.union(scope.own(world.group())));
        refused("cannot be combined", () -> world.create(all));
        refused("The tag", () -> all.createComm("t".repeat(5000), Map.of()));
        refused("Only the members", () -> all.include().createComm("none", Map.of()));
        refused("must be apart", () -> all.createInter(0, all, 0, "twice", Map.of()));
        Window<int[]> window = Window.allocate(grandchild, Type.INT, 1);
        Request pending = grandchild.nonblocking().barrier();
        session.close();
        pending.await();
        misused("is closed", window::fence);
        misused("is closed", session::processSets);
        misused("is closed", all::size);
        misused("is closed", grandchild::barrier);
        assertThat(world.allReduce(1, Op.SUM)).isEqualTo(world.size());
    }
}
