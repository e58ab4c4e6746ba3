package mpi;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Hints for the library, as keys and values ({@code MPI_Info}). */
@SuppressWarnings("AvoidCommonTypeNames") // The name is the original binding's.
public final class Info implements Freeable, Cloneable {
    private @Nullable Map<String, String> hints;
    /** Whether this is {@link MPI#INFO_ENV} and is still to be read, which takes an open runtime. */
    private boolean unread;

    /** Makes an empty set of hints ({@code MPI_Info_create}). */
    public Info() throws MPIException {
        this(Map.of());
    }

    Info(@Nullable Map<String, String> hints) {
        this.hints = hints == null ? null : new LinkedHashMap<>(hints);
    }

    static Info ofLaunch() {
        Info info = new Info(Map.of());
        info.unread = true;
        return info;
    }

    /** Sets a key's value ({@code MPI_Info_set}). */
    public void set(String key, String value) throws MPIException {
        if (key.isEmpty()) {
            throw Errors.WORLD.raise(MPI.ERR_INFO_KEY, "A hint's key cannot be empty");
        }
        entries().put(key, Objects.requireNonNull(value, "value"));
    }

    /** Returns a key's value, or null ({@code MPI_Info_get}). */
    public @Nullable String get(String key) throws MPIException {
        return entries().get(key);
    }

    /** Removes a key ({@code MPI_Info_delete}). */
    public void delete(String key) throws MPIException {
        if (entries().remove(key) == null) {
            throw Errors.WORLD.raise(MPI.ERR_INFO_NOKEY, "There is no hint '" + key + "' to delete");
        }
    }

    /** Returns the number of keys ({@code MPI_Info_get_nkeys}). */
    public int size() throws MPIException {
        return entries().size();
    }

    /** Returns a key by its number, from 0 ({@code MPI_Info_get_nthkey}). */
    public String getKey(int i) throws MPIException {
        return Errors.WORLD.get(() -> List.copyOf(entries().keySet()).get(i));
    }

    /** Returns a copy ({@code MPI_Info_dup}). */
    public Info dup() throws MPIException {
        return new Info(entries());
    }

    /** Does what {@link #dup} does, but throws no checked exception. */
    @Override
    public Info clone() {
        return Errors.unchecked(this::dup);
    }

    /** Frees the hints ({@code MPI_Info_free}). */
    @Override
    public void free() throws MPIException {
        entries();
        hints = null;
    }

    /** Tells whether this is {@link MPI#INFO_NULL}, or was freed. */
    public boolean isNull() {
        return hints == null;
    }

    /** Returns the hints for a call, which are none for a null object. */
    Map<String, String> typed() throws MPIException {
        return isNull() ? Map.of() : entries();
    }

    private Map<String, String> entries() throws MPIException {
        if (hints == null) {
            throw Errors.WORLD.raise(MPI.ERR_INFO, "The info object is null, or was freed");
        }
        if (unread) {
            hints.putAll(Errors.WORLD.get(() -> Session.mpi().environment().launch()));
            nameTheProgram(hints);
            unread = false;
        }
        return hints;
    }

    /** The library knows the command that started the JVM. Programs expect their own class and arguments. */
    private static void nameTheProgram(Map<String, String> launch) {
        String[] words = System.getProperty("sun.java.command", "java").split(" ", 2);
        launch.put("command", words[0]);
        launch.put("argv", words.length > 1 ? words[1] : "");
    }
}
