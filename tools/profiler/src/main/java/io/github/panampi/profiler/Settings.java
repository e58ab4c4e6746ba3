package io.github.panampi.profiler;

import io.github.panampi.profiler.format.Folder;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/**
 * What the properties ask of the profiler.
 *
 * @param events the most events in a rank's timeline, or 0 for no timeline
 */
record Settings(Folder folder, boolean lines, int events, boolean jfr) {
    static final String FOLDER = "panampi.profile";

    private static final String EXTRAS = "panampi.profile.with";
    private static final String EVENTS = "panampi.profile.events";
    private static final int MOST_EVENTS = 5_000_000;

    static Settings fromProperties() {
        String folder = System.getProperty(FOLDER, "");
        if (folder.isBlank()) {
            throw new IllegalArgumentException("-D" + FOLDER + " must name a folder");
        }
        List<String> extras = Arrays.stream(System.getProperty(EXTRAS, "").split(","))
                .map(extra -> extra.strip().toLowerCase(Locale.ROOT))
                .filter(extra -> !extra.isEmpty())
                .toList();
        if (!List.of("lines", "timeline", "jfr").containsAll(extras)) {
            throw new IllegalArgumentException("-D" + EXTRAS + " takes lines, timeline and jfr, not " + extras);
        }
        return new Settings(
                new Folder(Path.of(folder).toAbsolutePath()),
                extras.contains("lines"),
                extras.contains("timeline") ? events(System.getProperty(EVENTS, "100000")) : 0,
                extras.contains("jfr"));
    }

    private static int events(String setting) {
        if (!setting.matches("[1-9]\\d{0,6}") || Integer.parseInt(setting) > MOST_EVENTS) {
            throw new IllegalArgumentException(
                    "-D" + EVENTS + " must be a number from 1 to " + MOST_EVENTS + ", not '" + setting + "'");
        }
        return Integer.parseInt(setting);
    }
}
