package io.github.panampi.generator;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A function's one Java signature for all ABIs. */
record NeutralFunction(Prototype prototype, Carrier result, List<Carrier> parameters) {
    static NeutralFunction of(Family family, Prototype prototype) {
        return new NeutralFunction(
                prototype,
                Carrier.of(prototype.result()),
                prototype.parameters().stream()
                        .map(p -> family.isBuffer(prototype, p) ? Carrier.BUFFER : Carrier.of(p.type()))
                        .toList());
    }

    /** The result, then the parameters. */
    Stream<Carrier> carriers() {
        return Stream.concat(Stream.of(result), parameters.stream());
    }

    /** Fails unless this signature, lowered for an ABI, is the descriptor that jextract found in its header. */
    void verify(Header abi, List<String> jextractLayouts) {
        List<String> lowered = carriers().map(carrier -> carrier.lower(abi)).toList();
        List<String> found = jextractLayouts.stream()
                .map(layout -> layout.replace("C_LONG_LONG", "C_LONG"))
                .toList();
        if (!lowered.equals(found)) {
            throw new GeneratorException(
                    "%s is %s for %s, but jextract says %s".formatted(prototype, lowered, abi.abi(), found));
        }
    }

    /**
     * The positions of the ints that are 64 bits wide in the large-count twin. Empty if the twin differs in anything
     * else, such as the element type of an array, since then the same arguments cannot serve both.
     */
    List<Integer> widenedIn(NeutralFunction twin) {
        if (twin.parameters.size() != parameters.size()) {
            return List.of();
        }
        List<Integer> different = IntStream.range(0, parameters.size())
                .filter(i -> parameters.get(i) != twin.parameters.get(i)
                        || !pointee(i).equals(twin.pointee(i)))
                .boxed()
                .toList();
        boolean onlyWidened = different.stream()
                .allMatch(i -> parameters.get(i) == Carrier.INT && twin.parameters.get(i) == Carrier.LONG);
        return onlyWidened ? different : List.of();
    }

    private String pointee(int position) {
        return parameters.get(position) == Carrier.POINTER
                ? prototype.parameters().get(position).type().unqualified()
                : "";
    }
}
