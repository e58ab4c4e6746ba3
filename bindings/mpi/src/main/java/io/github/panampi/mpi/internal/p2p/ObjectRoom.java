package io.github.panampi.mpi.internal.p2p;

import static io.github.panampi.mpi.internal.core.Native.onThisRank;
import static io.github.panampi.mpi.internal.core.Native.refuse;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.os.OperatingSystem;
import io.github.panampi.mpi.internal.request.CompletionAction;
import java.lang.foreign.MemorySegment;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;

/** Addresses for a message of any length that an object can have. They take memory only as far as a message fills them. */
final class ObjectRoom implements CompletionAction {
    private static final String PROPERTY = "panampi.irecvObjectMiB";
    private static final int MOST_MIB = 2048;

    /** A room is used again if its message was no longer than this, since new pages cost more than a short message. */
    private static final long KEPT_BYTES = 256 << 10;

    private static final Queue<ObjectRoom> IDLE = new ArrayBlockingQueue<>(16);

    private final MemorySegment memory;
    /** How far the last message has reached. One that fails may have reached anywhere. */
    private long filled;

    private ObjectRoom(long bytes) {
        long address = OperatingSystem.current().reserveAddresses(bytes);
        if (address == 0) {
            throw new IllegalStateException("The system refuses " + Math.ceilDiv(bytes, 1 << 20)
                    + " MiB of addresses for irecvObject" + onThisRank() + ": have fewer pending, or set -D" + PROPERTY
                    + " to the size of your largest object");
        }
        memory = MemorySegment.ofAddress(address).reinterpret(bytes);
    }

    static ObjectRoom take() {
        ObjectRoom idle = IDLE.poll();
        ObjectRoom room = idle == null ? new ObjectRoom(size()) : idle;
        room.filled = Long.MAX_VALUE;
        return room;
    }

    private static long size() {
        String setting =
                System.getProperty(PROPERTY, Integer.toString(MOST_MIB)).strip();
        if (!setting.matches("[1-9]\\d{0,3}") || Integer.parseInt(setting) > MOST_MIB) {
            throw refuse(PROPERTY + " takes a number from 1 to " + MOST_MIB + ", not '" + setting + "'");
        }
        return Math.min(Long.parseLong(setting) << 20, Integer.MAX_VALUE - 8);
    }

    MemorySegment memory() {
        return memory;
    }

    /** Returns a copy of the message that has come. */
    byte[] message(long bytes) {
        filled = bytes;
        return memory.asSlice(0, bytes).toArray(JAVA_BYTE);
    }

    @Override
    public void completed(Call call) {}

    @Override
    public void released(Call call) {
        if (filled > KEPT_BYTES || !IDLE.offer(this)) {
            OperatingSystem.current().releaseAddresses(memory.address(), memory.byteSize());
        }
    }
}
