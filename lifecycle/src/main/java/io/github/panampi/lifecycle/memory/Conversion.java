package io.github.panampi.lifecycle.memory;

/** A change of form that data undergoes in its staging copy, for a native function that cannot take it as it is. */
public interface Conversion {
    /** Returns the room that so many bytes of data take in their native form. */
    long nativeSize(long bytes);

    /** Rewrites so many bytes of data at an address in their native form. */
    void toNative(long address, long bytes);

    /** Does the reverse of {@link #toNative}. */
    void fromNative(long address, long bytes);

    /** Returns what needs this, worded to begin a sentence. */
    String purpose();
}
