/* As much of a library with a draft of the standard ABI as is asked of it before it is refused. */
#include <string.h>

int PMPI_Comm_rank(void *comm, int *rank) { return 1; }

int PMPI_Get_library_version(char *text, int *length) {
    *length = strlen(strcpy(text, "Draft MPI 1.0"));
    return 0;
}

int PMPI_Abi_get_version(int *major, int *minor) {
    *major = 1;
    *minor = 0;
    return 0;
}
