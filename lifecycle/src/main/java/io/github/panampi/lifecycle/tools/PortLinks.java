package io.github.panampi.lifecycle.tools;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.panampi.tool.Link;
import io.github.panampi.tool.ToolContext;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.Proxy;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.Comparator;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.stream.Collectors;

/**
 * Links the ranks of other hosts to rank 0, by TCP. The port is open only until all have come, and only to those that know a
 * secret which went by the library.
 */
final class PortLinks {
    private static final int SECRET_BYTES = 16;
    private static final int PATIENCE_MILLIS = 3000;

    private final ToolContext context;
    private final Linking links;

    /** What rank 0 proves itself with, and what the others do. */
    private final byte[] greeting;

    private final byte[] reply;

    private PortLinks(ToolContext context, Linking links) {
        this.context = context;
        this.links = links;
        byte[] secrets = new byte[2 * SECRET_BYTES];
        if (context.rank() == 0) {
            new SecureRandom().nextBytes(secrets);
        }
        secrets = context.broadcast(secrets);
        greeting = Arrays.copyOf(secrets, SECRET_BYTES);
        reply = Arrays.copyOfRange(secrets, SECRET_BYTES, secrets.length);
    }

    /** Links the ranks that are still missing. This is collective. */
    static void connect(ToolContext context, Linking links) throws IOException {
        PortLinks port = new PortLinks(context, links);
        if (context.rank() != 0) {
            port.come("");
            return;
        }
        try (ServerSocket server = new ServerSocket(0, links.missing())) {
            // This thread has to keep the library going.
            FutureTask<Void> reception = new FutureTask<>(() -> {
                port.acceptAll(server);
                return null;
            });
            Thread.ofPlatform().daemon().name("panampi-linking").start(reception);
            port.come(places(server));
            reception.get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("Interrupted while the ranks connected");
        } catch (ExecutionException e) {
            throw new IOException(
                    "Rank 0 cannot take the links of " + context.size() + " ranks: " + e.getCause(), e.getCause());
        }
    }

    /** Returns the port, and the addresses at which the others may reach it. Loopback is for a container on this host. */
    private static String places(ServerSocket server) throws IOException {
        return server.getLocalPort()
                + NetworkInterface.networkInterfaces()
                        .flatMap(NetworkInterface::inetAddresses)
                        .filter(address -> !address.isLinkLocalAddress())
                        .sorted(Comparator.comparing(InetAddress::isLoopbackAddress))
                        .map(address -> " " + address.getHostAddress().replaceAll("%.*", ""))
                        .collect(Collectors.joining());
    }

    private void come(String placesOnRankZero) throws IOException {
        String places = new String(context.broadcast(placesOnRankZero.getBytes(UTF_8)), UTF_8);
        if (!links.hasOwn()) {
            links.setOwn(reach(places));
        }
        // The library may still have to send the others what they need to connect.
        context.barrier();
    }

    private Link reach(String places) throws IOException {
        String[] words = places.split(" ", -1);
        for (int i = 1; i < words.length; i++) {
            Socket socket = new Socket(Proxy.NO_PROXY);
            try {
                socket.connect(
                        new InetSocketAddress(InetAddress.ofLiteral(words[i]), Integer.parseInt(words[0])),
                        PATIENCE_MILLIS);
                // The address may mean another machine here, so this side says nothing until the other has proved
                // itself.
                Link link = expect(socket, greeting);
                link.out()
                        .write(ByteBuffer.allocate(SECRET_BYTES + Integer.BYTES)
                                .put(reply)
                                .putInt(context.rank())
                                .array());
                return link;
            } catch (IOException notThere) {
                socket.close();
            }
        }
        throw new IOException(
                "rank " + context.rank() + " cannot reach rank 0 by TCP, at this port and these addresses: " + places);
    }

    private void acceptAll(ServerSocket server) throws IOException {
        for (int left = links.missing(); left > 0; ) {
            Socket socket = server.accept();
            try {
                socket.getOutputStream().write(greeting);
                Link link = expect(socket, reply);
                links.admit(new DataInputStream(link.in()).readInt(), link);
                left--;
            } catch (IOException stranger) {
                socket.close();
            }
        }
    }

    private static Link expect(Socket socket, byte[] secret) throws IOException {
        socket.setTcpNoDelay(true);
        socket.setSoTimeout(PATIENCE_MILLIS);
        if (!MessageDigest.isEqual(socket.getInputStream().readNBytes(SECRET_BYTES), secret)) {
            throw new IOException("The other side is not of this job");
        }
        socket.setSoTimeout(0);
        return new Link(socket.getInputStream(), socket.getOutputStream());
    }
}
