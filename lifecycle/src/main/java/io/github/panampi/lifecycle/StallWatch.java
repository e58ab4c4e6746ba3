package io.github.panampi.lifecycle;

import io.github.panampi.lifecycle.loader.RankScript;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Tells the {@code panampi} command when this rank has been in one call for long. A call reads no clock for that: once a
 * second, this thread leaves a mark that the next call wipes out.
 */
final class StallWatch implements Runnable {
    private static final int SECONDS = 10;

    /** A notice is short, so a place goes in pieces of this length. */
    private static final int PIECE = 40;

    /** The thread that is closing a runtime, and so may wait for the other ranks outside any call. */
    static volatile @Nullable Thread closer;

    private final int rank;
    private final int size;

    private StallWatch(Protocol job) {
        rank = job.rank();
        size = job.size();
    }

    /** Starts to watch, if the command listens. */
    static void begin(Protocol job) {
        if (RankScript.sendsNotices()) {
            Thread thread = new Thread(new StallWatch(job), "panampi-stall-watch");
            thread.setDaemon(true);
            thread.start();
        }
    }

    @Override
    public void run() {
        for (int quiet = 0; !JobEnd.failing(); ) {
            LockSupport.parkNanos(TimeUnit.SECONDS.toNanos(1));
            try {
                Thread stalled = look();
                if (stalled == null) {
                    if (quiet >= SECONDS) {
                        RankScript.notify(List.of("moving " + rank));
                    }
                    quiet = 0;
                } else if (quiet < SECONDS && ++quiet == SECONDS) {
                    tell(place(stalled.getStackTrace()));
                }
            } catch (OutOfMemoryError fullHeap) {
                // That is the program's to meet, and to report.
            }
        }
    }

    /** Returns a thread that is where it was at the last look, unless some call has begun since. */
    private static @Nullable Thread look() {
        List<Thread> inside = new ArrayList<>();
        boolean moved = false;
        for (NativeRuntime runtime : Finalization.started()) {
            moved |= runtime.gate.mark(inside);
        }
        return moved ? null : inside.isEmpty() ? closer : inside.getFirst();
    }

    private void tell(String place) {
        String text = URLEncoder.encode(place, StandardCharsets.UTF_8);
        List<String> notices = new ArrayList<>();
        for (int at = 0; at < text.length(); at += PIECE) {
            notices.add("place " + rank + " " + text.substring(at, Math.min(text.length(), at + PIECE)));
        }
        notices.add("stalled " + rank + " " + size);
        RankScript.notify(notices);
    }

    /** Names the library's function, or the method that the program called if panampi is at its own work. */
    private static String place(StackTraceElement[] stack) {
        Pattern function = Pattern.compile("(?<![A-Za-z])(MPI|shmem)_\\w+");
        String call = "";
        String method = "";
        String line = "";
        for (StackTraceElement frame : stack) {
            String type = frame.getClassName();
            if (type.equals(Finalization.class.getName())) {
                return "has ended its program, and waits for the others";
            }
            if (!ProgramFrames.isProgram(type)) {
                Matcher name = function.matcher(type + "." + frame.getMethodName());
                call = call.isEmpty()
                                && type.contains(".raw.")
                                && name.find()
                                && !name.group().startsWith("shmem_h")
                        ? name.group()
                        : call;
                method = line.isEmpty() ? frame.getMethodName() : method;
                // What looked like the program above this frame was a tool.
                line = type.endsWith(".CallFrame") || type.contains(".tools.Repeats") ? "" : line;
            } else if (line.isEmpty()) {
                line = " at " + type + "." + frame.getMethodName() + "(" + frame.getFileName() + ":"
                        + frame.getLineNumber() + ")";
            }
        }
        return "waits in " + (call.isEmpty() ? method : call) + line;
    }
}
