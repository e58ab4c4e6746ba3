package io.github.panampi.tests.shmem;

import io.github.panampi.shmem.Shmem;
import java.lang.reflect.Method;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Runs the chapters as a plain program, for jobs that {@code OnRanks} cannot start. */
public final class AllChapters {
    private AllChapters() {}

    public static void main(String[] args) {
        Shmem.run(AllChapters::run);
    }

    static void run(Shmem shmem) throws ReflectiveOperationException {
        List<Chapter> chapters = List.of(
                new MemoryChapter() {},
                new AccessChapter() {},
                new AtomicsChapter() {},
                new WaitingChapter() {},
                new TeamsChapter() {});
        int passed = 0;
        for (Chapter chapter : chapters) {
            List<Method> tests = Stream.of(chapter.getClass().getSuperclass().getDeclaredMethods())
                    .filter(method -> method.isAnnotationPresent(Test.class))
                    .sorted(Comparator.comparing(Method::getName))
                    .toList();
            for (Method test : tests) {
                chapter.begin(shmem);
                test.invoke(chapter);
                chapter.end();
                passed++;
            }
        }
        System.out.println("PE " + shmem.myPe() + " passed " + passed + " tests, sharing memory with "
                + (shmem.shared().peCount() - 1));
    }
}
