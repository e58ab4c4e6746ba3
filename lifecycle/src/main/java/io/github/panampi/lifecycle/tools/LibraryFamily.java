package io.github.panampi.lifecycle.tools;

import io.github.panampi.tool.NativeFunction;
import java.util.List;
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

        /** Returns a number for all that {@link #before} would describe, or 0 if that takes as long as describing it. */
        default long digestBefore(DecodedCall call) {
            return 0;
        }

        /** Returns a number for all that {@link #after} would change in that, or 0. */
        default long digestAfter(DecodedCall call) {
            return 0;
        }

        /** Tells whether it follows the life of handles, and so must see even the calls that no tool does. */
        default boolean followsHandles() {
            return false;
        }
    }

    /** One tool's private way to the other ranks. Its methods are collective. */
    interface Channel {
        /** Returns the objects of the typed API that the tool may ask for. */
        List<Object> typed();

        /** Waits for all ranks. */
        void barrier();

        /** Returns rank 0's data. */
        byte[] broadcast(byte[] data);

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
