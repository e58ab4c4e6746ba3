package io.github.panampi.lifecycle.tools;

import io.github.panampi.tool.Tool;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.ServiceLoader;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The tools of this process, outermost first. Every program passes here at start-up, so the search has no lambdas. */
public final class Toolbox {
    private static final String LISTED = "panampi.tools";
    private static final List<Tool> INSTALLED = new ArrayList<>();
    private static volatile @Nullable List<Tool> tools;

    private static boolean inspected;

    private Toolbox() {}

    /** Adds a tool, unless the set is already fixed. */
    public static synchronized void install(Tool tool) {
        Objects.requireNonNull(tool, "tool");
        if (tools != null) {
            throw new IllegalStateException("It is too late to install the tool "
                    + tool.getClass().getName()
                    + ": do so before opening a runtime or beginning a region, or list it in -D" + LISTED);
        }
        INSTALLED.add(tool);
    }

    /** Tells whether this process has no tools. From now on, none can be added. */
    public static boolean isEmpty() {
        return tools().isEmpty();
    }

    /** Tells whether some tool {@linkplain Tool#inspectsRequests inspects requests}. */
    public static boolean inspected() {
        return inspected;
    }

    static List<Tool> tools() {
        List<Tool> known = tools;
        return known == null ? find() : known;
    }

    private static synchronized List<Tool> find() {
        if (tools == null) {
            List<Tool> found = listed();
            found.addAll(INSTALLED);
            found.addAll(services(found));
            List<Tool> enabled = new ArrayList<>();
            for (Tool tool : found) {
                if (tool.enabled()) {
                    enabled.add(tool);
                }
            }
            String patience = System.getProperty(Watchdog.PROPERTY);
            if (patience != null) {
                enabled.add(Watchdog.after(patience));
            }
            for (Tool tool : enabled) {
                inspected |= tool.inspectsRequests();
            }
            tools = List.copyOf(enabled);
        }
        return tools;
    }

    private static List<Tool> listed() {
        List<Tool> listed = new ArrayList<>();
        for (String entry : System.getProperty(LISTED, "").split(",", -1)) {
            if (!entry.isBlank()) {
                listed.add(create(entry.strip()));
            }
        }
        return listed;
    }

    private static Tool create(String name) {
        String problem = "-D" + LISTED + " names " + name + ", which ";
        try {
            Class<?> type = Class.forName(name, true, Thread.currentThread().getContextClassLoader());
            if (!Tool.class.isAssignableFrom(type)) {
                throw new IllegalArgumentException(problem + "does not implement " + Tool.class.getName());
            }
            return (Tool) type.getConstructor().newInstance();
        } catch (ClassNotFoundException e) {
            throw new IllegalArgumentException(problem + "is not on the class path", e);
        } catch (NoSuchMethodException | IllegalAccessException | InstantiationException e) {
            throw new IllegalArgumentException(problem + "is not a public class with a public empty constructor", e);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(problem + "threw " + e.getCause(), e.getCause());
        }
    }

    /** Returns the providers by class name, since the class path's order may differ between ranks. */
    private static List<Tool> services(List<Tool> except) {
        Map<String, Tool> providers = new TreeMap<>();
        for (Tool tool : ServiceLoader.load(Tool.class)) {
            providers.put(tool.getClass().getName(), tool);
        }
        for (Tool tool : except) {
            providers.remove(tool.getClass().getName());
        }
        return new ArrayList<>(providers.values());
    }

    /** Tells the tools that this thread begins a region. */
    public static void regionBegan(String name) {
        for (Tool tool : tools()) {
            ToolThread.current().run(tool, "regionBegan", () -> tool.regionBegan(name));
        }
    }

    /** Tells the tools that this thread ends a region. */
    public static void regionEnded(String name) {
        for (Tool tool : tools().reversed()) {
            ToolThread.current().run(tool, "regionEnded", () -> tool.regionEnded(name));
        }
    }
}
