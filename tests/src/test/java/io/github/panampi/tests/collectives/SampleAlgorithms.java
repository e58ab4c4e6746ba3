package io.github.panampi.tests.collectives;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.panampi.memory.Buf;
import io.github.panampi.samples.ConjugateGradient;
import io.github.panampi.samples.SampleSort;
import io.github.panampi.samples.SparseMatrix;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The samples' algorithms on every library, with input that leaves some ranks nothing. */
abstract class SampleAlgorithms extends Chapter {
    @ParameterizedTest
    @ValueSource(ints = {0, 1, 500})
    void sampleSortAgreesWithASerialSort(int count) {
        IntFunction<LongStream> keysOf = r -> new SplittableRandom(r).longs(r == 1 ? 0 : count, 0, 50);
        long[] share = SampleSort.sort(world, keysOf.apply(me).toArray());
        assertThat(world.allGatherV(Buf.of(share)).buffer().toArray())
                .isEqualTo(IntStream.range(0, ranks)
                        .boxed()
                        .flatMapToLong(keysOf::apply)
                        .sorted()
                        .toArray());
    }

    @Test
    void conjugateGradientSolvesASystemOfTwoRows() {
        SparseMatrix matrix = new SparseMatrix(
                world, 2, row -> List.of(new SparseMatrix.Entry(row, 4 - row), new SparseMatrix.Entry(1 - row, 1)));
        double[] b = matrix.rows().mapToDouble(row -> row + 1).toArray();
        double[] x = new double[b.length];
        ConjugateGradient.solve(world, matrix, b, x, 2);
        assertThat(world.allGatherV(Buf.of(x)).buffer().toArray())
                .containsExactly(new double[] {1 / 11.0, 7 / 11.0}, within(1e-12));
    }
}
