package mpi;

/** The part of a file that a rank sees. */
public final class FileView {
    private final long disp;
    private final Datatype etype;
    private final Datatype filetype;
    private final String datarep;

    /** Describes a view, as {@link File#setView(long, Datatype, Datatype, String)} takes it. */
    public FileView(long disp, Datatype etype, Datatype filetype, String datarep) {
        this.disp = disp;
        this.etype = etype;
        this.filetype = filetype;
        this.datarep = datarep;
    }

    /** Returns the byte at which the view starts. */
    public long getDisp() {
        return disp;
    }

    /** Returns the unit of offsets. */
    public Datatype getEType() {
        return etype;
    }

    /** Returns the pattern that is repeated through the file. */
    public Datatype getFileType() {
        return filetype;
    }

    /** Returns the name of the data representation. */
    public String getDataRep() {
        return datarep;
    }
}
