package io.github.panampi.bench.report;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import io.github.panampi.bench.harness.Measurement;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * One run's results, as they are stored in JSON.
 *
 * @param format always {@value #FORMAT}
 * @param version the version of the format
 * @param library the MPI library's name
 * @param java the JVM's version
 * @param cores the number of processors
 * @param measurements every rival's result, each baseline before its rivals
 * @param growth the costs at growing sizes, smallest first
 */
public record Results(
        String format,
        int version,
        String library,
        String java,
        int cores,
        List<Measurement> measurements,
        List<Footprint> growth) {
    private static final String FORMAT = "panampi-bench";
    private static final int VERSION = 1;
    private static final Gson JSON = new GsonBuilder().setPrettyPrinting().create();

    /**
     * Begins the results of a run on this machine.
     *
     * @throws IOException if the file cannot be written
     */
    public static void begin(Path file, String library) throws IOException {
        int cores = Runtime.getRuntime().availableProcessors();
        new Results(FORMAT, VERSION, library, Runtime.version().toString(), cores, List.of(), List.of()).write(file);
    }

    /**
     * Adds to stored results.
     *
     * @throws IOException if the file cannot be read or written
     */
    public static void add(Path file, List<Measurement> measurements, List<Footprint> growth) throws IOException {
        Results old = read(file);
        new Results(
                        FORMAT,
                        VERSION,
                        old.library,
                        old.java,
                        old.cores,
                        Stream.concat(old.measurements.stream(), measurements.stream())
                                .toList(),
                        Stream.concat(old.growth.stream(), growth.stream()).toList())
                .write(file);
    }

    /**
     * Reads stored results.
     *
     * @throws IOException if the file cannot be read, or is of another format or a newer version
     */
    public static Results read(Path file) throws IOException {
        Results results = JSON.fromJson(Files.readString(file), Results.class);
        if (results == null || !FORMAT.equals(results.format) || results.version > VERSION) {
            throw new IOException(file + " does not hold " + FORMAT + " results of version " + VERSION + " or older");
        }
        return results;
    }

    private void write(Path file) throws IOException {
        Files.writeString(file, JSON.toJson(this) + "\n");
    }
}
