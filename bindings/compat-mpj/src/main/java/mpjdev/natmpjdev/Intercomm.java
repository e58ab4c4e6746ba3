package mpjdev.natmpjdev;

/** Only a name, for an import that an editor has left where {@link mpi.Intercomm} was meant. */
public final class Intercomm {
    private Intercomm() {}
}
