package io.github.panampi.lifecycle.tools;

import io.github.panampi.lifecycle.JobEnd;
import io.github.panampi.lifecycle.NativeRuntime;
import io.github.panampi.tool.Link;
import io.github.panampi.tool.Tool;
import io.github.panampi.tool.ToolContext;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One tool's place in one runtime. */
final class AttachedTool implements ToolContext {
    final Tool tool;
    private final NativeRuntime runtime;
    private final int rank;
    private final int size;
    private final LibraryFamily.@Nullable Channel channel;

    AttachedTool(Tool tool, NativeRuntime runtime, int rank, int size, LibraryFamily.@Nullable Channel channel) {
        this.tool = tool;
        this.runtime = runtime;
        this.rank = rank;
        this.size = size;
        this.channel = channel;
    }

    LibraryFamily.Channel channel() {
        return Objects.requireNonNull(channel);
    }

    @Override
    public String library() {
        return runtime.describe();
    }

    @Override
    public int rank() {
        return rank;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public <T> Optional<T> find(Class<T> type) {
        return channel().typed().stream()
                .filter(type::isInstance)
                .map(type::cast)
                .findFirst();
    }

    @Override
    public boolean concurrent() {
        return runtime.concurrent();
    }

    @Override
    public void abort(String message) {
        JobEnd.abort(Objects.requireNonNull(message, "message"));
    }

    @Override
    public Optional<StackTraceElement> caller(Thread thread) {
        return CallingLine.of(thread.getStackTrace());
    }

    @Override
    public List<Path> nativeCallers() {
        return NativeCallers.find();
    }

    @Override
    public void barrier() {
        channel().barrier();
    }

    @Override
    public byte[] broadcast(byte[] data) {
        return channel().broadcast(Objects.requireNonNull(data, "data"));
    }

    @Override
    public void gather(byte[] data, Consumer<byte[]> receiver) {
        Objects.requireNonNull(data, "data");
        for (int from = 0; from < size; from++) {
            byte[] part = from == 0 ? data : channel().fetch(from, data);
            if (rank == 0) {
                receiver.accept(part);
            }
        }
    }

    @Override
    public Link connect(Consumer<Link> receiver) throws IOException {
        return Linking.connect(this, Objects.requireNonNull(receiver, "receiver"));
    }
}
