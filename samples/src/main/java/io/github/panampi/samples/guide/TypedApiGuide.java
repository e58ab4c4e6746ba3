package io.github.panampi.samples.guide;

import static io.github.panampi.samples.guide.Guide.expect;

import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Scope;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.ErrorClass;
import io.github.panampi.mpi.Mpi;
import io.github.panampi.mpi.MpiException;
import io.github.panampi.mpi.Request;
import io.github.panampi.mpi.Status;

/** The examples of docs/typed-api.md. */
final class TypedApiGuide {
    private static final int TAG = 0;

    private TypedApiGuide() {}

    static void run(Mpi mpi) {
        Comm world = mpi.world();
        int peer = 1 - world.rank();
        buffers(world, peer);
        scopes(mpi, world, peer);
        errors(world, peer);
    }

    private static void buffers(Comm world, int peer) {
        double[] values = {1, 2, 3, 4};
        Buf<double[]> all = Buf.of(values);
        Status status = world.sendRecv(all.slice(0, 2), peer, TAG, all.slice(2, 2), peer, TAG);
        long received = status.count(Type.DOUBLE);

        expect(2L, received);
        expect(new double[] {1, 2, 1, 2}, values);
    }

    private static void scopes(Mpi mpi, Comm world, int peer) {
        try (Scope scope = mpi.scope()) {
            Comm comm = scope.own(world.dup());
            Buf<double[]> halo = scope.allocate(Type.DOUBLE, 3); // native memory, never copied
            Request arriving = comm.irecv(halo, peer, TAG);
            comm.send(Buf.of(new double[] {1, 2, 3}), peer, TAG);
            arriving.await();
            expect(new double[] {1, 2, 3}, halo.toArray());
        }
    }

    private static void errors(Comm world, int peer) {
        if (world.rank() == 0) {
            world.send(Buf.of(new int[2]), peer, TAG);
            return;
        }
        boolean tooLong = false;
        try {
            world.recv(Buf.of(new int[1]), peer, TAG);
        } catch (MpiException e) {
            if (e.errorClass() != ErrorClass.TRUNCATE) throw e;
            tooLong = true;
        }
        expect(true, tooLong);
    }
}
