package io.github.panampi.cli;

import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Gathers the notices of ranks that have been in one call for long, and says once where they are when all have. */
final class DeadlockHint {
    private static final Pattern NOTICE = Pattern.compile("(place|stalled|moving) (\\d{1,9}) ?(.*)");
    private static final int MOST_PLACES = 12;
    private static final int MOST_RANKS = 8;

    private final boolean checking;
    private final Map<Integer, String> pieces = new HashMap<>();
    private final SortedMap<Integer, String> stalled = new TreeMap<>();
    private boolean given;

    /** Takes whether the job already runs under the checker. */
    DeadlockHint(boolean checking) {
        this.checking = checking;
    }

    /** Takes any notice, and returns the hint if it is due now. */
    synchronized Optional<String> notice(String words) {
        Matcher notice = NOTICE.matcher(words);
        if (given || !notice.matches()) {
            return Optional.empty();
        }
        int rank = Integer.parseInt(notice.group(2));
        switch (notice.group(1)) {
            case "place" -> pieces.merge(rank, notice.group(3), String::concat);
            case "moving" -> stalled.remove(rank);
            default -> {
                stalled.put(rank, decode(pieces.getOrDefault(rank, "")));
                pieces.remove(rank);
                given = notice.group(3).equals(Integer.toString(stalled.size()));
            }
        }
        return given ? Optional.of(text()) : Optional.empty();
    }

    private static String decode(String place) {
        try {
            return URLDecoder.decode(place, StandardCharsets.UTF_8);
        } catch (IllegalArgumentException torn) {
            return place;
        }
    }

    private String text() {
        Map<String, List<Integer>> places = new LinkedHashMap<>();
        stalled.forEach((rank, place) ->
                places.computeIfAbsent(place, _ -> new ArrayList<>()).add(rank));
        StringBuilder text = new StringBuilder("panampi: every rank has been in the same call for 10 seconds");
        places.entrySet().stream()
                .limit(MOST_PLACES)
                .forEach(place -> text.append("\n\t" + who(place.getValue()) + " " + place.getKey()));
        if (places.size() > MOST_PLACES) {
            text.append("\n\tand the others wait in " + (places.size() - MOST_PLACES) + " more places");
        }
        return text + "\nThe job goes on."
                + (checking ? "" : " If this is a deadlock, stop it, and run it with --check to learn why.");
    }

    private static String who(List<Integer> ranks) {
        String first = ranks.stream().limit(MOST_RANKS).map(String::valueOf).collect(Collectors.joining(", "));
        return (ranks.size() == 1 ? "rank " : "each of ranks ")
                + first
                + (ranks.size() > MOST_RANKS ? " and " + (ranks.size() - MOST_RANKS) + " more" : "");
    }
}
