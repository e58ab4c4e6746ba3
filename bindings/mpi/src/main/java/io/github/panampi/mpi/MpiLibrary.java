package io.github.panampi.mpi;

import java.nio.file.Path;

/**
 * The native library that a program runs on.
 *
 * @param path its file
 * @param name its name and version, such as "Open MPI 5.0.11"
 * @param abi its binary interface
 */
public record MpiLibrary(Path path, String name, MpiAbi abi) {}
