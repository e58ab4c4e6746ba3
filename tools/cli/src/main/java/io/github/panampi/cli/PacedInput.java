package io.github.panampi.cli;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.Semaphore;

/**
 * Gives standard input to MPICH's launcher one piece at a time, as rank 0's script asks for it. The launcher ends the job
 * when more waits to be read than a pipe holds.
 */
final class PacedInput {
    /** Well within a pipe's usual 64 KiB, of which the launcher's several writes may leave part unused. */
    private static final int PIECE_BYTES = 32 << 10;

    private final OutputStream launcher;
    private final Semaphore requests = new Semaphore(0);

    private volatile boolean unpaced;

    private PacedInput(OutputStream launcher) {
        this.launcher = launcher;
    }

    static PacedInput start(InputStream source, OutputStream launcher) {
        PacedInput input = new PacedInput(launcher);
        Thread.ofPlatform().daemon().name("panampi-input").start(() -> input.copy(source));
        return input;
    }

    void sendMore() {
        requests.release();
    }

    /** Passes the input on as it comes, to a launcher that has turned out not to need pieces. */
    void sendAll() {
        unpaced = true;
        requests.release();
    }

    synchronized void end() {
        try {
            launcher.close();
        } catch (IOException launcherHasEnded) {
            // That ends the input too.
        }
    }

    private void copy(InputStream source) {
        byte[] piece = new byte[PIECE_BYTES];
        try {
            while (true) {
                requests.acquireUninterruptibly();
                int count = source.read(piece);
                if (count < 0) {
                    break;
                }
                send(piece, count);
            }
        } catch (IOException closedAtEitherEnd) {
            // Rank 0 finds the end of its input, if it still reads.
        }
        end();
    }

    private synchronized void send(byte[] piece, int count) throws IOException {
        if (unpaced) {
            requests.release();
        } else {
            launcher.write((count + "\n").getBytes(StandardCharsets.US_ASCII));
        }
        launcher.write(piece, 0, count);
        launcher.flush();
    }
}
