package io.github.panampi.junit;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** One end of the socket between the driver and a rank. The socket's folder is open to its owner alone. */
final class Link {
    private final SocketChannel channel;
    private final ObjectOutputStream out;

    Link(SocketChannel channel) throws IOException {
        this.channel = channel;
        out = new ObjectOutputStream(Channels.newOutputStream(channel));
    }

    /** Sends a message, unless the other end has gone, which {@link #listen} reports. */
    synchronized void send(Message message) {
        // An interrupt of the writing thread would close the channel, and a test's thread may get one at any time.
        CompletableFuture.runAsync(
                        () -> write(message), Thread.ofPlatform().daemon().name("panampi-junit-send")::start)
                .join();
    }

    private void write(Message message) {
        try {
            out.writeObject(message);
            out.flush();
        } catch (IOException reportedByTheListener) {
            // Nothing is waiting for this message any more.
        }
    }

    /** Hands over each message on a thread of its own, until the other end goes. */
    void listen(Consumer<Message> receiver, Runnable onEnd) {
        Thread.ofPlatform().daemon().name("panampi-junit-link").start(() -> {
            try (ObjectInputStream in = new ObjectInputStream(Channels.newInputStream(channel))) {
                while (true) {
                    receiver.accept((Message) in.readObject());
                }
            } catch (IOException | ClassNotFoundException ended) {
                onEnd.run();
            }
        });
    }
}
