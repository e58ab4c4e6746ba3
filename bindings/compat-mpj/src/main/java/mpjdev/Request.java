package mpjdev;

/** Only a name, for an import that an editor has left where {@link mpi.Request} was meant. */
public final class Request {
    private Request() {}
}
