package io.github.panampi.mpi.pool;

import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.Spliterator;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** The results of one {@link TaskPool#map}. The thread that consumes them also reads the items, a window ahead. */
final class Mapping<T extends @Nullable Object, R extends @Nullable Object> implements Spliterator<R> {
    /** The items of one task. The function is shared, so what it captures travels only once. */
    private record Chunk<T extends @Nullable Object, R extends @Nullable Object>(
            Shared<TaskPool.Mapper<? super T, ? extends R>> function, List<T> items)
            implements TaskPool.Task<Outcome<R>> {
        @Override
        public Outcome<R> call() {
            TaskPool.Mapper<? super T, ? extends R> mapper = function.get();
            List<R> results = new ArrayList<>(items.size());
            long start = System.nanoTime();
            try {
                for (T item : items) {
                    results.add(mapper.apply(item));
                }
                return new Outcome<>(results, System.nanoTime() - start, null);
            } catch (Throwable thrown) {
                return new Outcome<>(
                        results,
                        System.nanoTime() - start,
                        Wire.performing().orElseThrow().failure(thrown));
            }
        }
    }

    /** The results up to the first failure, so that those which the program sees do not depend on the chunks. */
    private record Outcome<R extends @Nullable Object>(List<R> results, long nanos, Wire.@Nullable Reply failure)
            implements Serializable {}

    private final Submissions pool;
    private final Spliterator<? extends T> items;
    private final ChunkSizes sizes;
    private final Shared<TaskPool.Mapper<? super T, ? extends R>> function;
    private final CompletableFuture<?> distribution;

    private final Queue<Submissions.Entry> window = new ArrayDeque<>();
    private final BlockingQueue<Submissions.Entry> completed = new LinkedBlockingQueue<>();
    private Iterator<R> ready = Collections.emptyIterator();
    private Wire.@Nullable Reply failure;
    /** How many items are not yet submitted, or -1 if that is not known. */
    private long left;

    private long delivered;
    private boolean exhausted;
    private boolean closed;

    private Mapping(
            Submissions pool,
            Stream<? extends T> source,
            ChunkSizes sizes,
            TaskPool.Mapper<? super T, ? extends R> mapper) {
        this.pool = pool;
        this.sizes = sizes;
        items = source.spliterator();
        function = new Shared<>(pool, null);
        distribution = function.distribute(pool, new Shared.Constant<>(Objects.requireNonNull(mapper, "function")));
        left = items.getExactSizeIfKnown();
        pool.progress.expect(left);
    }

    static <T extends @Nullable Object, R extends @Nullable Object> Stream<R> of(
            Submissions pool,
            Stream<? extends T> source,
            ChunkSizes sizes,
            TaskPool.Mapper<? super T, ? extends R> mapper) {
        Mapping<T, R> mapping = new Mapping<>(pool, source, sizes, mapper);
        return StreamSupport.stream(mapping, false).onClose(mapping::close).onClose(source::close);
    }

    @Override
    public boolean tryAdvance(Consumer<? super R> action) {
        try {
            while (!ready.hasNext() && !closed) {
                takeChunk();
            }
        } catch (RuntimeException | Error e) {
            close();
            throw e;
        }
        if (closed) {
            return false;
        }
        delivered++;
        action.accept(ready.next());
        return true;
    }

    private void takeChunk() {
        if (failure != null) {
            throw new CompletionException(
                    "The function has failed on the item at index " + delivered, pool.wire.exceptionOf(failure));
        }
        fill();
        Submissions.Entry oldest = window.peek();
        if (oldest == null) {
            close();
            return;
        }
        // While a slow chunk holds up the results, the other workers need more.
        while (!oldest.future.isDone() || !completed.isEmpty()) {
            learnFrom(nextCompleted());
            fill();
        }
        if (oldest.future.isCompletedExceptionally()) {
            // If the function has not arrived, that is the cause.
            distribution.join();
        }
        Outcome<R> outcome = outcomeOf(window.remove());
        ready = outcome.results.iterator();
        failure = outcome.failure;
        fill();
    }

    private Submissions.Entry nextCompleted() {
        try {
            return completed.take();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CompletionException(e);
        }
    }

    private void learnFrom(Submissions.Entry chunk) {
        Outcome<R> outcome = chunk.future.isCompletedExceptionally() ? null : outcomeOf(chunk);
        if (outcome == null || outcome.failure != null) {
            // No later result will be wanted.
            exhausted = true;
        } else {
            sizes.learn(chunk.items, outcome.nanos, chunk.bytesMoved());
        }
    }

    @SuppressWarnings("unchecked") // It is what a chunk returns.
    private Outcome<R> outcomeOf(Submissions.Entry chunk) {
        return (Outcome<R>) Objects.requireNonNull(chunk.future.join());
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The stage only wakes the consumer.
    private void fill() {
        while (!exhausted && window.size() < sizes.window()) {
            List<T> chunk = new ArrayList<>();
            for (int size = sizes.next(left); chunk.size() < size && !exhausted; ) {
                exhausted = !items.tryAdvance(chunk::add);
            }
            if (!chunk.isEmpty()) {
                left = left < 0 ? left : left - chunk.size();
                Submissions.Entry entry = pool.submitChunk(new Chunk<>(function, chunk), chunk.size());
                window.add(entry);
                entry.future.whenComplete((_, _) -> completed.add(entry));
            }
        }
    }

    private void close() {
        if (!closed) {
            closed = true;
            window.forEach(chunk -> chunk.future.cancel(false));
            window.clear();
            completed.clear();
            function.close();
        }
    }

    /** A part that was split off would have to be held in memory. */
    @Override
    public @Nullable Spliterator<R> trySplit() {
        return null;
    }

    /** If the size were known, {@code count} would skip the work. */
    @Override
    public long estimateSize() {
        return Long.MAX_VALUE;
    }

    @Override
    public int characteristics() {
        return ORDERED;
    }
}
