package mpjbuf;

/** Only a name, for an import that an editor has left where another {@code Type} was meant. */
public final class Type {
    private Type() {}
}
