package io.github.panampi.lifecycle.tools;

import io.github.panampi.tool.Link;
import io.github.panampi.tool.ToolContext;
import java.io.IOException;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One {@link ToolContext#connect} while it is under way: by {@link PipeLinks} where it can, and else by {@link PortLinks}. */
final class Linking {
    private final ToolContext context;

    /** On rank 0, its ends of the links, by rank. */
    private final @Nullable Link[] ends;

    private @Nullable Link own;
    private int missing;

    private Linking(ToolContext context) {
        this.context = context;
        ends = new Link[context.size()];
    }

    static Link connect(AttachedTool context, Consumer<Link> receiver) throws IOException {
        Linking links = new Linking(context);
        PipeLinks.connect(context, links);
        if (links.missing > 0) {
            PortLinks.connect(context, links);
        }
        for (int rank = 0; context.rank() == 0 && rank < context.size(); rank++) {
            receiver.accept(Objects.requireNonNull(links.ends[rank]));
        }
        return Objects.requireNonNull(links.own);
    }

    void admit(int rank, Link end) {
        ends[rank] = end;
    }

    /** Tells every rank how many are still {@linkplain #missing missing}, and returns whether rank 0 has admitted this one. */
    boolean agree() {
        byte[] admitted = new byte[ends.length];
        for (int rank = 0; rank < ends.length; rank++) {
            admitted[rank] = (byte) (ends[rank] == null ? 0 : 1);
        }
        admitted = context.broadcast(admitted);
        for (byte each : admitted) {
            missing += 1 - each;
        }
        return admitted[context.rank()] == 1;
    }

    int missing() {
        return missing;
    }

    boolean hasOwn() {
        return own != null;
    }

    void setOwn(Link link) {
        own = link;
    }
}
