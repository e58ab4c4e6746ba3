package io.github.panampi.tests.tools;

import io.github.panampi.tool.Interceptor;
import io.github.panampi.tool.Invocation;
import io.github.panampi.tool.NativeFunction;
import io.github.panampi.tool.Tool;
import io.github.panampi.tool.Transfer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A tool that writes down each transfer, as in "MPI_Send SEND 24 peer 1 tag 7". */
public final class Ledger implements Tool {
    static final String OPTION = "-Dpanampi.tools=io.github.panampi.tests.tools.Ledger";

    private static final List<String> ENTRIES = new ArrayList<>();
    private static volatile String lastCall = "";

    @Override
    public Optional<Interceptor> wrap(NativeFunction function) {
        return Optional.of(call -> {
            lastCall = function.name() + place(call.peer(), call.tag()) + " on " + call.communicator();
            call.proceed();
            synchronized (ENTRIES) {
                for (Transfer t : call.transfers()) {
                    ENTRIES.add(t.function().name() + " " + t.kind() + " " + t.bytes() + place(t.peer(), t.tag()));
                }
            }
        });
    }

    private static String place(int peer, int tag) {
        return (peer == Invocation.NONE ? "" : " peer " + (peer == Invocation.ANY ? "any" : peer))
                + (tag == Invocation.NONE ? "" : " tag " + (tag == Invocation.ANY ? "any" : tag));
    }

    /** Returns the entries since the last time. */
    static List<String> take() {
        synchronized (ENTRIES) {
            List<String> entries = List.copyOf(ENTRIES);
            ENTRIES.clear();
            return entries;
        }
    }

    static String lastCall() {
        return lastCall;
    }
}
