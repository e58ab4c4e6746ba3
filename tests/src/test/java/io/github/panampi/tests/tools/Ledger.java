package io.github.panampi.tests.tools;

import io.github.panampi.tool.CommInfo;
import io.github.panampi.tool.Interceptor;
import io.github.panampi.tool.Invocation;
import io.github.panampi.tool.NativeFunction;
import io.github.panampi.tool.Span;
import io.github.panampi.tool.Tool;
import io.github.panampi.tool.Transfer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** A tool that writes down each transfer, as in "MPI_Send SEND 24 peer 1 tag 7". */
public final class Ledger implements Tool {
    static final String OPTION = "-Dpanampi.tools=io.github.panampi.tests.tools.Ledger";

    private static final List<String> ENTRIES = new ArrayList<>();
    private static final List<String> OWN_WORK = new ArrayList<>();
    private static final Map<String, CommInfo> COMMS = new ConcurrentHashMap<>();
    private static volatile String lastCall = "";
    private static volatile String lastTypes = "";
    private static volatile CommInfo lastComm = CommInfo.NONE;
    private static volatile long[] lastRequests = {};

    @Override
    public boolean inspectsRequests() {
        return true;
    }

    @Override
    public Optional<Interceptor> wrapOwn(NativeFunction function) {
        return Optional.of(call -> {
            noteOwn(function.name() + " on " + call.communicator());
            call.proceed();
        });
    }

    @Override
    public void spanBegan(Span span) {
        noteOwn(span.kind() + " " + span.name() + " in "
                + span.caller().map(StackTraceElement::getFileName).orElse(""));
    }

    private static synchronized void noteOwn(String work) {
        OWN_WORK.add(work);
    }

    /** Returns the spans and panampi's own calls since the last time. */
    static synchronized List<String> takeOwnWork() {
        List<String> work = List.copyOf(OWN_WORK);
        OWN_WORK.clear();
        return work;
    }

    /** Returns the last call's operation, and the type and size of each transfer. */
    static String lastTypes() {
        return lastTypes;
    }

    static CommInfo lastComm() {
        return lastComm;
    }

    static CommInfo commOf(String function) {
        return COMMS.getOrDefault(function, CommInfo.NONE);
    }

    static long[] lastRequests() {
        return lastRequests;
    }

    @Override
    public Optional<Interceptor> wrap(NativeFunction function) {
        return Optional.of(call -> {
            lastCall = function.name() + place(call.peer(), call.tag()) + " on " + call.communicator();
            call.proceed();
            lastComm = call.comm();
            COMMS.put(function.name(), lastComm);
            lastRequests = call.requests();
            lastTypes = call.transfers().stream()
                    .map(t -> " " + t.datatype() + " " + t.bytes())
                    .reduce(call.operator().name(), String::concat);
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
