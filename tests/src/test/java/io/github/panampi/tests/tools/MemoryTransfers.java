package io.github.panampi.tests.tools;

import static io.github.panampi.raw.neutral.Constants.*;

import io.github.panampi.mpi.Comm;
import io.github.panampi.raw.neutral.Calls.*;
import io.github.panampi.raw.neutral.Handles;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

abstract class MemoryTransfers extends Chapter {
    @Test
    void oneSidedCallsNameTheirTargetInWorldRanks() {
        try (Comm reversed = world.split(0, -me)) {
            long cell = cell();
            ok(MPI_Win_allocate.call(512, 8, MPI_INFO_NULL, reversed.nativeHandle(), cell(), cell));
            long window = Handles.read(cell);
            int target = 2 - next;
            ok(MPI_Win_fence.call(0, window));
            Ledger.take();
            ok(MPI_Put.call(data(), 3, MPI_INT, target, 0, 3, MPI_INT, window));
            ok(MPI_Put.call(data(), 3, MPI_INT, MPI_PROC_NULL, 0, 3, MPI_INT, window));
            ok(MPI_Get.call(data(), 5, MPI_INT, target, 8, 5, MPI_INT, window));
            ok(MPI_Fetch_and_op.call(data(), data(), MPI_LONG, target, 16, MPI_SUM, window));
            ok(MPI_Get_accumulate.call(
                    data(), 2, MPI_LONG, data(), 2, MPI_LONG, target, 24, 2, MPI_LONG, MPI_NO_OP, window));
            ok(MPI_Win_fence.call(0, window));
            ok(MPI_Win_free.call(cell));

            assertMoved(
                    "MPI_Put PUT 12 peer " + next,
                    "MPI_Get GET 20 peer " + next,
                    "MPI_Fetch_and_op PUT 8 peer " + next,
                    "MPI_Fetch_and_op GET 8 peer " + next,
                    "MPI_Get_accumulate GET 16 peer " + next);
        }
    }

    @Test
    void aReadCountsWhatTheFileHad(@TempDir Path folder) {
        long cell = cell();
        long request = cell();
        long name = scope.allocateFrom(folder.resolve("data").toString()).address();
        ok(MPI_File_open.call(MPI_COMM_SELF, name, MPI_MODE_CREATE | MPI_MODE_RDWR, MPI_INFO_NULL, cell));
        long file = Handles.readFile(cell);
        ok(MPI_File_write_at.call(file, 0, data(), 10, MPI_INT, MPI_STATUS_IGNORE));
        ok(MPI_File_read_at.call(file, 16, data(), 50, MPI_INT, MPI_STATUS_IGNORE));
        ok(MPI_File_iread_at.call(file, 0, data(), 2, MPI_INT, request));
        ok(MPI_Wait.call(request, MPI_STATUS_IGNORE));
        ok(MPI_File_close.call(cell));

        assertMoved("MPI_File_write_at WRITE 40", "MPI_File_read_at READ 24", "MPI_File_iread_at READ 8");
    }
}
