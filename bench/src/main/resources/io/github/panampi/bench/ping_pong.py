"""mpi4py's ping-pong, in turns with the C loop that the Java benchmarks have as their baseline.

Takes the baselines' shared object, the number of turns and a size. Rank 0 prints one line for each turn: the nanoseconds
of one message in C, and in Python.
"""

import ctypes
import sys
import time

from mpi4py import MPI

TAG = 1
ROUND_NANOS = 3_000_000
WARM_UPS = 5

baselines, turns, size = ctypes.CDLL(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3])
world = MPI.COMM_WORLD
peer = 1 - world.rank
out, into = bytearray(size), bytearray(size)
Memory = ctypes.c_char * size


def in_c(repeats):
    baselines.ping_pong(Memory.from_buffer(out), Memory.from_buffer(into), size, repeats)


def in_python(repeats):
    send, recv = world.Send, world.Recv
    outgoing, incoming = [out, MPI.BYTE], [into, MPI.BYTE]
    if peer == 1:
        for _ in range(repeats):
            send(outgoing, 1, TAG)
            recv(incoming, 1, TAG)
    else:
        for _ in range(repeats):
            recv(incoming, 0, TAG)
            send(outgoing, 0, TAG)


def data(rank, turn):
    return (2 * turn + rank + 1).to_bytes(8, "little") * (size // 8)


def timed(play, repeats, turn):
    out[:], into[:] = data(world.rank, turn), bytes(size)
    world.Barrier()
    start = time.perf_counter_ns()
    play(repeats)
    nanos = time.perf_counter_ns() - start
    if into != data(peer, turn):
        sys.exit(f"{play.__name__} moved wrong data in turn {turn}")
    return nanos / (2 * repeats)


repeats = 3
for turn in range(WARM_UPS):
    repeats = world.bcast(max(3, int(ROUND_NANOS / 2 / timed(in_c, repeats, turn))))
times = [(timed(in_c, repeats, turn), timed(in_python, repeats, turn)) for turn in range(turns)]
if peer == 1:
    print("\n".join(f"{c} {python}" for c, python in times))
