package io.github.panampi.samples;

import io.github.panampi.tool.Interceptor;
import io.github.panampi.tool.NativeFunction;
import io.github.panampi.tool.Tool;
import io.github.panampi.tool.ToolContext;
import java.nio.charset.StandardCharsets;
import java.util.Optional;

/** A tool that prints each rank's slowest call: {@code -Dpanampi.tools=io.github.panampi.samples.SlowestCall}. */
public final class SlowestCall implements Tool {
    private long longest;
    private String slowest = "none";

    /** For the tool's loader. */
    public SlowestCall() {}

    @Override
    public Optional<Interceptor> wrap(NativeFunction function) {
        if (function.name().matches("(?i).*_(init_thread|finalize)")) {
            return Optional.empty();
        }
        return Optional.of(call -> {
            long start = System.nanoTime();
            call.proceed();
            long nanos = System.nanoTime() - start;
            synchronized (this) {
                if (nanos > longest) {
                    longest = nanos;
                    slowest = function.name() + ", " + nanos / 1000 + " us, at "
                            + call.caller().orElse(null);
                }
            }
        });
    }

    @Override
    public synchronized void closing(ToolContext context) {
        byte[] mine = ("Slowest call of rank " + context.rank() + ": " + slowest).getBytes(StandardCharsets.UTF_8);
        context.gather(mine, line -> System.out.println(new String(line, StandardCharsets.UTF_8)));
    }
}
