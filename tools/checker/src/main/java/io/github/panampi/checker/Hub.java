package io.github.panampi.checker;

import io.github.panampi.checker.analysis.Analysis;
import io.github.panampi.checker.log.LogReader;
import io.github.panampi.tool.ToolContext;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** The thread on rank 0 that reads all logs, has them judged, and ends the job at a mistake. */
final class Hub {
    static final String THREAD = "panampi-checker-hub";
    static final byte GO_ON = 1;

    private static final byte HOLD = 2;
    private static final long LOOK_MILLIS = 100;

    /** The time between two judgements, in which a rank sends what it had at the first unless it gets no core. */
    private static final long PERIOD_NANOS = TimeUnit.MILLISECONDS.toNanos(250);

    /** Time for the verdict to be printed, before a failing rank 0 may print why it fails. */
    private static final long PRINTING_NANOS = TimeUnit.MILLISECONDS.toNanos(300);

    /** One rank's connection. */
    private static final class Inbox {
        final SocketChannel socket;
        final LogReader reader;
        ByteBuffer bytes = ByteBuffer.allocate(1 << 16);

        Inbox(SocketChannel socket, LogReader reader) {
            this.socket = socket;
            this.reader = reader;
        }

        void read() throws IOException {
            try {
                if (socket.read(bytes) < 0) {
                    socket.close();
                }
            } catch (IOException rankIsGone) {
                socket.close();
            }
            int needed = reader.receive(bytes.flip());
            bytes = needed > bytes.capacity() ? ByteBuffer.allocate(2 * needed).put(bytes) : bytes.compact();
        }

        void answer(byte code) {
            try {
                socket.write(ByteBuffer.wrap(new byte[] {code}));
            } catch (IOException rankIsGone) {
                // Then it needs no answer.
            }
        }
    }

    private final ToolContext context;
    private final Analysis analysis;
    private final List<Inbox> inboxes = new ArrayList<>();
    private volatile boolean verdict;

    private Hub(ToolContext context, List<SocketChannel> sockets) {
        this.context = context;
        analysis = new Analysis(sockets.size());
        sockets.forEach(socket -> inboxes.add(new Inbox(socket, analysis.logOf(inboxes.size()))));
    }

    /** Starts to read the ranks' sockets, which are in their order. */
    static Hub start(ToolContext context, List<SocketChannel> sockets) {
        Hub hub = new Hub(context, sockets);
        Thread.ofPlatform().daemon().name(THREAD).start(hub::run);
        return hub;
    }

    /** Tells whether the job is being ended for a mistake. */
    boolean hasVerdict() {
        return verdict;
    }

    private void run() {
        Optional<String> message;
        try (Selector selector = Selector.open()) {
            for (Inbox inbox : inboxes) {
                inbox.socket.configureBlocking(false).register(selector, SelectionKey.OP_READ, inbox);
            }
            message = listen(selector);
        } catch (IOException | RuntimeException | Error e) {
            StringWriter trace = new StringWriter();
            e.printStackTrace(new PrintWriter(trace));
            message = Optional.of("the checker itself has failed: " + trace);
        }
        message.ifPresent(text -> {
            // The others must know before this rank is gone.
            inboxes.stream().skip(1).forEach(inbox -> inbox.answer(HOLD));
            Thread.ofPlatform().name(THREAD).daemon().start(() -> {
                verdict = true;
                context.abort(text);
            });
            LockSupport.parkNanos(PRINTING_NANOS);
            inboxes.getFirst().answer(HOLD);
        });
    }

    /** Returns the first mistake, or nothing once all ranks have hung up. */
    private Optional<String> listen(Selector selector) throws IOException {
        long judged = System.nanoTime();
        while (inboxes.stream().anyMatch(inbox -> inbox.socket.isOpen())) {
            selector.select(LOOK_MILLIS);
            long now = System.nanoTime();
            analysis.setTime(now);
            for (SelectionKey key : selector.selectedKeys()) {
                ((Inbox) key.attachment()).read();
            }
            selector.selectedKeys().clear();
            if (analysis.isUrgent() || now - judged >= PERIOD_NANOS) {
                List<Integer> goingOn = new ArrayList<>();
                Optional<String> mistake = analysis.judge(goingOn::add);
                if (mistake.isPresent()) {
                    return mistake;
                }
                if (goingOn.size() == inboxes.size()) {
                    analysis.takeWarnings().forEach(warning -> System.err.print("panampi: warning: " + warning + "\n"));
                }
                goingOn.forEach(rank -> inboxes.get(rank).answer(GO_ON));
                judged = System.nanoTime();
            }
        }
        return Optional.empty();
    }
}
