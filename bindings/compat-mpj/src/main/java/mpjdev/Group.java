package mpjdev;

/** Only a name, for an import that an editor has left where {@link mpi.Group} was meant. */
public final class Group {
    private Group() {}
}
