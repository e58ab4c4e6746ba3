package io.github.panampi.shmem.internal.heap;

/**
 * Where an array or a view of it lies, and how it is reached.
 *
 * @param owner whether closing the array frees the allocation
 */
public record ArrayPlace(Allocation allocation, NativeContext channel, long address, long count, boolean owner) {}
