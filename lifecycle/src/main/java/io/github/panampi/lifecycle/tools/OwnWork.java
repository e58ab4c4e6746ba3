package io.github.panampi.lifecycle.tools;

import io.github.panampi.lifecycle.Interposer;
import io.github.panampi.lifecycle.memory.Witness;
import io.github.panampi.tool.CommInfo;
import io.github.panampi.tool.Invocation;
import io.github.panampi.tool.NativeFunction;
import io.github.panampi.tool.Operator;
import io.github.panampi.tool.Span;
import io.github.panampi.tool.Tool;
import io.github.panampi.tool.Transfer;
import io.github.panampi.tool.TypeSignature;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Shows the tools a span of panampi's own work. Each thread reuses one for each depth.
 *
 * {@snippet :
 * try (var _ = OwnWork.begin(Span.Kind.ENCODING, "encoding")) {
 *     ...
 * }
 * }
 */
public final class OwnWork implements Span, Witness.Work {
    private final ToolThread owner;
    private final TransferList transfers = new TransferList();
    private @Nullable OwnWork inner;
    private boolean open;
    private Kind kind = Kind.WAITING;
    private String name = "";
    private Arguments arguments = Arguments.NONE;

    /**
     * What the members of a collective span must agree on.
     *
     * @param root a world rank, or {@link Invocation#NONE}
     * @param bytes the size of the data, or 0 if it may differ
     */
    public record Arguments(CommInfo comm, int root, Operator operator, TypeSignature type, long bytes) {
        static final Arguments NONE = of(CommInfo.NONE);

        /** Returns the arguments of an operation that has only members. */
        public static Arguments of(CommInfo comm) {
            return new Arguments(comm, Invocation.NONE, Operator.NONE, TypeSignature.BYTES, 0);
        }
    }

    OwnWork(ToolThread owner) {
        this.owner = owner;
    }

    /** Begins a span, or returns null if no tool would see it. */
    public static @Nullable OwnWork begin(Kind kind, String name) {
        return Witness.present() ? begin(kind, name, Arguments.NONE) : null;
    }

    /** Begins a collective span, or returns null if no tool would see it. */
    public static @Nullable OwnWork begin(Kind kind, String name, Arguments arguments) {
        if (!Witness.present() || ToolThread.runsTool()) {
            return null;
        }
        OwnWork span = ToolThread.current().outermostSpan;
        while (span.open) {
            if (span.inner == null) {
                span.inner = new OwnWork(span.owner);
            }
            span = span.inner;
        }
        span.open = true;
        span.kind = kind;
        span.name = name;
        span.arguments = arguments;
        span.tell(true);
        return span;
    }

    @Override
    public void close() {
        try {
            tell(false);
        } finally {
            open = false;
        }
    }

    private void tell(boolean began) {
        List<Tool> tools = Toolbox.tools();
        owner.inTool = true;
        try {
            for (int i = 0; i < tools.size(); i++) {
                tell(tools.get(began ? i : tools.size() - 1 - i), began);
            }
        } finally {
            owner.inTool = false;
        }
    }

    private void tell(Tool tool, boolean began) {
        try {
            if (began) {
                tool.spanBegan(this);
            } else {
                tool.spanEnded(this);
            }
        } catch (Throwable thrown) {
            throw Interposer.endJob(ToolThread.blame(tool, began ? "spanBegan" : "spanEnded", thrown));
        }
    }

    @Override
    public Kind kind() {
        return kind;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public int peer() {
        return arguments.root;
    }

    @Override
    public CommInfo comm() {
        return arguments.comm;
    }

    @Override
    public Operator operator() {
        return arguments.operator;
    }

    @Override
    public List<Transfer> transfers() {
        transfers.truncate(0);
        if (arguments.bytes > 0) {
            NativeFunction function = new NativeFunction(-1, name, List.of());
            transfers
                    .append(Transfer.Kind.SEND, function, comm(), Invocation.NONE, Invocation.NONE, arguments.bytes)
                    .typed(arguments.type);
        }
        return transfers;
    }

    @Override
    public Optional<StackTraceElement> caller() {
        return owner.caller();
    }
}
