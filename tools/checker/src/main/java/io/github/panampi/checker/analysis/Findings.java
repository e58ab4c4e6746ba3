package io.github.panampi.checker.analysis;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The first mistake, which is the one to report: later ones may only follow from it. */
final class Findings {
    private final Map<Integer, String> explanations = new HashMap<>();
    private @Nullable String first;

    void mistake(String message) {
        if (first == null) {
            first = message;
        }
    }

    /** Notes why a rank gets an exception. It is a mistake only if the program does not handle that. */
    void explain(int rank, String message) {
        explanations.put(rank, message);
    }

    /** Forgets the exception of a rank that has gone on. */
    void handled(int rank) {
        if (!explanations.isEmpty()) {
            explanations.remove(rank);
        }
    }

    void failed(int rank) {
        String explanation = explanations.get(rank);
        if (explanation != null) {
            mistake(explanation);
        }
    }

    boolean isEmpty() {
        return first == null && explanations.isEmpty();
    }

    @Nullable
    String first() {
        return first;
    }
}
