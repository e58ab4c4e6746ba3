"""mpi4py's alltoall of lists of tuples, on the rows of ShuffledRows.java.

Takes the number of rows on each rank. Sorting the rows by rank and joining the lists that come are left out of the time,
although Java's includes both.
"""

import statistics
import sys
import time

from mpi4py import MPI

WARM_UPS = 10
TURNS = 21

count = int(sys.argv[1])
world = MPI.COMM_WORLD


def rows(source, target):
    made = ((i * 2_654_435_761 % 1_000_003, f"customer-{i}", i / 4) for i in range(source * count, (source + 1) * count))
    return [row for row in made if row[0] % world.size == target]


outgoing = [rows(world.rank, target) for target in range(world.size)]
expected = [rows(source, world.rank) for source in range(world.size)]


def timed():
    world.Barrier()
    start = time.perf_counter_ns()
    mine = world.alltoall(outgoing)
    nanos = world.allreduce(time.perf_counter_ns() - start, MPI.MAX)
    if mine != expected:
        sys.exit("The wrong rows have come")
    return nanos


times = [timed() for _ in range(WARM_UPS + TURNS)][WARM_UPS:]
if world.rank == 0:
    print(f"time of mpi4py: {statistics.median(times)}")
