/*
 * Prints what a C program sees in a library's own header. It is loaded into a rank, so that constants which are
 * addresses can be compared too. The test supplies header.h, and constants.h with a PRINT line for each constant.
 */
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#include "header.h"

#define PRINT(value) fprintf(out, "%s=%lld\n", #value, (long long) (intptr_t) (value))

int print_constants(const char *file) {
    FILE *out = fopen(file, "w");
    if (out == NULL) return 1;
#include "constants.h"
    return fclose(out);
}

#ifdef MPI_VERSION
int print_layouts(const char *file) {
    FILE *out = fopen(file, "w");
    if (out == NULL) return 1;
    PRINT(sizeof(MPI_Status));
    PRINT(offsetof(MPI_Status, MPI_SOURCE));
    PRINT(offsetof(MPI_Status, MPI_TAG));
    PRINT(offsetof(MPI_Status, MPI_ERROR));
    PRINT(sizeof(MPI_Request));
    PRINT(sizeof(MPI_File));
    return fclose(out);
}
#endif
