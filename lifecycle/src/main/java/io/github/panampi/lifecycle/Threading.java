package io.github.panampi.lifecycle;

import java.util.Locale;

/** Which threads may call a runtime, from the fewest to all. */
public enum Threading {
    /** Only the thread that opened it. */
    FUNNELED,
    /** Any thread, one at a time. */
    SERIALIZED,
    /** Any threads at once. */
    MULTIPLE;

    static final String PROPERTY = "panampi.threads";

    /** Returns this level, or the one in the {@code panampi.threads} property if that is higher. */
    public Threading orConfigured() {
        String setting = System.getProperty(PROPERTY, "funneled");
        for (Threading level : values()) {
            if (level.name().equalsIgnoreCase(setting.strip())) {
                return level.compareTo(this) > 0 ? level : this;
            }
        }
        throw new IllegalArgumentException(
                "-D" + PROPERTY + " must be funneled, serialized or multiple, not '" + setting + "'");
    }

    String howToSet() {
        String level = name().toLowerCase(Locale.ROOT);
        return "open the runtime with thread level " + name() + ", or set -D" + PROPERTY + "=" + level
                + " (panampi run --threads " + level + ")";
    }
}
