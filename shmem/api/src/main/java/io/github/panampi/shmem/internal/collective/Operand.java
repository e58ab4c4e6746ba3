package io.github.panampi.shmem.internal.collective;

import io.github.panampi.shmem.internal.core.Element;
import io.github.panampi.shmem.internal.heap.Allocation;

/** The source or the destination of a collective: a range of a symmetric array. */
public record Operand(Allocation allocation, Element element, long address, long count) {
    long byteSize() {
        return count * element.width;
    }

    @Override
    public String toString() {
        return "symmetric " + element + "[" + count + "]";
    }
}
