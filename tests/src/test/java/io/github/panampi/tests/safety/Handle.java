package io.github.panampi.tests.safety;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.NativeRuntime;
import io.github.panampi.lifecycle.Resource;

/** A handle whose release the test chooses. One that sends and receives surely waits, as a library's own only may. */
final class Handle extends Resource {
    private final Runnable release;

    Handle(NativeRuntime runtime, Release kind, Runnable release) {
        super(runtime, kind);
        this.release = release;
    }

    @Override
    protected void release(Call call) {
        release.run();
    }
}
