/* Rank 1 of a job whose rank 0 is Java. It changes what it gets and sends it back, with plain MPI. */
#include <mpi.h>
#include <stddef.h>
#include <stdio.h>

struct particle {
    signed char kind;
    double mass;
    int id;
};

static MPI_Datatype particle_type(void) {
    int lengths[] = {1, 1, 1};
    MPI_Aint offsets[] = {offsetof(struct particle, kind), offsetof(struct particle, mass), offsetof(struct particle, id)};
    MPI_Datatype members[] = {MPI_INT8_T, MPI_DOUBLE, MPI_INT}, type;
    MPI_Type_create_struct(3, lengths, offsets, members, &type);
    MPI_Type_commit(&type);
    return type;
}

/* Counts the particles that are not as Java made them, and clears all. */
static int take_wrong(struct particle *all, int from, int to) {
    int wrong = 0;
    for (int i = from; i < to; i++) {
        wrong += all[i].kind != (signed char) i || all[i].mass != i / 2.0 || all[i].id != -i;
        all[i] = (struct particle) {0};
    }
    return wrong;
}

int main(void) {
    MPI_Init(NULL, NULL);

    int ints[8], count;
    MPI_Status status;
    MPI_Recv(ints, 8, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &status);
    MPI_Get_count(&status, MPI_INT, &count);
    for (int i = 0; i < count; i++) ints[i] *= 2;
    MPI_Send(ints, count, MPI_INT, 0, 0, MPI_COMM_WORLD);

    double doubles[2];
    MPI_Recv(doubles, 2, MPI_DOUBLE, 0, 0, MPI_COMM_WORLD, &status);
    for (int i = 0; i < 2; i++) doubles[i] /= 2;
    MPI_Send(doubles, 2, MPI_DOUBLE, 0, 0, MPI_COMM_WORLD);

    struct particle particles[2];
    MPI_Datatype type = particle_type();
    MPI_Recv(particles, 2, type, 0, 0, MPI_COMM_WORLD, &status);
    for (int i = 0; i < 2; i++) {
        particles[i] = (struct particle) {particles[i].kind + 1, 2 * particles[i].mass, -particles[i].id};
    }
    MPI_Send(particles, 2, type, 0, 0, MPI_COMM_WORLD);

    enum { MANY = 50000 };
    static struct particle all[2 * MANY], gathered[2 * MANY];
    MPI_Recv(all, 2 * MANY, type, 0, 0, MPI_COMM_WORLD, &status);
    int wrong = take_wrong(all, 0, 2 * MANY);
    MPI_Scatter(NULL, 0, type, all + MANY, MANY, type, 0, MPI_COMM_WORLD);
    wrong += take_wrong(all, MANY, 2 * MANY);
    MPI_Bcast(all, 2 * MANY, type, 0, MPI_COMM_WORLD);
    MPI_Allgather(all + MANY, MANY, type, gathered, MANY, type, MPI_COMM_WORLD);
    wrong += take_wrong(all, 0, 2 * MANY) + take_wrong(gathered, 0, 2 * MANY);
    double most = -2.5;
    MPI_Allreduce(MPI_IN_PLACE, &most, 1, MPI_DOUBLE, MPI_MAX, MPI_COMM_WORLD);
    printf("C got %d wrong particles, and the maximum is %.1f\n", wrong, most);
    MPI_Type_free(&type);

    int sum = 20;
    MPI_Comm copy;
    MPI_Comm_dup(MPI_COMM_WORLD, &copy);
    MPI_Allreduce(MPI_IN_PLACE, &sum, 1, MPI_INT, MPI_SUM, copy);
    MPI_Comm_free(&copy);
    printf("C got %d ints, and the sum is %d\n", count, sum);
    return MPI_Finalize();
}
