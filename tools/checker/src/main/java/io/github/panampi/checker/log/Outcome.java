package io.github.panampi.checker.log;

/**
 * How a request, or the receive of a blocking call, has ended.
 *
 * @param request its number, or 0 in a blocking call
 * @param peer the true source of a receive, or a negative number if nothing came
 */
public record Outcome(long request, int peer, int tag, long bytes) {}
