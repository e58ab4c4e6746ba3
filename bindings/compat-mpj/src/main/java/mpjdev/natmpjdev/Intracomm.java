package mpjdev.natmpjdev;

/** Only a name, for an import that an editor has left where {@link mpi.Intracomm} was meant. */
public final class Intracomm {
    private Intracomm() {}
}
