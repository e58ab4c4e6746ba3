package io.github.panampi.profiler;

import io.github.panampi.tool.Invocation;
import java.io.IOException;
import java.nio.file.Path;
import java.text.ParseException;
import jdk.jfr.Category;
import jdk.jfr.Configuration;
import jdk.jfr.DataAmount;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.Recording;
import jdk.jfr.Threshold;

/** A long call, for Flight Recorder to show beside the JVM's own events. */
@Name("panampi.Call")
@Label("Library Call")
@Category("panampi")
@Description("A call of MPI or OpenSHMEM")
@Threshold("1 ms")
final class CallEvent extends Event {
    private static final long MOST_BYTES = 250L << 20;

    @Label("Function")
    String function = "";

    @Label("Peer")
    @Description("A world rank, -1 for none, or -2 for any")
    int peer;

    @Label("Tag")
    int tag;

    @Label("Communicator")
    String communicator = "";

    @Label("Data")
    @DataAmount
    long bytes;

    /** Starts a recording with the JDK's default settings. The JVM writes it when it exits, in failure too. */
    static void recordTo(Path file) throws IOException {
        try {
            Recording recording = new Recording(Configuration.getConfiguration("default"));
            recording.enable(CallEvent.class);
            recording.setMaxSize(MOST_BYTES);
            recording.setDestination(file);
            recording.setDumpOnExit(true);
            recording.start();
        } catch (ParseException e) {
            throw new IOException("The JDK's default.jfc cannot be read", e);
        }
    }

    static CallEvent begun() {
        CallEvent event = new CallEvent();
        event.begin();
        return event;
    }

    void finish(Invocation call) {
        end();
        if (shouldCommit()) {
            function = call.function().name();
            peer = call.peer();
            tag = call.tag();
            communicator = call.communicator();
            bytes = Timeline.bytes(call);
            commit();
        }
    }
}
