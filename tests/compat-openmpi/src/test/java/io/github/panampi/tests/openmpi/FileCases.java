package io.github.panampi.tests.openmpi;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.IntBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import mpi.Datatype;
import mpi.File;
import mpi.FileView;
import mpi.Group;
import mpi.MPI;
import mpi.MPIException;
import mpi.Status;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

abstract class FileCases extends OnTwoRanks {
    private static final int SCRATCH = MPI.MODE_RDWR | MPI.MODE_CREATE | MPI.MODE_DELETE_ON_CLOSE;

    private String name;
    private File file;

    private interface Access {
        Status run(IntBuffer one) throws MPIException;
    }

    @BeforeEach
    void open() throws MPIException {
        long[] stamp = {System.nanoTime()};
        world.bcast(stamp, 1, MPI.LONG, 0);
        name = Path.of(System.getProperty("java.io.tmpdir"), "panampi-" + stamp[0])
                .toString();
        file = new File(world, name, SCRATCH);
        file.setView(0, INT, INT, "native");
    }

    @AfterEach
    void close() throws MPIException {
        file.close();
    }

    /** Writes one int from each rank, and reads them back, with this rank's pointer at its rank and the shared one at 0. */
    private void assertRoundTrip(int value, Access write, Access read) throws MPIException {
        IntBuffer in = direct(-1);
        for (Access access : List.of(write, read)) {
            file.seek(me, MPI.SEEK_SET);
            file.seekShared(0, MPI.SEEK_SET);
            assertThat(access.run(access.equals(write) ? direct(value) : in).getCount(INT))
                    .isEqualTo(1);
            file.sync();
            world.barrier();
            file.sync();
        }
        assertThat(in.get(0)).isEqualTo(value);
    }

    @Test
    void everyWriteIsReadBack() throws MPIException {
        assertRoundTrip(10 + me, b -> file.writeAt(me, b, 1, INT), b -> file.read(b, 1, INT));
        assertRoundTrip(20 + me, b -> file.write(b, 1, INT), b -> file.readAtAll(me, b, 1, INT));
        assertRoundTrip(30 + me, b -> file.writeAtAll(me, b, 1, INT), b -> file.readAll(b, 1, INT));
        assertRoundTrip(40 + me, b -> file.writeAll(b, 1, INT), b -> file.readOrdered(b, 1, INT));
        assertRoundTrip(50 + me, b -> file.writeOrdered(b, 1, INT), b -> file.readAt(me, b, 1, INT));
        assertRoundTrip(60, b -> file.writeShared(b, 1, INT), b -> file.readShared(b, 1, INT));
    }

    @Test
    void everyNonblockingWriteIsReadBack() throws MPIException {
        assertRoundTrip(
                10 + me,
                b -> file.iWriteAt(me, b, 1, INT).waitStatus(),
                b -> file.iRead(b, 1, INT).waitStatus());
        assertRoundTrip(
                20 + me,
                b -> file.iWrite(b, 1, INT).waitStatus(),
                b -> file.iReadAtAll(me, b, 1, INT).waitStatus());
        assertRoundTrip(
                30 + me,
                b -> file.iWriteAtAll(me, b, 1, INT).waitStatus(),
                b -> file.iReadAll(b, 1, INT).waitStatus());
        assertRoundTrip(
                40 + me,
                b -> file.iWriteAll(b, 1, INT).waitStatus(),
                b -> file.iReadAt(me, b, 1, INT).waitStatus());
        assertRoundTrip(
                50,
                b -> file.iWriteShared(b, 1, INT).waitStatus(),
                b -> file.iReadShared(b, 1, INT).waitStatus());
    }

