package io.github.panampi.cli.report;

import com.google.gson.Gson;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonToken;
import com.google.gson.stream.MalformedJsonException;
import io.github.panampi.profiler.format.Folder;
import io.github.panampi.profiler.format.Pauses;
import io.github.panampi.profiler.format.Profile;
import io.github.panampi.profiler.format.RankProfile;
import io.github.panampi.profiler.format.Samples;
import java.io.EOFException;
import java.io.IOException;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Reads the profile in a folder: the one file of a job that ended well, or else what its ranks have left. */
final class ProfileReader {
    private static final Gson GSON = new Gson();

    private ProfileReader() {}

    static Profile read(Path place) throws IOException {
        List<Path> files = files(place);
        Profile first = readFile(files.getFirst());
        List<RankProfile> ranks = new ArrayList<>(first.ranks());
        for (Path file : files.subList(1, files.size())) {
            Profile part = readFile(file);
            if (part.size() != first.size() || !part.started().equals(first.started())) {
                throw new ReportException(file + " and " + files.getFirst() + " are from different jobs");
            }
            ranks.addAll(part.ranks());
        }
        if (ranks.isEmpty() || ranks.stream().map(RankProfile::rank).distinct().count() < ranks.size()) {
            throw new ReportException(place + " is damaged: it has no rank, or a rank twice");
        }
        ranks.sort(Comparator.comparingInt(RankProfile::rank));
        return new Profile(
                first.format(),
                first.version(),
                first.program(),
                first.library(),
                first.started(),
                first.size(),
                ranks);
    }

    private static List<Path> files(Path place) throws IOException {
        if (!Files.exists(place)) {
            throw new ReportException(place + " does not exist");
        }
        Folder folder = new Folder(place);
        if (!Files.isDirectory(place)) {
            return List.of(place);
        }
        List<Path> files = Files.exists(folder.profile()) ? List.of(folder.profile()) : folder.rankProfiles();
        if (files.isEmpty()) {
            throw new ReportException(place + " holds no profile"
                    + (Files.exists(Folder.partial(folder.profile()))
                            ? " yet: its job is still running, or was killed"
                            : ". Make one with 'panampi run --profile DIR'"));
        }
        return files;
    }

    private static Profile readFile(Path file) throws IOException {
        double version = checkFormat(file);
        try (Reader in = Files.newBufferedReader(file)) {
            return version < 2
                    ? GSON.fromJson(fromVersion1(GSON.fromJson(in, JsonObject.class)), Profile.class)
                    : GSON.fromJson(in, Profile.class);
        } catch (RuntimeException e) {
            Throwable cause = e.getCause() == null ? e : e.getCause();
            throw new ReportException(file + " is damaged: " + firstLine(cause), e);
        }
    }

    /** Version 1 has none of what explains a profile. */
    private static JsonObject fromVersion1(JsonObject profile) {
        for (JsonElement element : profile.has("ranks") ? profile.getAsJsonArray("ranks") : new JsonArray()) {
            JsonObject rank = element.getAsJsonObject();
            rank.add("samples", GSON.toJsonTree(Samples.NONE));
            rank.add("pauses", GSON.toJsonTree(Pauses.NONE));
            rank.add("stuck", new JsonArray());
            rank.add("otherCallers", new JsonArray());
        }
        return profile;
    }

    /** Returns the version. A newer one may have any shape, so this looks at nothing else. */
    private static double checkFormat(Path file) throws IOException {
        String format = "";
        double version = 0;
        try (JsonReader json = new JsonReader(Files.newBufferedReader(file))) {
            json.beginObject();
            while (json.hasNext()) {
                String key = json.nextName();
                if (key.equals("format") && json.peek() == JsonToken.STRING) {
                    format = json.nextString();
                } else if (key.equals("version") && json.peek() == JsonToken.NUMBER) {
                    version = json.nextDouble();
                } else {
                    json.skipValue();
                }
            }
        } catch (EOFException e) {
            throw new ReportException(file + " is cut off: was its job killed, or the disk full?", e);
        } catch (MalformedJsonException | CharacterCodingException | IllegalStateException e) {
            String verdict = format.equals(Profile.FORMAT) ? " is cut off or damaged: " : " is not a panampi profile: ";
            throw new ReportException(
                    file + verdict + (e instanceof CharacterCodingException ? "it is not UTF-8" : firstLine(e)), e);
        }
        if (!format.equals(Profile.FORMAT) || version < 1) {
            throw new ReportException(file + " is not a panampi profile");
        }
        if (version > Profile.VERSION) {
            throw new ReportException(file + " has format version " + (long) version + ", and this panampi reads up to "
                    + Profile.VERSION + ". Use the panampi that wrote it, or a newer one.");
        }
        return version;
    }

    /** Gson goes on with advice for programmers. */
    private static String firstLine(Throwable failure) {
        return String.valueOf(failure.getMessage())
                .lines()
                .findFirst()
                .orElse("")
                .replaceFirst("Use JsonReader.* to accept ", "");
    }
}
