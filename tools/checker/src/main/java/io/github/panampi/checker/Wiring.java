package io.github.panampi.checker;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.panampi.tool.ToolContext;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.Socket;
import java.net.StandardProtocolFamily;
import java.net.StandardSocketOptions;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Connects each rank to rank 0: by a socket file in a private folder where it can, and else by TCP. A port is open only in a
 * job on several hosts, only until all ranks have come, and only to those that know a secret which went by the library.
 */
final class Wiring {
    private static final int SECRET_BYTES = 16;
    private static final int PATIENCE_MILLIS = 3000;

    /**
     * The sockets of one rank.
     *
     * @param ofRanks on rank 0, the other ends of all ranks' own, in their order
     */
    record Ends(SocketChannel own, List<SocketChannel> ofRanks) {}

    private record Arrival(int rank, SocketChannel socket) {}

    private final ToolContext context;
    private final BlockingQueue<Arrival> arrivals = new LinkedBlockingQueue<>();
    private final List<ServerSocketChannel> servers = new ArrayList<>();

    /** On rank 0, the sockets that have arrived, by rank, and their number. */
    private final SocketChannel[] sockets;

    private int arrived;

    private Wiring(ToolContext context) {
        this.context = context;
        sockets = new SocketChannel[context.size()];
    }

    /** Makes the connections. This is collective. */
    static Ends connect(ToolContext context) throws IOException {
        return new Wiring(context).connect();
    }

    private Ends connect() throws IOException {
        boolean first = context.rank() == 0;
        // A JVM's first socket takes long, so the others do not wait with theirs until rank 0 listens.
        SocketChannel near = SocketChannel.open(StandardProtocolFamily.UNIX);
        Path file = first ? listenOnFile() : null;
        try {
            String name =
                    new String(context.broadcast(Objects.toString(file, "").getBytes(UTF_8)), UTF_8);
            SocketChannel own = first ? null : connectToFile(near, name);
            context.barrier();
            // Rank 0 comes last, so when its own socket arrives, those of all other ranks on its host have.
            own = first ? connectToFile(near, name) : own;
            if (first && own != null) {
                awaitUntil(() -> sockets[0] != null);
            }
            if (context.broadcast(new byte[] {(byte) (allHaveCome() ? 1 : 0)})[0] == 0) {
                byte[] secrets = new byte[2 * SECRET_BYTES];
                new SecureRandom().nextBytes(secrets);
                secrets = context.broadcast(secrets);
                String places = new String(
                        context.broadcast((first ? listenOnPort(secrets, file == null) : "").getBytes(UTF_8)), UTF_8);
                own = own != null ? own : connectToPort(places, secrets);
                // The library may still have to send the others what they need to connect.
                context.barrier();
            }
            if (first) {
                awaitUntil(this::allHaveCome);
            }
            return new Ends(Objects.requireNonNull(own), first ? List.of(sockets) : List.of());
        } finally {
            for (ServerSocketChannel server : servers) {
                server.close();
            }
            if (file != null) {
                Files.delete(file);
                Files.delete(file.getParent());
            }
        }
    }

    private @Nullable Path listenOnFile() throws IOException {
        Path folder = null;
        ServerSocketChannel server = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
        servers.add(server);
        try {
            folder = Files.createTempDirectory("panampi-check");
            server.bind(UnixDomainSocketAddress.of(folder.resolve("hub")), context.size());
        } catch (IOException unwritableOrTooLong) {
            if (folder != null) {
                Files.delete(folder);
            }
            return null;
        }
        accept(server, null);
        return folder.resolve("hub");
    }

    private @Nullable SocketChannel connectToFile(SocketChannel channel, String file) throws IOException {
        try {
            if (!file.isEmpty()) {
                channel.connect(UnixDomainSocketAddress.of(file));
                return introduce(channel);
            }
        } catch (IOException onAnotherHost) {
            // It will connect to the port.
        }
        channel.close();
        return null;
    }

    /** Returns the port, and the addresses at which the others may reach it. */
    private String listenOnPort(byte[] secrets, boolean forThisHostToo) throws IOException {
        ServerSocketChannel server = ServerSocketChannel.open().bind(null, context.size());
        servers.add(server);
        accept(server, secrets);
        return server.socket().getLocalPort()
                + NetworkInterface.networkInterfaces()
                        .flatMap(NetworkInterface::inetAddresses)
                        .filter(address ->
                                !address.isLinkLocalAddress() && (!address.isLoopbackAddress() || forThisHostToo))
                        .sorted(Comparator.comparing(InetAddress::isLoopbackAddress))
                        .map(address -> " " + address.getHostAddress().replaceAll("%.*", ""))
                        .collect(Collectors.joining());
    }

    private SocketChannel connectToPort(String places, byte[] secrets) throws IOException {
        String[] words = places.split(" ", -1);
        for (int i = 1; i < words.length; i++) {
            SocketChannel channel = SocketChannel.open();
            try {
                channel.socket()
                        .connect(
                                new InetSocketAddress(InetAddress.ofLiteral(words[i]), Integer.parseInt(words[0])),
                                PATIENCE_MILLIS);
                // The address may mean another machine here, so this side says nothing until the other has proved
                // itself.
                expect(channel, secrets, 0);
                channel.write(ByteBuffer.wrap(secrets, SECRET_BYTES, SECRET_BYTES));
                return introduce(channel);
            } catch (IOException notThere) {
                channel.close();
            }
        }
        throw new IOException(
                "rank " + context.rank() + " cannot reach rank 0 by TCP, at this port and these addresses: " + places);
    }

    private static void expect(SocketChannel channel, byte[] secrets, int from) throws IOException {
        channel.setOption(StandardSocketOptions.TCP_NODELAY, true);
        Socket socket = channel.socket();
        socket.setSoTimeout(PATIENCE_MILLIS);
        byte[] said = socket.getInputStream().readNBytes(SECRET_BYTES);
        if (!MessageDigest.isEqual(said, Arrays.copyOfRange(secrets, from, from + SECRET_BYTES))) {
            throw new IOException("The other side is not of this job");
        }
    }

    private SocketChannel introduce(SocketChannel channel) throws IOException {
        channel.write(ByteBuffer.allocate(Integer.BYTES).putInt(context.rank()).flip());
        return channel;
    }

    private void accept(ServerSocketChannel server, byte @Nullable [] secrets) {
        Thread.ofPlatform().daemon().name(Hub.THREAD).start(() -> {
            while (server.isOpen()) {
                try {
                    admit(server.accept(), secrets);
                } catch (IOException closedOrStranger) {
                    // Only the ranks count.
                }
            }
        });
    }

    private void admit(SocketChannel channel, byte @Nullable [] secrets) throws IOException {
        ByteBuffer rank = ByteBuffer.allocate(Integer.BYTES);
        try {
            if (secrets != null) {
                channel.write(ByteBuffer.wrap(secrets, 0, SECRET_BYTES));
                expect(channel, secrets, SECRET_BYTES);
            }
            while (rank.hasRemaining()) {
                if (channel.read(rank) < 0) {
                    throw new IOException("The other side has hung up");
                }
            }
        } catch (IOException e) {
            channel.close();
            throw e;
        }
        arrivals.add(new Arrival(rank.getInt(0), channel));
    }

    private boolean allHaveCome() {
        return arrived == sockets.length;
    }

    private void awaitUntil(BooleanSupplier enough) throws IOException {
        try {
            while (!enough.getAsBoolean()) {
                Arrival arrival = arrivals.take();
                sockets[arrival.rank] = arrival.socket;
                arrived++;
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException("Interrupted while the ranks connected", e);
        }
    }
}
