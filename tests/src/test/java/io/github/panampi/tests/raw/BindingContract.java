package io.github.panampi.tests.raw;

import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.panampi.raw.neutral.Abi;
import io.github.panampi.tests.support.Job;
import java.lang.foreign.AddressLayout;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.ValueLayout;
import java.lang.reflect.Field;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What holds between each real library, its own header, and the raw and neutral bindings. */
abstract class BindingContract {
    private final String family;
    private final Class<?> calls;
    private final Class<?> constants;

    BindingContract(String family, Class<?> calls, Class<?> constants) {
        this.family = family;
        this.calls = calls;
        this.constants = constants;
    }

    /** The exported symbols that may go without a binding. */
    abstract Pattern exceptions();

    /** The constants that this library's header may define otherwise than the one that was bound. */
    Set<String> releaseSpecific(Binding binding, Map<String, Long> header) {
        return Set.of();
    }

    @Test
    void everyStandardSymbolThatTheLibraryExportsIsBound() {
        var binding = new Binding(family);
        List<String> standard = Job.command(List.of("nm", "--dynamic", "--defined-only", "--just-symbols"))
                .args(binding.library().toString())
                .run()
                .assertStatus(0)
                .lines()
                .stream()
                .filter(symbol -> symbol.matches("P?MPI_\\w+|p?shmem_\\w+"))
                .toList();

        assertThat(standard).hasSizeGreaterThan(800);
        assertThat(standard.stream().filter(symbol -> !binding.binds(symbol)))
                .filteredOn(exceptions().asMatchPredicate().negate())
                .isEmpty();
    }

    @Test
    void everyConstantOfTheHeaderHasTheSameValueInTheRawBinding(@TempDir Path work) throws Throwable {
        var binding = new Binding(family);
        Map<String, Long> header = new CProbe(binding, work).constants();
        header.keySet().removeAll(releaseSpecific(binding, header));
        Map<String, Long> raw = new TreeMap<>();
        header.keySet().forEach(name -> binding.constant(name).ifPresent(value -> raw.put(name, value)));

        assertThat(header).hasSizeGreaterThan(40);
        assertThat(raw).containsExactlyInAnyOrderEntriesOf(header);
    }

    @Test
    void everyNeutralConstantHasTheHeadersValueOrIsAbsent(@TempDir Path work) throws Throwable {
        var binding = new Binding(family);
        Map<String, Long> header = new CProbe(binding, work).constants();
        header.keySet().removeAll(releaseSpecific(binding, header));
        Map<String, Long> neutral = new TreeMap<>();
        Map<String, Long> expected = new TreeMap<>();
        for (Field field : constants.getFields()) {
            String name = field.getName();
            neutral.put(name, field.getLong(null));
            // Nothing at run time shows that an older release lacks a plain number, so it keeps the newer one's.
            expected.put(
                    name,
                    Optional.ofNullable(header.get(name))
                            .or(() -> binding.constant(name))
                            .orElse((long) Abi.ABSENT));
        }

        assertThat(neutral).hasSizeGreaterThan(40).containsExactlyInAnyOrderEntriesOf(expected);
    }

    @Test
    void everyNeutralCallIsLinkedWithJextractsDescriptor() {
        var binding = new Binding(family);
        int compared = 0;
        for (Class<?> call : calls.getClasses()) {
            Optional<FunctionDescriptor> jextract = binding.descriptor(call.getSimpleName());
            if (jextract.isPresent()) {
                assertThat(machineTypes((FunctionDescriptor) Binding.staticField(call, "D")))
                        .as(call.getSimpleName())
                        .isEqualTo(machineTypes(jextract.get()));
                compared++;
            }
        }
        assertThat(compared).isGreaterThan(800);
    }

    /** The result and then the parameters, with a pointer counted as the 64-bit integer that it is passed as. */
    private static List<Class<?>> machineTypes(FunctionDescriptor descriptor) {
        return Stream.concat(
                        Stream.of(descriptor
                                .returnLayout()
                                .map(BindingContract::machineType)
                                .orElse(void.class)),
                        descriptor.argumentLayouts().stream().map(BindingContract::machineType))
                .toList();
    }

    private static Class<?> machineType(MemoryLayout layout) {
        return (layout instanceof AddressLayout ? JAVA_LONG : (ValueLayout) layout).carrier();
    }
}
