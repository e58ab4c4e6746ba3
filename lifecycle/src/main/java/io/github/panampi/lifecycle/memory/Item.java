package io.github.panampi.lifecycle.memory;

/** A pattern of elements that can be laid over a buffer, again and again. The binding knows it as a derived datatype. */
public interface Item {
    /** Returns the elements of one item. */
    Shape shape();

    /** Returns the bytes from one item's origin to the next one's. */
    long extent();
}
