package io.github.panampi.lifecycle.os;

import static java.lang.foreign.MemorySegment.NULL;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.lang.invoke.MethodType.methodType;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class SharedDowncallTest {
    private static final long[] ZEROS = new long[SharedDowncall.ARGUMENTS];

    @Test
    void aFunctionOfAnyIntsAndLongsGetsJustItsArguments() throws ReflectiveOperationException {
        Random random = new Random(1);
        for (int count = 0; count <= SharedDowncall.ARGUMENTS; count++) {
            MemoryLayout[] layouts = new MemoryLayout[count];
            Arrays.setAll(layouts, _ -> random.nextBoolean() ? JAVA_INT : JAVA_LONG);
            long[] given = random.longs(count).toArray();
            List<Object> expected = new ArrayList<>();
            for (int i = 0; i < count; i++) {
                expected.add(layouts[i].equals(JAVA_INT) ? (Object) (int) given[i] : (Object) given[i]);
            }
            List<Object> got = new ArrayList<>();

            SharedDowncall.call(function(layouts, arguments -> Collections.addAll(got, arguments)), given);

            assertThat(got).isEqualTo(expected);
        }
    }

    @Test
    void theResultComesBack() {
        assertThat(SharedDowncall.call(Libc.function("labs"), new long[] {-1L << 40}))
                .isEqualTo(1L << 40);
    }

    @Test
    void eitherSegmentStaysAliveDuringTheCallAndIsRefusedAfterwards() throws ReflectiveOperationException {
        for (boolean asFirst : List.of(true, false)) {
            Arena arena = Arena.ofShared();
            MemorySegment first = asFirst ? arena.allocate(1) : NULL;
            MemorySegment second = asFirst ? NULL : arena.allocate(1);
            List<Throwable> refusals = new ArrayList<>();
            MemorySegment closing = function(new MemoryLayout[0], _ -> refusals.add(catchThrowable(arena::close)));

            SharedDowncall.call(closing, ZEROS, first, second);
            arena.close();

            assertThat(refusals).singleElement().isInstanceOf(IllegalStateException.class);
            assertThatThrownBy(() -> SharedDowncall.call(closing, ZEROS, first, second))
                    .isInstanceOf(IllegalStateException.class);
            assertThat(refusals).hasSize(1);
        }
    }

    @Test
    void itSuitsOnlyWhatItCanPass() {
        MethodType longest = methodType(int.class, MemorySegment.class, MemorySegment.class)
                .appendParameterTypes(Collections.nCopies(SharedDowncall.ARGUMENTS - 2, long.class));

        assertThat(List.of(longest, methodType(void.class), methodType(long.class, int.class)))
                .allMatch(SharedDowncall::suits);
        assertThat(List.of(
                        longest.appendParameterTypes(int.class),
                        longest.changeParameterType(2, MemorySegment.class),
                        methodType(void.class, double.class),
                        methodType(void.class, byte.class),
                        methodType(double.class),
                        methodType(MemorySegment.class)))
                .noneMatch(SharedDowncall::suits);
    }

    private static MemorySegment function(MemoryLayout[] layouts, Consumer<Object[]> body)
            throws ReflectiveOperationException {
        FunctionDescriptor descriptor = FunctionDescriptor.ofVoid(layouts);
        MethodHandle handle = MethodHandles.lookup()
                .findVirtual(Consumer.class, "accept", methodType(void.class, Object.class))
                .bindTo(body)
                .asType(methodType(void.class, Object[].class))
                .asCollector(Object[].class, layouts.length)
                .asType(descriptor.toMethodType());
        return Linker.nativeLinker().upcallStub(handle, descriptor, Arena.global());
    }
}
