import io.github.panampi.shmem.*;

void main() {
    Shmem.run(shmem -> {
        SymLongs counter = shmem.longs(1); // collective, zeroed
        long ticket = counter.fetchAdd(0, 1L, 0); // index, value, PE
        shmem.barrierAll();
        IO.println("PE " + shmem.myPe() + " drew " + ticket + " of " + counter.get(0, 0));
    });
}
