package io.github.panampi.checker.log;

/** Lets a {@link LogWriter} keep the word of an event that a loop writes again and again. Pass it only with that one event. */
public final class Memo {
    long word;

    /** The writer's era in which the word was made, or 0. */
    long era;
}
