package io.github.panampi.shmem;

/**
 * Where an array or a view of it lies, and how it is reached.
 *
 * @param owner whether closing the array frees the allocation
 */
public record Place(Allocation allocation, Channel channel, long address, long count, boolean owner) {}
