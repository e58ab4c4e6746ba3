/* The C side of each MPI benchmark. The Java ranks load this and call it between their own rounds. Every function
 * takes the same arguments: memory to send from and to receive into, a size in bytes, and a number of repeats. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <mpi.h>
#include <stdlib.h>

enum { TAG = 1, WINDOW = 64, OPEN_MPI_DIRECT_TRANSFERS = 4 };

static int rank(void) {
    int me;
    MPI_Comm_rank(MPI_COMM_WORLD, &me);
    return me;
}

/* panampi switches Open MPI's direct transfers from inside the process. C runs with the library's own value, so each
 * loop lies between two calls of this. */
void swap_settings(char *out, char *in, int bytes, int repeats) {
    static int *setting, other = OPEN_MPI_DIRECT_TRANSFERS, searched;
    if (!searched++ && !getenv("OMPI_MCA_pml_ob1_max_rdma_per_request")) {
        int (*find)(const char *, int *) = dlsym(RTLD_DEFAULT, "mca_base_var_find_by_name"), index;
        int (*get)(int, int **, void *, void *) = dlsym(RTLD_DEFAULT, "mca_base_var_get_value");
        if (find && find("pml_ob1_max_rdma_per_request", &index) == 0)
            get(index, &setting, NULL, NULL);
    }
    if (setting) {
        int former = *setting;
        *setting = other;
        other = former;
    }
}

static void play(void *out, void *in, int count, MPI_Datatype type, int repeats) {
    MPI_Status status;
    if (rank() == 0) {
        for (int i = 0; i < repeats; i++) {
            MPI_Send(out, count, type, 1, TAG, MPI_COMM_WORLD);
            MPI_Recv(in, count, type, 1, TAG, MPI_COMM_WORLD, &status);
        }
    } else {
        for (int i = 0; i < repeats; i++) {
            MPI_Recv(in, count, type, 0, TAG, MPI_COMM_WORLD, &status);
            MPI_Send(out, count, type, 0, TAG, MPI_COMM_WORLD);
        }
    }
}

void ping_pong(char *out, char *in, int bytes, int repeats) {
    play(out, in, bytes, MPI_BYTE, repeats);
}

static void play_and_free(void *out, void *in, int count, MPI_Datatype type, int repeats) {
    MPI_Type_commit(&type);
    play(out, in, count, type, repeats);
    MPI_Type_free(&type);
}

/* A ping-pong of structs of four doubles. */
void records(char *out, char *in, int count, int repeats) {
    MPI_Datatype type;
    MPI_Type_contiguous(4, MPI_DOUBLE, &type);
    play_and_free(out, in, count, type, repeats);
}

/* A ping-pong of the first column of a square matrix. */
void column(double *out, double *in, int side, int repeats) {
    MPI_Datatype type;
    MPI_Type_vector(side, 1, side, MPI_DOUBLE, &type);
    play_and_free(out, in, 1, type, repeats);
}

void exchange(char *out, char *in, int bytes, int repeats) {
    MPI_Request receive, send;
    MPI_Status status;
    int peer = 1 - rank();
    for (int i = 0; i < repeats; i++) {
        MPI_Irecv(in, bytes, MPI_BYTE, peer, TAG, MPI_COMM_WORLD, &receive);
        MPI_Isend(out, bytes, MPI_BYTE, peer, TAG, MPI_COMM_WORLD, &send);
        MPI_Wait(&receive, &status);
        MPI_Wait(&send, &status);
    }
}

void send_recv(char *out, char *in, int bytes, int repeats) {
    MPI_Status status;
    int peer = 1 - rank();
    for (int i = 0; i < repeats; i++)
        MPI_Sendrecv(out, bytes, MPI_BYTE, peer, TAG, in, bytes, MPI_BYTE, peer, TAG, MPI_COMM_WORLD, &status);
}

