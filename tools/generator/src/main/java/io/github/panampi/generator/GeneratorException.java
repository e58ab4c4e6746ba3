package io.github.panampi.generator;

/** The headers, jextract or its output are not what the generator was written for. */
final class GeneratorException extends RuntimeException {
    private static final long serialVersionUID = 1;

    GeneratorException(String message) {
        super(message);
    }
}
