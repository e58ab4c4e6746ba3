package io.github.panampi.checker;

import java.util.List;
import java.util.Set;

/** Tells whether a rank whose calls may overlap has a thread left that could end a deadlock. */
final class OtherThreads {
    private static final Set<String> HARMLESS = Set.of(
            "DestroyJavaVM",
            Uplink.THREAD,
            Hub.THREAD,
            "panampi-progress",
            "panampi-watchdog",
            "panampi-stall-watch",
            "panampi-launcher-watch",
            "panampi-junit-link");

    /** The JVM's own threads are in these. */
    private static final Set<String> SYSTEM_GROUPS = Set.of("system", "InnocuousThreadGroup");

    private OtherThreads() {}

    /** Tells whether each thread is among those in calls, or waits with no time limit for another thread. */
    static boolean allWait(List<Thread> inCalls) {
        ThreadGroup root = Thread.currentThread().getThreadGroup();
        while (root.getParent() != null) {
            root = root.getParent();
        }
        Thread[] threads = new Thread[2 * root.activeCount() + 1];
        for (int i = root.enumerate(threads) - 1; i >= 0; i--) {
            if (!inCalls.contains(threads[i]) && mayAct(threads[i])) {
                return false;
            }
        }
        return true;
    }

    private static boolean mayAct(Thread thread) {
        String name = thread.getName();
        // Virtual threads cannot be listed, and a child process ends a wait from outside.
        if (name.startsWith("VirtualThread") || name.startsWith("process reaper")) {
            return true;
        }
        ThreadGroup group = thread.getThreadGroup();
        if (group == null || SYSTEM_GROUPS.contains(group.getName()) || HARMLESS.contains(name)) {
            return false;
        }
        return thread.getState() != Thread.State.WAITING && thread.getState() != Thread.State.BLOCKED;
    }
}
