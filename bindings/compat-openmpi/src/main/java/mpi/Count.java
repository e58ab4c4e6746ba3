package mpi;

import org.jspecify.annotations.Nullable;

/** A count that may not fit an int ({@code MPI_Count}). */
@SuppressWarnings("ComparableType") // The original compares with any object.
public final class Count implements Comparable<Object> {
    private long count;

    /** Makes a count. */
    public Count(long count) {
        this.count = count;
    }

    /** Returns the count. */
    public long getCount() {
        return count;
    }

    /** Changes the count. */
    public void setCount(long count) {
        this.count = count;
    }

    /** Orders counts by value, and before anything else. */
    @Override
    public int compareTo(Object other) {
        return other instanceof Count that ? Long.compare(count, that.count) : -1;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Count that && count == that.count;
    }

    @Override
    public int hashCode() {
        return Long.hashCode(count);
    }
}
