package io.github.panampi.lifecycle;

import io.github.panampi.lifecycle.memory.ScopeMemory;
import io.github.panampi.lifecycle.memory.Witness;
import java.lang.foreign.MemorySegment;
import java.util.Objects;

/** A scope that a runtime owns. */
final class ManagedScope implements io.github.panampi.memory.Scope {
    private final NativeRuntime runtime;
    private final ScopeMemory memory = ScopeMemory.open();
    private final OwnedResources owned = new OwnedResources();

    ManagedScope(NativeRuntime runtime) {
        this.runtime = runtime;
    }

    @Override
    public MemorySegment allocate(long byteSize, long byteAlignment) {
        return memory.allocate(byteSize, byteAlignment);
    }

    @Override
    public MemorySegment.Scope scope() {
        return memory.scope();
    }

    @Override
    public <R extends AutoCloseable> R own(R resource) {
        Objects.requireNonNull(resource, "resource");
        if (!scope().isAlive()) {
            throw new IllegalStateException("The scope is closed");
        }
        owned.add(resource);
        return resource;
    }

    @Override
    public void close() {
        if (!scope().isAlive()) {
            return;
        }
        if (memory.inFlight() && runtime.usable()) {
            try (Call call = runtime.enter();
                    var _ = Witness.cleaningUp(Witness.CleanUp.SCOPE)) {
                runtime.pending().abandonAllOn(call, memory);
            }
        }
        try {
            owned.closeAll();
        } finally {
            memory.close();
            runtime.forget(this);
        }
    }
}
