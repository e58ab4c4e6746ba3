package io.github.panampi.junit;

import java.io.Serializable;

/** A test or container's unique id without the job's number, so that it is the same in the driver and the ranks. */
record TestPath(String id) implements Serializable {
    static TestPath of(String uniqueId) {
        return new TestPath(uniqueId.replaceFirst("/\\[class-template-invocation:#\\d+]", ""));
    }

    /** Tells whether the other is this one, or lies within it. */
    boolean contains(TestPath other) {
        return other.id.startsWith(id);
    }
}