    @Test
    void everySplitWriteIsReadBack() throws MPIException {
        assertRoundTrip(
                10 + me,
                b -> {
                    file.writeAtAllBegin(me, b, 1, INT);
                    return file.writeAtAllEnd(b);
                },
                b -> {
                    file.readAllBegin(b, 1, INT);
                    return file.readAllEnd(b);
                });
        assertRoundTrip(
                20 + me,
                b -> {
                    file.writeAllBegin(b, 1, INT);
                    return file.writeAllEnd(b);
                },
                b -> {
                    file.readOrderedBegin(b, 1, INT);
                    return file.readOrderedEnd(b);
                });
        assertRoundTrip(
                30 + me,
                b -> {
                    file.writeOrderedBegin(b, 1, INT);
                    return file.writeOrderedEnd(b);
                },
                b -> {
                    file.readAtAllBegin(me, b, 1, INT);
                    return file.readAtAllEnd(b);
                });
        assertError(MPI.ERR_REQUEST, "no split collective", () -> file.readAllEnd(of(1)));
    }

    @Test
    void pointersCountTheViewsElements() throws MPIException {
        file.preallocate(16);
        file.setSize(40);
        file.setView(8, INT, INT, "native", MPI.INFO_NULL);
        file.seek(-1, MPI.SEEK_END);
        file.seek(-2, MPI.SEEK_CUR);
        file.seekShared(3, MPI.SEEK_CUR);
        assertThat(new long[] {file.getSize(), file.getPosition(), file.getPositionShared(), file.getByteOffset(2)})
                .containsExactly(40, 5, 3, 16);
        FileView view = file.getView();
        assertThat(List.of(view.getDisp(), view.getEType(), view.getFileType(), view.getDataRep()))
                .isEqualTo(List.of(8L, INT, INT, "native"));
        assertThat(view)
                .usingRecursiveComparison()
                .comparingOnlyFields("disp", "datarep")
                .isEqualTo(new FileView(8, INT, INT, "native"));
        assertThat(file.getTypeExtent(Datatype.createVector(2, 1, 3, INT))).isEqualTo(4);
    }

    @Test
    void aFileTellsHowItWasOpened() throws MPIException {
        assertThat(file.getAMode()).isEqualTo(SCRATCH);
        assertThat(Group.compare(file.getGroup(), world.getGroup())).isEqualTo(MPI.IDENT);
        file.setAtomicity(true);
        assertThat(file.getAtomicity()).isTrue();
        assertThat(file.getErrhandler()).isSameAs(MPI.ERRORS_RETURN);
        file.callErrhandler(MPI.ERR_FILE);
        file.setErrhandler(MPI.ERRORS_ABORT);
        assertThat(file.getErrhandler()).isSameAs(MPI.ERRORS_ABORT);
    }

    @Test
    void aFileTakesHints() throws MPIException {
        String key = "cb_buffer_size";
        File hinted = new File(world, name + ".hinted", SCRATCH, hint(key, "32768"));
        assertThat(hinted.getInfo().get(key)).isEqualTo("32768");
        hinted.setInfo(hint(key, "65536"));
        // Open MPI takes this hint only on opening, and forgets it when it is changed.
        assertThat(hinted.getInfo().get(key)).isEqualTo(isOpenMpi() ? null : "65536");
        hinted.close();
    }

    @Test
    void aDeletedFileIsMissing() throws MPIException {
        String own = name + "." + me;
        new File(MPI.COMM_SELF, own, MPI.MODE_WRONLY | MPI.MODE_CREATE, MPI.INFO_NULL).close();
        File.delete(own);
        assertError(MPI.ERR_NO_SUCH_FILE, own, () -> new File(MPI.COMM_SELF, own, MPI.MODE_RDONLY));
        assertError(MPI.ERR_NO_SUCH_FILE, own, () -> File.delete(own, MPI.INFO_NULL));
        assertError(MPI.ERR_AMODE, "just one", () -> new File(MPI.COMM_SELF, own, MPI.MODE_CREATE));
    }

    @Test
    void theSharedPointerMovesFromWhereTheLastRankLeftIt() throws MPIException {
        lagOnRankOne();
        file.writeShared(of(me), 1, INT);
        file.seekShared(-1, MPI.SEEK_CUR);
        assertThat(file.getPositionShared()).isOne();
        lagOnRankOne();
        file.writeAt(2 + me, of(me), 1, INT);
        file.seekShared(0, MPI.SEEK_END);
        assertThat(file.getPositionShared()).isEqualTo(4);
    }

    private void lagOnRankOne() {
        LockSupport.parkNanos(me * 50_000_000L);
    }
}