/* What Java needs in order to make those calls itself, on any ABI. */
void facts(long *out, long *in, int bytes, int repeats) {
    out[0] = (long) MPI_Send;
    out[1] = (long) MPI_Recv;
    out[2] = (long) MPI_BYTE;
    out[3] = (long) MPI_COMM_WORLD;
}

/* Rank 0 sends a window of messages, each to a place of its own, and rank 1 acknowledges the window. */
void stream(char *out, char *in, int bytes, int repeats) {
    int window = bytes > 65536 ? 4 : WINDOW;
    MPI_Request requests[WINDOW];
    MPI_Status statuses[WINDOW];
    int me = rank();
    for (int i = 0; i < repeats; i++) {
        if (me == 0) {
            for (int j = 0; j < window; j++)
                MPI_Isend(out + (long) j * bytes, bytes, MPI_BYTE, 1, TAG, MPI_COMM_WORLD, &requests[j]);
            MPI_Waitall(window, requests, statuses);
            MPI_Recv(in, 0, MPI_BYTE, 1, TAG, MPI_COMM_WORLD, statuses);
        } else {
            for (int j = 0; j < window; j++)
                MPI_Irecv(in + (long) j * bytes, bytes, MPI_BYTE, 0, TAG, MPI_COMM_WORLD, &requests[j]);
            MPI_Waitall(window, requests, statuses);
            MPI_Send(out, 0, MPI_BYTE, 0, TAG, MPI_COMM_WORLD);
        }
    }
}

