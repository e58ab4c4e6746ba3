package io.github.panampi.profiler;

import com.sun.management.GarbageCollectionNotificationInfo;
import com.sun.management.GarbageCollectorMXBean;
import com.sun.management.GcInfo;
import io.github.panampi.profiler.format.Pauses;
import io.github.panampi.profiler.format.Pauses.Pause;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.LongUnaryOperator;
import javax.management.NotificationEmitter;
import javax.management.openmbean.CompositeData;
import org.jspecify.annotations.Nullable;

/** The garbage collector's pauses, as the JVM reports them: afterwards, and in whole milliseconds. */
final class PauseLog {
    private static final int MOST_KEPT = 2000;

    /** The beans named "Cycles" time work that runs beside the program. */
    private final List<GarbageCollectorMXBean> collectors =
            ManagementFactory.getPlatformMXBeans(GarbageCollectorMXBean.class).stream()
                    .filter(collector -> !collector.getName().endsWith("Cycles"))
                    .toList();

    /** The {@link System#nanoTime} from which the JVM counts the times of its collections. */
    private final long origin = System.nanoTime()
            - TimeUnit.MILLISECONDS.toNanos(System.currentTimeMillis()
                    - ManagementFactory.getRuntimeMXBean().getStartTime());

    private final Map<String, Long> lastSeen = new HashMap<>();
    private final List<long[]> kept = new ArrayList<>();
    private long count;
    private long nanos;

    /** Starts to listen. Earlier pauses do not count. */
    synchronized void start() {
        for (GarbageCollectorMXBean collector : collectors) {
            lastSeen.put(collector.getName(), collector.getCollectionCount());
            ((NotificationEmitter) collector)
                    .addNotificationListener(
                            (note, _) -> add(
                                    collector,
                                    GarbageCollectionNotificationInfo.from((CompositeData) note.getUserData())
                                            .getGcInfo()),
                            null,
                            null);
        }
    }

    private synchronized void add(GarbageCollectorMXBean collector, @Nullable GcInfo pause) {
        if (pause == null || pause.getId() <= lastSeen.getOrDefault(collector.getName(), 0L)) {
            return;
        }
        lastSeen.put(collector.getName(), pause.getId());
        long start = origin + TimeUnit.MILLISECONDS.toNanos(pause.getStartTime());
        long length = TimeUnit.MILLISECONDS.toNanos(pause.getDuration());
        count++;
        nanos += length;
        if (length > 0) {
            kept.add(new long[] {start, start + length});
        }
        if (kept.size() > MOST_KEPT) {
            kept.sort(Comparator.comparingLong(each -> each[0] - each[1]));
            kept.subList(MOST_KEPT * 3 / 4, kept.size()).clear();
        }
    }

    /** Returns the pauses so far, with times that a function maps from {@link System#nanoTime}. */
    synchronized Pauses snapshot(LongUnaryOperator clock) {
        // The notice of the last pause may still be on its way.
        collectors.forEach(collector -> add(collector, collector.getLastGcInfo()));
        List<Pause> pauses = kept.stream()
                .map(pause ->
                        new Pause(Math.max(0, clock.applyAsLong(pause[0])), Math.max(0, clock.applyAsLong(pause[1]))))
                .sorted(Comparator.comparingLong(Pause::start))
                .toList();
        return new Pauses(count, nanos, pauses);
    }
}
