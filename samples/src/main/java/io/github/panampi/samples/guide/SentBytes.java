package io.github.panampi.samples.guide;

import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Op;
import io.github.panampi.tool.Interceptor;
import io.github.panampi.tool.NativeFunction;
import io.github.panampi.tool.Tool;
import io.github.panampi.tool.ToolContext;
import io.github.panampi.tool.Transfer;
import java.util.Optional;
import java.util.concurrent.atomic.LongAdder;

/** The tool of docs/tools.md, which prints how many bytes all ranks of an MPI job have sent. */
public final class SentBytes implements Tool {
    private final LongAdder sent = new LongAdder();

    @Override
    public Optional<Interceptor> wrap(NativeFunction function) {
        return Optional.of(call -> {
            call.proceed();
            for (Transfer transfer : call.transfers()) {
                if (transfer.kind() == Transfer.Kind.SEND) sent.add(transfer.bytes());
            }
        });
    }

    @Override
    public void closing(ToolContext context) {
        Comm own = context.find(Comm.class).orElseThrow();
        own.reduce(sent.sum(), Op.SUM, 0).ifPresent(total -> IO.println(total + " bytes were sent"));
    }
}
