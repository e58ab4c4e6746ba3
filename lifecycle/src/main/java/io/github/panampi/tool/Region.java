package io.github.panampi.tool;

import io.github.panampi.lifecycle.tools.Toolbox;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A named phase of one thread's work, for tools to tell apart. Regions nest. Without a tool they do nothing.
 *
 * {@snippet :
 * try (Region _ = Region.begin("halo")) {
 *     exchangeBorders();
 * }
 * }
 */
public final class Region implements AutoCloseable {
    private static final Region UNSEEN = new Region("", null);
    private static final ThreadLocal<@Nullable Region> INNERMOST = new ThreadLocal<>();

    private final String name;
    private final @Nullable Region outer;
    private boolean open;

    private Region(String name, @Nullable Region outer) {
        this.name = name;
        this.outer = outer;
    }

    /** Begins a region on this thread. */
    public static Region begin(String name) {
        Objects.requireNonNull(name, "name");
        if (Toolbox.isEmpty()) {
            return UNSEEN;
        }
        Region region = new Region(name, INNERMOST.get());
        region.open = true;
        INNERMOST.set(region);
        Toolbox.regionBegan(name);
        return region;
    }

    /**
     * Ends the region, and any that were left open inside it. It does nothing the second time, or on another thread: a
     * program must behave the same with a tool as without.
     */
    @Override
    public void close() {
        Region innermost = open ? INNERMOST.get() : null;
        if (!encloses(innermost)) {
            return;
        }
        for (Region region = innermost; open && region != null; region = region.outer) {
            region.open = false;
            Toolbox.regionEnded(region.name);
        }
        INNERMOST.set(outer);
    }

    private boolean encloses(@Nullable Region inner) {
        for (Region region = inner; region != null; region = region.outer) {
            if (region.equals(this)) {
                return true;
            }
        }
        return false;
    }
}
