package io.github.panampi.bench.report;

/**
 * What one piece of work costs at one size.
 *
 * @param work what is done
 * @param amount the bytes of its message, or the number of its pending sends and of its pending receives
 * @param nanosInC the median time that C takes for all of it
 * @param nanos the same for Java
 * @param heapBytes what it allocates on the Java heap the first time
 * @param nativeBytes how far it raises the rank's peak of resident memory outside the heap, beyond the program's buffers
 */
public record Footprint(String work, long amount, double nanosInC, double nanos, long heapBytes, long nativeBytes) {}
