package io.github.panampi.lifecycle.tools;

import io.github.panampi.lifecycle.Callee;
import io.github.panampi.lifecycle.Interposer;
import io.github.panampi.lifecycle.NativeRuntime;
import io.github.panampi.lifecycle.memory.Witness;
import io.github.panampi.lifecycle.os.SharedDowncall;
import io.github.panampi.tool.Interceptor;
import io.github.panampi.tool.NativeFunction;
import io.github.panampi.tool.Tool;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.atomic.AtomicInteger;

/** Puts the tools of this process on the path of one runtime, and leads them through its life. */
public final class Interception implements Interposer {
    private static final AtomicInteger FUNCTIONS = new AtomicInteger();

    private final NativeRuntime runtime;
    private final LibraryFamily dialect;
    private final String prototypes;
    /** Raw and typed calls link a function separately, and tools hear of it once. */
    private final Map<String, WrappedFunction> sites = new HashMap<>();
    /** The tools that were opened and have not ended, innermost first. */
    private final Deque<AttachedTool> members = new ConcurrentLinkedDeque<>();

    private Interception(NativeRuntime runtime, LibraryFamily dialect) {
        this.runtime = runtime;
        this.dialect = dialect;
        this.prototypes = dialect.prototypes();
    }

    /** Attaches the tools to a runtime that is about to open. */
    public static void attach(NativeRuntime runtime, LibraryFamily dialect) {
        Witness.install(new Notes.Taker());
        runtime.interpose(new Interception(runtime, dialect));
    }

    @Override
    public MethodHandle link(String function, MethodType type, Callee callee) {
        String twin = dialect.twin(function);
        WrappedFunction site = site(function, twin != null);
        if (twin == null && !site.followsHandles && site.interceptors.length == 0) {
            return MethodHandles.explicitCastArguments(callee.link(function), type);
        }
        String forTools = twin != null && runtime.has(twin) ? twin : function;
        MethodType own = callee.type();
        Exit exit = callee.isPlain() && SharedDowncall.suits(own)
                ? new Exit.Shared(own, runtime.function(function), runtime.function(forTools))
                : new Exit.Linked(callee, function, forTools);
        return new ToolSplice(site, own, exit).handle(type);
    }

    @Override
    public boolean wraps(String function) {
        return site(function, true).interceptors.length > 0;
    }

    private synchronized WrappedFunction site(String name, boolean ofProgram) {
        WrappedFunction site = sites.get(name);
        if (site == null) {
            Prototype prototype = Prototype.find(prototypes, name);
            LibraryFamily.Decoder decoder = dialect.decoder(prototype);
            NativeFunction function = new NativeFunction(
                    FUNCTIONS.getAndIncrement(), name, prototype.names(), decoder.kind(), decoder.form());
            boolean forTools = ofProgram || function.kind() != NativeFunction.Kind.OTHER;
            List<Tool> tools = new ArrayList<>();
            List<Interceptor> interceptors = new ArrayList<>();
            for (Tool tool : forTools ? Toolbox.tools() : List.<Tool>of()) {
                ToolThread.current()
                        .run(
                                tool,
                                "wrap",
                                () -> (ofProgram ? tool.wrap(function) : tool.wrapOwn(function))
                                        .ifPresent(interceptor -> {
                                            tools.add(tool);
                                            interceptors.add(interceptor);
                                        }));
            }
            site = new WrappedFunction(
                    function, ofProgram, decoder, tools.toArray(new Tool[0]), interceptors.toArray(new Interceptor[0]));
            sites.put(name, site);
        }
        return site;
    }

    @Override
    public boolean inTool() {
        return ToolThread.current().inTool;
    }

    @Override
    public void opened(Object typed, int rank, int size) {
        for (Tool tool : Toolbox.tools()) {
            ToolThread.current().run(tool, "opened", () -> {
                // The watchdog must work when only some ranks have it, so it joins nothing.
                LibraryFamily.Channel channel = tool instanceof Watchdog ? null : dialect.openChannel(typed);
                AttachedTool member = new AttachedTool(tool, runtime, rank, size, channel);
                tool.opened(member);
                members.addFirst(member);
            });
        }
    }

    @Override
    public void idled(Duration time) {
        for (AttachedTool member : members) {
            ToolThread.current().run(member.tool, "idled", () -> member.tool.idled(time));
        }
    }

    @Override
    public void closing(Runnable releaseHandles) {
        ToolThread thread = ToolThread.current();
        for (AttachedTool member : members) {
            thread.run(member.tool, "programEnded", () -> member.tool.programEnded(member));
        }
        for (AttachedTool member : List.copyOf(members)) {
            thread.run(member.tool, "closing", () -> member.tool.closing(member));
            members.remove(member);
        }
        thread.inTool = true;
        try {
            releaseHandles.run();
        } finally {
            thread.inTool = false;
        }
    }

    @Override
    public void failing() {
        for (AttachedTool member = members.poll(); member != null; member = members.poll()) {
            try {
                member.tool.failing(member);
            } catch (RuntimeException | Error thrown) {
                System.err.println("panampi: "
                        + ToolThread.blame(member.tool, "failing", thrown).getMessage());
            }
        }
    }
}
