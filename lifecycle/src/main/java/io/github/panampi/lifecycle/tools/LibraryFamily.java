package io.github.panampi.lifecycle.tools;

import io.github.panampi.tool.NativeFunction;
import java.util.List;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** What the tool layer must know about a family of libraries. */
public interface LibraryFamily {
    /** Reads the meaning out of one function's arguments. */
    interface Decoder {
        /** Tells what the function does. */
        NativeFunction.Kind kind();

        /** Tells whether the function makes a request. */
        default NativeFunction.Form form() {
            return NativeFunction.Form.BLOCKING;
        }

        /** Describes a call that is about to be made. It may run again for the same call. */
        void before(DecodedCall call);

        /** Leaves only the transfers that the call has made. */
        void after(DecodedCall call);

        /** Lets go of what {@link #before} took hold of, whether or not the call was made. */
        default void release(DecodedCall call) {}

        /** Tells whether {@link #before} may as well run after the call, where it does not delay a message. */
        default boolean canWait() {
            return false;
        }

        /** Tells the same of one call, with the arguments that it has. */
        default boolean canWait(DecodedCall call) {
            return canWait();
        }

        /** Returns the way to recognise a call without decoding it, if there is one. */
        default @Nullable Likeness likeness() {
            return null;
        }

        /** Tells whether it follows the life of handles, and so must see even the calls that no tool does. */
        default boolean followsHandles() {
            return false;
        }
    }

    /** Calls of one function are alike if their arguments are equal, but for the addresses of their buffers. */
    interface Likeness {
        /** Tells whether an argument is a buffer. */
        boolean isBuffer(int position);

        /** Returns the one address that means something else than a buffer. */
        long inPlace();

        /** Returns a number that changes whenever a handle may have come to mean something else. */
        long version();

        /** Returns what reads a number for all that {@link Decoder#after} would find, after a call like this one. */
        LongSupplier outcome(DecodedCall call);
    }

    /** One tool's private way to the other ranks. Its methods are collective. */
    interface Channel {
        /** Returns the objects of the typed API that the tool may ask for. */
        List<Object> typed();

        /** Waits for all ranks. */
        void barrier();

        /** Returns rank 0's data. */
        byte[] broadcast(byte[] data);

        /** Returns all ranks' short data, which have one length, in a row on rank 0, and an empty array elsewhere. */
        byte[] gatherEqual(byte[] data);

        /** Returns another rank's data on rank 0, and an empty array elsewhere. */
        byte[] fetch(int from, byte[] data);
    }

    /** Returns the C prototypes of all functions, one on each line. */
    String prototypes();

    /** Returns the profiling entry point of a function, or null if it is one. */
    @Nullable
    String twin(String function);

    /** Returns the decoder for a function. This must not call the library. */
    Decoder decoder(Prototype function);

    /**
     * Opens a channel, on all ranks together.
     *
     * @param runtime the typed API's object for the runtime
     */
    Channel openChannel(Object runtime);
}
