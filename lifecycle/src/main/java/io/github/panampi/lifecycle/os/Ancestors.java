package io.github.panampi.lifecycle.os;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * What the processes between this one and its launcher tell.
 *
 * @param daemon the launcher's daemon, if it is a known one
 * @param command the words of the command that started the daemon, or none if they cannot be read
 * @param rank the id of a JVM on the way there that is itself the rank, as one is that has loaded an MPI library
 */
public record Ancestors(Optional<Path> daemon, List<String> command, Optional<String> rank) {}
