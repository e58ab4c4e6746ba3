package io.github.panampi.cli;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Copies one of the launcher's output streams to the command's own, less the {@link Notices}. The launcher therefore never
 * meets a pipe whose reader has gone, at which Open MPI 4's crashes.
 */
final class Relay {
    private static final int BUFFER_BYTES = 64 << 10;
    private static final Duration QUIET = Duration.ofMillis(500);
    private static final long RETRY_NANOS = 1_000_000;

    /** What the command learns from a stream. */
    interface Listener {
        void notice(String words);

        /** The pipe's reader has gone, as {@code head} does. */
        void readerGone();

        /** A file or terminal takes no more. */
        void outputLost(IOException cause);
    }

    /** One of the command's output streams. */
    enum Target {
        OUTPUT(FileDescriptor.out, "/proc/self/fd/1"),
        ERRORS(FileDescriptor.err, "/proc/self/fd/2");

        private static final int TYPE_BITS = 0170000;
        private static final int PIPE = 0010000;
        private static final int SOCKET = 0140000;

        @SuppressWarnings("ImmutableEnumChecker") // The process's own, and never closed.
        private final FileDescriptor descriptor;

        private final String link;

        Target(FileDescriptor descriptor, String link) {
            this.descriptor = descriptor;
            this.link = link;
        }

        /** Tells whether both lead to one place, where only a single relay keeps their order. */
        static boolean areOne() {
            try {
                return Files.isSameFile(Path.of(OUTPUT.link), Path.of(ERRORS.link));
            } catch (IOException closed) {
                return false;
            }
        }

        boolean isTerminal() {
            try {
                String file = Files.readSymbolicLink(Path.of(link)).toString();
                return file.startsWith("/dev/pts/") || file.startsWith("/dev/tty");
            } catch (IOException closed) {
                return false;
            }
        }

        private boolean hasReader() {
            try {
                int type = (Integer) Files.getAttribute(Path.of(link), "unix:mode") & TYPE_BITS;
                return type == PIPE || type == SOCKET;
            } catch (IOException closed) {
                return false;
            }
        }
    }

    private final InputStream source;
    private final Target target;
    private final @Nullable TaggedLines lines;
    private final FileChannel channel;
    private final Listener listener;
    private final Thread thread;
    private volatile boolean discarding;
    /** Odd while bytes are being passed on, and even while the relay waits for more. */
    private volatile long turn;

    Relay(InputStream source, Target target, boolean tagged, Listener listener) {
        lines = tagged ? new TaggedLines() : null;
        this.source = source;
        this.target = target;
        this.listener = listener;
        channel = new FileOutputStream(target.descriptor).getChannel();
        thread = Thread.ofPlatform().daemon().name("panampi-relay").unstarted(this::copy);
    }

    Relay start() {
        thread.start();
        return this;
    }

    /** Drops whatever else comes. */
    void discard() {
        discarding = true;
    }

    /**
     * Waits for the rest, once the launcher has ended. A process that it left behind, such as a shared {@code ssh}
     * connection, may keep the stream open, so silence counts as its end too.
     *
     * @param patient whether to wait for a reader that is slow, such as a pager
     */
    void drain(boolean patient) throws InterruptedException {
        long seen;
        do {
            seen = turn;
        } while (!thread.join(QUIET) && (turn != seen || (patient && seen % 2 == 1)));
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // Only this thread writes it.
    private void copy() {
        Notices notices = new Notices(listener::notice);
        byte[] bytes = new byte[BUFFER_BYTES];
        try {
            for (int count = source.read(bytes); count >= 0; count = source.read(bytes)) {
                turn++;
                show(notices.filter(bytes, count));
                turn++;
            }
        } catch (IOException e) {
            listener.outputLost(e);
        }
        show(notices.rest());
        if (lines != null) {
            write(lines.rest());
        }
    }

    private void show(byte[] bytes) {
        write(lines == null ? bytes : lines.filter(bytes));
    }

    private void write(byte[] bytes) {
        try {
            for (ByteBuffer left = ByteBuffer.wrap(bytes); left.hasRemaining() && !discarding; ) {
                // Whoever shares the stream may have made it nonblocking.
                if (channel.write(left) == 0) {
                    LockSupport.parkNanos(RETRY_NANOS);
                }
            }
        } catch (IOException e) {
            discarding = true;
            if (target.hasReader()) {
                listener.readerGone();
            } else {
                listener.outputLost(e);
            }
        }
    }
}
