package mpi;

/** The room for buffered sends. Each has its own copy, which goes on after its call has returned. */
final class Outbox {
    private static final int DETACHED = -1;

    private static volatile int attached = DETACHED;

    private Outbox() {}

    static void attach(int bytes) {
        attached = bytes;
    }

    static void detach() {
        attached = DETACHED;
    }

    /** Refuses a buffered message that the program has made no room for. */
    static void checkRoom(long bytes) {
        int room = attached;
        if (room == DETACHED) {
            throw Errors.refuse("A buffered send needs a buffer: call MPI.Buffer_attach first");
        }
        if (bytes > room) {
            throw Errors.refuse("A message of " + bytes + " bytes does not fit the attached buffer of " + room);
        }
    }
}
