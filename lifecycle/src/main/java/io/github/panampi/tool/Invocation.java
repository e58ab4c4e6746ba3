package io.github.panampi.tool;

import java.util.List;
import java.util.Optional;

/**
 * One call on its way to the library. The object and its transfers are reused, so do not keep them past the call.
 *
 * <p>Peers are ranks of {@code MPI_COMM_WORLD}, or PEs, whatever the communicator or window.
 */
public interface Invocation extends Activity {
    /** No peer or tag: the call has none, or the peer is {@code MPI_PROC_NULL}, a whole group, or of another job. */
    int NONE = -1;

    /** The wildcard, as a peer or a tag. */
    int ANY = -2;

    /** Returns the function that was called. */
    NativeFunction function();

    /**
     * Passes the call on to the next tool, or to the library. What the call itself throws, as for a closed segment,
     * comes out of here; let it pass, and the program gets it.
     */
    void proceed();

    /** Returns the destination, source, target or root that the arguments name, or {@link #ANY} or {@link #NONE}. */
    @Override
    int peer();

    /** Returns the tag that the arguments name, or {@link #ANY} or {@link #NONE}. */
    int tag();

    /** Returns the name of the {@link #comm}, which is "" if there is none. */
    String communicator();

    /**
     * Before {@link #proceed}, returns what the call is about to start or wait for; a receive has the size of its
     * buffer. After it, returns the data that counts as moved by this call, so that each transfer appears once: sends,
     * collectives and one-sided operations when they start, and receives and reads when they complete, with their true
     * source, tag and size. A call that failed has none.
     */
    @Override
    List<Transfer> transfers();

    /**
     * Returns a new array with the numbers of requests, as {@link Transfer#request} has them. Before {@link #proceed},
     * they are those that the call makes, starts, cancels or frees, or the active ones that it waits for or tests. After
     * a wait or a test, they are those that it has ended, whether they succeeded, failed or were cancelled.
     */
    long[] requests();

    /**
     * After a probe, returns the message that it has found. A matched probe gives it the {@link Transfer#request} that
     * its receive will have.
     */
    Optional<Transfer> found();

    /** After a call that has made a communicator, a window or a file for this rank, returns that. */
    Optional<CommInfo> made();

    /**
     * After {@link #proceed}, leaves what to do for later calls that are equal to this one: in function, communicator, peer,
     * tag, operator and transfers, though perhaps not in their buffers. The interceptor may still get any of them. It always
     * does if this call has failed or was changed, or if another tool wraps the function. So far, only MPI's blocking messages and
     * collectives that take no array of counts are recognised.
     */
    void onRepeat(Repeat repeat);

    /**
     * Returns an argument as C has it: a number, an address, or a handle of the loaded ABI. A floating-point number
     * comes as the bits of a double.
     *
     * @param index the position in {@link NativeFunction#parameters}
     */
    long argument(int index);

    /** Replaces an argument for the tools further in and for the library. Nothing checks the value. */
    void setArgument(int index, long value);

    /** Returns what the function returned, in the form of an {@link #argument}, or 0 if it returns nothing. */
    long result();

    /** Sets what the program gets back, in place of the call or after it. */
    void setResult(long value);

    /** Returns the line of the program that made the call. This walks the stack, which takes microseconds. */
    @Override
    Optional<StackTraceElement> caller();
}
