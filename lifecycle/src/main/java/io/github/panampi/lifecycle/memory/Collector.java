package io.github.panampi.lifecycle.memory;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import java.lang.ref.Reference;
import org.jspecify.annotations.Nullable;

/**
 * Whether this JVM's garbage collector can leave one array in place and go on with its work. The others stop collecting
 * meanwhile, and so would wait for another rank.
 *
 * @param obstacle why arrays must be copied, or null if they need not
 * @param regionBytes how much of the heap one pinned array keeps from being compacted
 */
public record Collector(@Nullable String obstacle, long regionBytes) {
    private static final long LEAST_REGION = 1 << 20;
    private static final long USUAL_REGIONS = 2048;

    /** This JVM's. */
    public static final Collector CURRENT = examine();

    private static Collector examine() {
        try {
            HotSpotDiagnosticMXBean jvm = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
            if (isSet(jvm, "CheckJNICalls")) {
                return copying("-Xcheck:jni hands out a copy of each");
            }
            if (isSet(jvm, "UseG1GC")) {
                return tried(Long.parseLong(jvm.getVMOption("G1HeapRegionSize").getValue()));
            }
            if (ManagementFactory.getGarbageCollectorMXBeans()
                    .getFirst()
                    .getName()
                    .startsWith("Shenandoah")) {
                return tried(Math.max(LEAST_REGION, Runtime.getRuntime().maxMemory() / USUAL_REGIONS));
            }
            return copying("only the collectors G1 and Shenandoah go on while one is pinned");
        } catch (RuntimeException | LinkageError e) {
            return copying("this JVM cannot pin one: " + (e.getCause() == null ? e : e.getCause()));
        }
    }

    private static boolean isSet(HotSpotDiagnosticMXBean jvm, String flag) {
        return Boolean.parseBoolean(jvm.getVMOption(flag).getValue());
    }

    private static Collector tried(long regionBytes) {
        long[] array = {0};
        // No other thread can use Jni until this class is ready.
        long reference = Jni.refer(Jni.env(), array);
        long address = Jni.pin(Jni.env(), reference);
        boolean same;
        try {
            Mem.putLong(address, address);
            same = array[0] == address;
            Jni.unpin(Jni.env(), reference, address);
            Jni.forget(Jni.env(), reference);
        } finally {
            Reference.reachabilityFence(array);
        }
        return same ? new Collector(null, regionBytes) : copying("this JVM hands out a copy of each");
    }

    private static Collector copying(String reason) {
        return new Collector(reason, LEAST_REGION);
    }
}
