package io.github.panampi.tool;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/**
 * One end of a {@linkplain ToolContext#connect connection} between a rank and rank 0. Its streams have no buffer, and any
 * platform thread may use them. Close the link as a whole, after which the other end reads the end of its stream.
 *
 * @param in what the other end has written
 * @param out what the other end will read
 */
public record Link(InputStream in, OutputStream out) implements Closeable {
    @Override
    public void close() throws IOException {
        try (in) {
            out.close();
        }
    }
}
