package io.github.panampi.junit;

import io.github.panampi.mpi.ThreadLevel;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.ClassTemplate;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/**
 * Runs a test class, with its nested classes, on every rank of a real job: one job for each rank count and library.
 *
 * {@snippet :
 * @OnRanks({1, 2, 3})
 * class SumTest {
 *     @Test
 *     void everyRankIsCounted(Comm world) {
 *         assertEquals(world.size(), world.allReduce(1L, Op.SUM));
 *     }
 * }
 * }
 *
 * <p>Test and lifecycle methods run in the ranks, and may take parameters of type {@code Mpi}, {@code Comm} (the
 * world), {@code Scope} (closed after the test) and {@code Shmem}. A test passes when it passes on every rank, and leaves
 * no message unreceived. After a
 * failure, the remaining tests get a new job.
 *
 * <p>The configuration parameter {@code panampi.test.libraries} lists the libraries, separated like a class path.
 * Without it, the library is the one that {@code panampi run} would take.
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.ANNOTATION_TYPE})
@ClassTemplate
@Execution(ExecutionMode.SAME_THREAD)
@ExtendWith({OnRanksExtension.class, RankMethods.class})
@SuppressWarnings("exports") // Only JUnit needs the extension classes, and the package is open to it.
public @interface OnRanks {
    /** The rank counts to run on. */
    int[] value() default 2;

    /** How long each test may take, and the job's start and end. */
    int timeoutSeconds() default 60;

    /** The thread level with which the runtimes are opened. */
    ThreadLevel threads() default ThreadLevel.FUNNELED;

    /** Whether the checker runs, which fails a test that deadlocks, or in which the ranks disagree or lose a message. */
    boolean check() default false;

    /** The ranks' JVM options. They follow those of the configuration parameter {@code panampi.test.jvmOptions}. */
    String[] jvmOptions() default {};
}