void all_reduce(double *out, double *in, int bytes, int repeats) {
    for (int i = 0; i < repeats; i++)
        MPI_Allreduce(out, in, bytes / 8, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
}

static void add(void *left, void *right, int *count, MPI_Datatype *type) {
    const double *restrict from = left;
    double *restrict to = right;
    for (int i = 0, end = *count; i < end; i++)
        to[i] = from[i] + to[i];
}

void all_reduce_by_function(double *out, double *in, int bytes, int repeats) {
    MPI_Op op;
    MPI_Op_create(add, 1, &op);
    for (int i = 0; i < repeats; i++)
        MPI_Allreduce(out, in, bytes / 8, MPI_DOUBLE, op, MPI_COMM_WORLD);
    MPI_Op_free(&op);
}

/* The ranks take turns as the root, so that none can run ahead. */
void broadcast(char *out, char *in, int bytes, int repeats) {
    int me = rank();
    for (int i = 0; i < repeats; i++)
        for (int root = 0; root < 2; root++)
            MPI_Bcast(me == root ? out : in, bytes, MPI_BYTE, root, MPI_COMM_WORLD);
}

void all_to_all(char *out, char *in, int bytes, int repeats) {
    for (int i = 0; i < repeats; i++)
        MPI_Alltoall(out, bytes, MPI_BYTE, in, bytes, MPI_BYTE, MPI_COMM_WORLD);
}

/* Each rank has count receives of 8 bytes pending, and then as many sends. */
void pending(long *out, long *in, int count, int repeats) {
    MPI_Request *requests = malloc(2L * count * sizeof *requests);
    MPI_Status *statuses = malloc(2L * count * sizeof *statuses);
    int peer = 1 - rank();
    for (int i = 0; i < repeats; i++) {
        for (int j = 0; j < count; j++)
            MPI_Irecv(in + j, 8, MPI_BYTE, peer, TAG, MPI_COMM_WORLD, &requests[j]);
        MPI_Barrier(MPI_COMM_WORLD);
        for (int j = 0; j < count; j++)
            MPI_Isend(out + j, 8, MPI_BYTE, peer, TAG, MPI_COMM_WORLD, &requests[count + j]);
        MPI_Waitall(2 * count, requests, statuses);
    }
    free(requests);
    free(statuses);
}

static MPI_Comm graph;
static int *sizes, *places;

/* Makes a graph with so many edges each way between the two ranks. */
void open_graph(char *out, char *in, int edges, int repeats) {
    sizes = malloc(edges * sizeof(int));
    places = malloc(edges * sizeof(int));
    for (int i = 0; i < edges; i++) {
        places[i] = 1 - rank();
        sizes[i] = 8;
    }
    MPI_Dist_graph_create_adjacent(MPI_COMM_WORLD, edges, places, sizes, edges, places, sizes, MPI_INFO_NULL, 0, &graph);
    for (int i = 0; i < edges; i++)
        places[i] = 8 * i;
}

void close_graph(char *out, char *in, int edges, int repeats) {
    MPI_Comm_free(&graph);
    free(sizes);
    free(places);
}

void pieces(char *out, char *in, int edges, int repeats) {
    for (int i = 0; i < repeats; i++)
        MPI_Neighbor_alltoallv(out, sizes, places, MPI_BYTE, in, sizes, places, MPI_BYTE, graph);
}

static MPI_Win exposed;

/* The size is rounded up as panampi does it, so that both windows are laid out alike. */
void open_window(char **base, char *unused, int bytes, int repeats) {
    MPI_Win_allocate((bytes + 63) / 64 * 64, 1, MPI_INFO_NULL, MPI_COMM_WORLD, base, &exposed);
    MPI_Win_lock_all(0, exposed);
}

void open_shared_window(char **base, char *unused, int bytes, int repeats) {
    MPI_Win_allocate_shared(bytes, 1, MPI_INFO_NULL, MPI_COMM_WORLD, base, &exposed);
    MPI_Win_lock_all(0, exposed);
}

void close_window(char *out, char *in, int bytes, int repeats) {
    MPI_Win_unlock_all(exposed);
    MPI_Win_free(&exposed);
}

void put_and_flush(char *out, char *in, int bytes, int repeats) {
    for (int i = 0; i < repeats; i++) {
        MPI_Put(out, bytes, MPI_BYTE, 1, 0, bytes, MPI_BYTE, exposed);
        MPI_Win_flush(1, exposed);
    }
}

void get_and_flush(char *out, char *in, int bytes, int repeats) {
    for (int i = 0; i < repeats; i++) {
        MPI_Get(in, bytes, MPI_BYTE, 1, 0, bytes, MPI_BYTE, exposed);
        MPI_Win_flush(1, exposed);
    }
}

/* A send to nobody returns at once, which leaves the cost of getting there. */
void send_to_nobody(char *out, char *in, int bytes, int repeats) {
    for (int i = 0; i < repeats; i++)
        MPI_Send(out, bytes, MPI_BYTE, MPI_PROC_NULL, TAG, MPI_COMM_WORLD);
}

/* The least that a JNI binding could do: no handle or buffer is looked up. */
int Java_io_github_panampi_bench_suite_CallCost_sendToNobody(void *env, void *type, long address, int bytes) {
    return MPI_Send((void *) address, bytes, MPI_BYTE, MPI_PROC_NULL, TAG, MPI_COMM_WORLD);
}

/* The heat sample's solver. Each grid holds this rank's half of the plate, with a border of one cell. */
void heat(double *now, double *next, int size, int steps) {
    int rows = size / 2, width = size + 2;
    int above = rank() == 1 ? 0 : MPI_PROC_NULL, below = rank() == 0 ? 1 : MPI_PROC_NULL;
    MPI_Status status;
    for (int step = 0; step < steps; step++) {
        MPI_Sendrecv(now + width, width, MPI_DOUBLE, above, 1,
                     now + (rows + 1) * width, width, MPI_DOUBLE, below, 1, MPI_COMM_WORLD, &status);
        MPI_Sendrecv(now + rows * width, width, MPI_DOUBLE, below, 2,
                     now, width, MPI_DOUBLE, above, 2, MPI_COMM_WORLD, &status);
        for (int row = 1; row <= rows; row++) {
            const double *restrict here = now + row * width;
            double *restrict result = next + row * width;
            for (int column = 1; column <= size; column++)
                result[column] = 0.25 * (here[column - width] + here[column + width] + here[column - 1] + here[column + 1]);
        }
        double *previous = now;
        now = next;
        next = previous;
    }
}
