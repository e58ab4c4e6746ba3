/* A library that stands on MPI only through another. */
void world(void);

void run(void) { world(); }
