package io.github.panampi.bench.suite;

import io.github.panampi.mpi.Op;

/** An {@link AllReduce} with a function of the program's, in C as in Java. */
public class AllReduceByFunction extends AllReduce {
    private final Op sum = Op.ofDoubles((left, right) -> left + right).commutative();

    /** For JMH. */
    public AllReduceByFunction() {}

    @Override
    String baseline() {
        return "all_reduce_by_function";
    }

    @Override
    Op sum() {
        return sum;
    }
}
