package mpjdev;

/** Only a name. Programs load it to learn that three arguments of the launcher precede their own. */
public final class Comm {
    private Comm() {}
}
