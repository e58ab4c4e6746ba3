package io.github.panampi.mpi.internal.decoding;

import org.jspecify.annotations.Nullable;

/**
 * A map from handles to objects, read without a lock or an allocation. A key keeps its node for good: libraries reuse
 * their handles, so there are about as many as were ever alive at once.
 */
final class HandleMap<V> {
    private volatile @Nullable Node<V>[] buckets = newBuckets(64);
    private int size;
    private volatile int changes;

    private record Node<V>(long key, Cell<V> cell, @Nullable Node<V> next) {}

    private static final class Cell<V> {
        volatile @Nullable V value;
    }

    @SuppressWarnings("unchecked")
    private static <V> @Nullable Node<V>[] newBuckets(int count) {
        return (@Nullable Node<V>[]) new Node<?>[count];
    }

    private static int bucket(long key, int count) {
        return (int) ((key * 0x9E3779B97F4A7C15L) >>> 33) & (count - 1);
    }

    private @Nullable Cell<V> cell(long key) {
        @Nullable Node<V>[] table = buckets;
        for (Node<V> node = table[bucket(key, table.length)]; node != null; node = node.next) {
            if (node.key == key) {
                return node.cell;
            }
        }
        return null;
    }

    @Nullable
    V get(long key) {
        Cell<V> cell = cell(key);
        return cell == null ? null : cell.value;
    }

    synchronized void put(long key, @Nullable V value) {
        Cell<V> cell = cell(key);
        if (cell == null) {
            if (value == null) {
                return;
            }
            cell = new Cell<>();
            @Nullable Node<V>[] table = ++size > buckets.length / 2 ? doubled() : buckets;
            link(table, key, cell);
            buckets = table;
        }
        cell.value = value;
        changes = changes + 1;
    }

    /** Returns a number that changes whenever the map does. */
    int version() {
        return changes;
    }

    private @Nullable Node<V>[] doubled() {
        @Nullable Node<V>[] table = newBuckets(2 * buckets.length);
        for (Node<V> first : buckets) {
            for (Node<V> node = first; node != null; node = node.next) {
                link(table, node.key, node.cell);
            }
        }
        return table;
    }

    private void link(@Nullable Node<V>[] table, long key, Cell<V> cell) {
        int bucket = bucket(key, table.length);
        table[bucket] = new Node<>(key, cell, table[bucket]);
    }
}
