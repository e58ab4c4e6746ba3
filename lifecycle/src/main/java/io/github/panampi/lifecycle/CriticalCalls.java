package io.github.panampi.lifecycle;

import java.util.List;

/**
 * Decides whether a call may be a critical one, which spares it the passage out of Java and back. Such a call holds off the
 * collector, so it must not wait, and the JVM crashes if the library calls back into Java during it.
 */
public final class CriticalCalls {
    /** Parts of the names of the functions that give the library a callback. */
    private static final List<String> TAKE_CALLBACKS = List.of(
            "create_errhandler", "Errhandler_create", "Op_create", "Grequest_start", "eyval", "datarep", "T_event");

    private final CallGate gate;
    private boolean forbidden;
    private boolean operationsCallBack;

    CriticalCalls(CallGate gate) {
        this.gate = gate;
    }

    /** Notes that the library may call back at any time, or that a Java tool must be able to run. */
    public void forbid() {
        forbidden = true;
        gate.update();
    }

    /** Notes that an operation in flight may call back, during any call that makes progress on it. */
    public void operationsMayCallBack() {
        if (!operationsCallBack) {
            operationsCallBack = true;
            gate.update();
        }
    }

    void noteRawFunction(String name) {
        for (String part : TAKE_CALLBACKS) {
            if (name.contains(part)) {
                forbid();
            }
        }
    }

    boolean allowed(PendingList pending) {
        return !forbidden && (!operationsCallBack || pending.isEmpty());
    }
}
