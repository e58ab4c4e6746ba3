/* Has the names by which Sandia OpenSHMEM is recognised, and nothing behind them. */
#ifndef OTHER_VENDOR
void shmemx_register_gettid(void) {}
#endif

#ifdef WITH_PMIX
void PMIx_Init(void) {}
#endif

void *SHMEM_TEAM_WORLD;
