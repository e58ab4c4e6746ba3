package io.github.panampi.mpi.internal.collective;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.raw.neutral.Calls.MPI_Alltoallv;
import io.github.panampi.raw.neutral.Calls.MPI_Alltoallv_c;
import io.github.panampi.raw.neutral.Calls.MPI_Alltoallv_init;
import io.github.panampi.raw.neutral.Calls.MPI_Alltoallv_init_c;
import io.github.panampi.raw.neutral.Calls.MPI_Alltoallw;
import io.github.panampi.raw.neutral.Calls.MPI_Alltoallw_init;
import io.github.panampi.raw.neutral.Calls.MPI_Ialltoallv;
import io.github.panampi.raw.neutral.Calls.MPI_Ialltoallv_c;
import io.github.panampi.raw.neutral.Calls.MPI_Ialltoallw;
import io.github.panampi.raw.neutral.Calls.MPI_Ineighbor_alltoallv;
import io.github.panampi.raw.neutral.Calls.MPI_Ineighbor_alltoallv_c;
import io.github.panampi.raw.neutral.Calls.MPI_Ineighbor_alltoallw;
import io.github.panampi.raw.neutral.Calls.MPI_Ineighbor_alltoallw_c;
import io.github.panampi.raw.neutral.Calls.MPI_Neighbor_alltoallv;
import io.github.panampi.raw.neutral.Calls.MPI_Neighbor_alltoallv_c;
import io.github.panampi.raw.neutral.Calls.MPI_Neighbor_alltoallv_init;
import io.github.panampi.raw.neutral.Calls.MPI_Neighbor_alltoallv_init_c;
import io.github.panampi.raw.neutral.Calls.MPI_Neighbor_alltoallw;
import io.github.panampi.raw.neutral.Calls.MPI_Neighbor_alltoallw_c;
import io.github.panampi.raw.neutral.Calls.MPI_Neighbor_alltoallw_init;
import io.github.panampi.raw.neutral.Calls.MPI_Neighbor_alltoallw_init_c;
import java.lang.foreign.MemorySegment;

/** The native all-to-all functions that take arrays of counts. In a w-form, the datatypes are arrays too. */
enum AllToAllFunction {
    V,
    V_LARGE,
    W,
    NEIGHBOR_V,
    NEIGHBOR_V_LARGE,
    NEIGHBOR_W,
    NEIGHBOR_W_LARGE;

    /** Calls the function in a form, and returns its code. */
    int invoke(
            Call call,
            Form<?> form,
            MemorySegment from,
            long sizes,
            long starts,
            long sent,
            MemorySegment to,
            long counts,
            long places,
            long got,
            long on) {
        long info = form.info(call);
        long out = call.word();
        return switch (this) {
            case V ->
                switch (form.kind) {
                    case BLOCKING -> MPI_Alltoallv.call(from, sizes, starts, sent, to, counts, places, got, on);
                    case NONBLOCKING ->
                        MPI_Ialltoallv.call(from, sizes, starts, sent, to, counts, places, got, on, out);
                    case PERSISTENT ->
                        MPI_Alltoallv_init.call(from, sizes, starts, sent, to, counts, places, got, on, info, out);
                };
            case V_LARGE ->
                switch (form.kind) {
                    case BLOCKING -> MPI_Alltoallv_c.call(from, sizes, starts, sent, to, counts, places, got, on);
                    case NONBLOCKING ->
                        MPI_Ialltoallv_c.call(from, sizes, starts, sent, to, counts, places, got, on, out);
                    case PERSISTENT ->
                        MPI_Alltoallv_init_c.call(from, sizes, starts, sent, to, counts, places, got, on, info, out);
                };
            case W ->
                switch (form.kind) {
                    case BLOCKING -> MPI_Alltoallw.call(from, sizes, starts, sent, to, counts, places, got, on);
                    case NONBLOCKING ->
                        MPI_Ialltoallw.call(from, sizes, starts, sent, to, counts, places, got, on, out);
                    case PERSISTENT ->
                        MPI_Alltoallw_init.call(from, sizes, starts, sent, to, counts, places, got, on, info, out);
                };
            case NEIGHBOR_V ->
                switch (form.kind) {
                    case BLOCKING ->
                        MPI_Neighbor_alltoallv.call(from, sizes, starts, sent, to, counts, places, got, on);
                    case NONBLOCKING ->
                        MPI_Ineighbor_alltoallv.call(from, sizes, starts, sent, to, counts, places, got, on, out);
                    case PERSISTENT ->
                        MPI_Neighbor_alltoallv_init.call(
                                from, sizes, starts, sent, to, counts, places, got, on, info, out);
                };
            case NEIGHBOR_V_LARGE ->
                switch (form.kind) {
                    case BLOCKING ->
                        MPI_Neighbor_alltoallv_c.call(from, sizes, starts, sent, to, counts, places, got, on);
                    case NONBLOCKING ->
                        MPI_Ineighbor_alltoallv_c.call(from, sizes, starts, sent, to, counts, places, got, on, out);
                    case PERSISTENT ->
                        MPI_Neighbor_alltoallv_init_c.call(
                                from, sizes, starts, sent, to, counts, places, got, on, info, out);
                };
            case NEIGHBOR_W ->
                switch (form.kind) {
                    case BLOCKING ->
                        MPI_Neighbor_alltoallw.call(from, sizes, starts, sent, to, counts, places, got, on);
                    case NONBLOCKING ->
                        MPI_Ineighbor_alltoallw.call(from, sizes, starts, sent, to, counts, places, got, on, out);
                    case PERSISTENT ->
                        MPI_Neighbor_alltoallw_init.call(
                                from, sizes, starts, sent, to, counts, places, got, on, info, out);
                };
            case NEIGHBOR_W_LARGE ->
                switch (form.kind) {
                    case BLOCKING ->
                        MPI_Neighbor_alltoallw_c.call(from, sizes, starts, sent, to, counts, places, got, on);
                    case NONBLOCKING ->
                        MPI_Ineighbor_alltoallw_c.call(from, sizes, starts, sent, to, counts, places, got, on, out);
                    case PERSISTENT ->
                        MPI_Neighbor_alltoallw_init_c.call(
                                from, sizes, starts, sent, to, counts, places, got, on, info, out);
                };
        };
    }
}
