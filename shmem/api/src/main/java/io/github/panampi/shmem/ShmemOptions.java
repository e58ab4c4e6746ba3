package io.github.panampi.shmem;

import io.github.panampi.lifecycle.Threading;
import io.github.panampi.shmem.internal.core.Settings;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How OpenSHMEM is opened. Every PE must use the same options.
 *
 * {@snippet :
 * Shmem.run(ShmemOptions.defaults().heapSize(2L << 30), shmem -> { });
 * }
 *
 * <p>Each option has a system property, which wins over the program's choice.
 */
public final class ShmemOptions {
    private static final String THREADS = "panampi.shmem.threads";
    private static final String SAME_HOST = "panampi.shmem.sameHost";
    private static final long LARGEST_HEAP = 16L << 40;

    /** Which threads may call OpenSHMEM. A call that the level forbids throws, as does any from a virtual thread. */
    public enum Threads {
        /** Only the thread that opened the runtime. The default, and the fastest. */
        FUNNELED,
        /** Any platform thread, one at a time. */
        SERIALIZED,
        /** Any platform threads at once. */
        MULTIPLE
    }

    /** Zero leaves it to the library. */
    private final long heapSize;

    private final Threading threading;
    private final boolean sameHost;

    private ShmemOptions(long heapSize, Threading threading, boolean sameHost) {
        this.heapSize = heapSize;
        this.threading = threading;
        this.sameHost = sameHost;
    }

    /** Returns the library's own heap size, {@link Threads#FUNNELED}, and the same-host path. */
    public static ShmemOptions defaults() {
        return new ShmemOptions(0, Threading.FUNNELED, true);
    }

    /**
     * Returns these options with another size for each PE's symmetric heap. The property {@code panampi.shmem.heapSize}
     * takes bytes, or a size such as {@code 512m} or {@code 4g}.
     */
    public ShmemOptions heapSize(long bytes) {
        if (bytes < 1 || bytes > LARGEST_HEAP) {
            throw new IllegalArgumentException(
                    "The symmetric heap (" + Settings.HEAP_SIZE + ") must have from 1 byte to 16 TiB, not " + bytes);
        }
        return new ShmemOptions(bytes, threading, sameHost);
    }

    /**
     * Returns these options with another thread level. The properties {@code panampi.shmem.threads} and
     * {@code panampi.threads} can raise it.
     */
    public ShmemOptions threads(Threads level) {
        return new ShmemOptions(heapSize, Threading.valueOf(level.name()), sameHost);
    }

    /**
     * Returns these options with the same-host path allowed or not. On that path, put and get reach a PE on this host by
     * plain stores and loads. The property is {@code panampi.shmem.sameHost}.
     */
    public ShmemOptions sameHost(boolean allowed) {
        return new ShmemOptions(heapSize, threading, allowed);
    }

    /** Returns these options as the system properties change them. */
    @SuppressWarnings("EnumOrdinal") // The choices are listed in the order of the levels.
    Settings configured() {
        String size = System.getProperty(Settings.HEAP_SIZE);
        Threading level = Threading.values()[choice(THREADS, 0, "funneled", "serialized", "multiple")].orConfigured();
        return new Settings(
                size == null ? heapSize : heapSize(bytesIn(size)).heapSize,
                level.compareTo(threading) > 0 ? level : threading,
                choice(SAME_HOST, sameHost ? 0 : 1, "true", "false") == 0);
    }

    private static int choice(String property, int otherwise, String... choices) {
        String setting = System.getProperty(property, choices[otherwise]);
        int chosen = List.of(choices).indexOf(setting.strip().toLowerCase(Locale.ROOT));
        if (chosen < 0) {
            throw new IllegalArgumentException(
                    "-D" + property + " must be one of " + String.join(", ", choices) + ", not '" + setting + "'");
        }
        return chosen;
    }

    private static long bytesIn(String setting) {
        Matcher size = Pattern.compile("(\\d+(?:\\.\\d+)?) *(?:([kmgt])i?)?b?")
                .matcher(setting.strip().toLowerCase(Locale.ROOT));
        if (!size.matches()) {
            throw new IllegalArgumentException(
                    "-D" + Settings.HEAP_SIZE + " must be a size such as 512m or 4g, not '" + setting + "'");
        }
        int power = size.group(2) == null ? 0 : 1 + "kmgt".indexOf(size.group(2));
        return (long) Math.scalb(Double.parseDouble(size.group(1)), 10 * power);
    }
}
