package mpi;

import java.nio.ByteBuffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The start and the end of MPI, and its constants. */
public class MPI {
    /** All ranks of the job. */
    public static final Intracomm COMM_WORLD = new Intracomm(null);
    /** This rank alone. */
    public static final Comm COMM_SELF = new Intracomm(null);
    /** A communicator that cannot be used. */
    public static final Comm COMM_NULL = new Comm(null);
    /** The group of no members. */
    public static final Group GROUP_EMPTY = new Group(new int[0]);
    /** A group that cannot be used. */
    public static final Group GROUP_NULL = Group.NULL;
    /** A request with nothing in flight. */
    public static final Request REQUEST_NULL = new Request(null);
    /** The status of no message. */
    public static final Status EMPTY_STATUS = new Status();

    /** An element of a {@code byte[]}. */
    public static final Datatype BYTE = element(Base.BYTE);
    /** An element of a {@code char[]}. */
    public static final Datatype CHAR = element(Base.CHAR);
    /** An element of a {@code short[]}. */
    public static final Datatype SHORT = element(Base.SHORT);
    /** An element of a {@code boolean[]}. */
    public static final Datatype BOOLEAN = element(Base.BOOLEAN);
    /** An element of an {@code int[]}. */
    public static final Datatype INT = element(Base.INT);
    /** An element of a {@code long[]}. */
    public static final Datatype LONG = element(Base.LONG);
    /** An element of a {@code float[]}. */
    public static final Datatype FLOAT = element(Base.FLOAT);
    /** An element of a {@code double[]}. */
    public static final Datatype DOUBLE = element(Base.DOUBLE);
    /** An element of any array of objects or of arrays. It is serialized, and the JVM's serialization filter applies. */
    public static final Datatype OBJECT = element(Base.OBJECT);
    /** A byte of a {@link mpjbuf.Buffer}, in messages between two ranks and in broadcasts. */
    public static final Datatype PACKED = element(Base.PACKED);
    /** No data. */
    public static final Datatype NULL = new Datatype(TypeMap.nothing(false, false));
    /** Marks the lower bound in a {@link Datatype#Struct}. */
    public static final Datatype LB = new Datatype(TypeMap.nothing(true, false));
    /** Marks the upper bound in a {@link Datatype#Struct}. */
    public static final Datatype UB = new Datatype(TypeMap.nothing(false, true));
    /** A value and its location, as two shorts. */
    public static final Datatype SHORT2 = Datatype.Contiguous(2, SHORT);
    /** A value and its location, as two ints. */
    public static final Datatype INT2 = Datatype.Contiguous(2, INT);
    /** A value and its location, as two longs. */
    public static final Datatype LONG2 = Datatype.Contiguous(2, LONG);
    /** A value and its location, as two floats. */
    public static final Datatype FLOAT2 = Datatype.Contiguous(2, FLOAT);
    /** A value and its location, as two doubles. */
    public static final Datatype DOUBLE2 = Datatype.Contiguous(2, DOUBLE);

    /** The largest number. */
    public static final Op MAX = Op.arithmetic("MPI.MAX", io.github.panampi.mpi.Op.MAX);
    /** The smallest number. */
    public static final Op MIN = Op.arithmetic("MPI.MIN", io.github.panampi.mpi.Op.MIN);
    /** The sum of numbers. */
    public static final Op SUM = Op.arithmetic("MPI.SUM", io.github.panampi.mpi.Op.SUM);
    /** The product of numbers. */
    public static final Op PROD = Op.arithmetic("MPI.PROD", io.github.panampi.mpi.Op.PROD);
    /** Whether all booleans are true. */
    public static final Op LAND = Op.logical("MPI.LAND", io.github.panampi.mpi.Op.AND);
    /** Whether any boolean is true. */
    public static final Op LOR = Op.logical("MPI.LOR", io.github.panampi.mpi.Op.OR);
    /** Whether an odd number of booleans is true. */
    public static final Op LXOR = Op.logical("MPI.LXOR", io.github.panampi.mpi.Op.XOR);
    /** The bits that all integers have. */
    public static final Op BAND = Op.bitwise("MPI.BAND", io.github.panampi.mpi.Op.AND);
    /** The bits that any integer has. */
    public static final Op BOR = Op.bitwise("MPI.BOR", io.github.panampi.mpi.Op.OR);
    /** The bits that an odd number of integers has. */
    public static final Op BXOR = Op.bitwise("MPI.BXOR", io.github.panampi.mpi.Op.XOR);
    /** The pair with the largest value, and with the lowest location on a tie. */
    public static final Op MAXLOC = Op.located("MPI.MAXLOC", 1);
    /** The pair with the smallest value, and with the lowest location on a tie. */
    public static final Op MINLOC = Op.located("MPI.MINLOC", -1);

    /** Makes an error an {@link MPIException}, as it is at first. */
    public static final Errhandler ERRORS_RETURN = Errhandler.RETURN;
    /** Makes an error end the job. */
    public static final Errhandler ERRORS_ARE_FATAL = Errhandler.FATAL;

    /** Stands for a rank, a count, an index or a color where there is none. */
    public static final int UNDEFINED = -1;
    /** The source that matches every rank. */
    public static final int ANY_SOURCE = -2;
    /** The tag that matches every tag. */
    public static final int ANY_TAG = -2;
    /** The peer with which a send or a receive does nothing. It is what MPJ Express's grids have beyond an edge. */
    public static final int PROC_NULL = -1;
    /** The same communicator, or groups with the same members in the same order. */
    public static final int IDENT = 0;
    /** Two communicators with the same members in the same order. */
    public static final int CONGRUENT = 3;
    /** The same members in another order. */
    public static final int SIMILAR = 1;
    /** Different members. */
    public static final int UNEQUAL = 2;
    /** The layout of a {@link Graphcomm}. */
    public static final int GRAPH = 1;
    /** The layout of a {@link Cartcomm}. */
    public static final int CART = 2;
    /** The key of the largest tag. */
    public static final int TAG_UB = 0;
    /** The key of the host process, of which there is none. */
    public static final int HOST = 1;
    /** The key of a rank that can do input and output, which is this one. */
    public static final int IO = 2;
    /** There is one thread. */
    public static final int THREAD_SINGLE = 1;
    /** Only the thread that initialized calls. */
    public static final int THREAD_FUNNELED = 2;
    /** Any thread calls, one at a time. */
    public static final int THREAD_SERIALIZED = 3;
    /** Any threads call at once. */
    public static final int THREAD_MULTIPLE = 4;
    /** The bytes that a buffered message takes besides its data. */
    public static final int BSEND_OVERHEAD = 0;
    /** The bytes that a {@link mpjbuf.Buffer} to send needs besides its data. */
    public static final int SEND_OVERHEAD = 0;
    /** The bytes that a {@link mpjbuf.Buffer} to receive needs besides its data. */
    public static final int RECV_OVERHEAD = 0;
    /** The processors that this JVM may use. */
    public static final int NUM_OF_PROCESSORS = Runtime.getRuntime().availableProcessors();

    /** For programs that extend this class to use its names unqualified. */
    public MPI() {}

    private static Datatype element(Base base) {
        return new Datatype(TypeMap.element(base));
    }

    /**
     * Starts MPI for all threads, unless it is running ({@code MPI_Init_thread}).
     *
     * @return the program's own arguments, without the rank, the size and the device that a launcher put before them
     */
    public static String[] Init(String @Nullable [] args) {
        Session.start();
        return Session.programArguments(args);
    }

    /** Does what {@link #Init} does. The level that was granted is {@link #queryThread}'s to tell. */
    public static String[] initThread(int required, int provided, String @Nullable [] args) {
        return Init(args);
    }

    /** Returns the thread level ({@code MPI_Query_thread}). */
    public static int queryThread() {
        return switch (Session.mpi().threadLevel()) {
            case FUNNELED -> THREAD_FUNNELED;
            case SERIALIZED -> THREAD_SERIALIZED;
            case MULTIPLE -> THREAD_MULTIPLE;
        };
    }

    /** Tells whether this thread started MPI ({@code MPI_Is_thread_main}). */
    public static boolean isMainThread() {
        return Session.mpi().isMainThread();
    }

    /** Tells whether {@link #Init} has been called, and {@link #Finalize} has not. */
    public static boolean Initialized() {
        return Session.isOpen();
    }

    /** Ends MPI ({@code MPI_Finalize}). It is no barrier: see {@link io.github.panampi.mpi.Mpi#close}. */
    public static void Finalize() {
        Session.finish();
    }

    /** Returns the name of the host ({@code MPI_Get_processor_name}). */
    public static String Get_processor_name() {
        return Session.host();
    }

    /** Returns the seconds since some fixed moment, also before {@link #Init} and after {@link #Finalize}. */
    public static double Wtime() {
        return System.nanoTime() / 1e9;
    }

    /** Returns the seconds between two ticks of {@link #Wtime}. */
    public static double Wtick() {
        return 1e-9;
    }

    /** Allows buffered sends of up to a buffer's capacity each. Its memory is not used ({@code MPI_Buffer_attach}). */
    public static void Buffer_attach(ByteBuffer buffer) {
        Outbox.attach(buffer.capacity());
    }

    /** Allows no more buffered sends. Those under way go on from their copies ({@code MPI_Buffer_detach}). */
    public static void Buffer_detach() {
        Outbox.detach();
    }

    /** Sets what an error on any communicator leads to ({@code MPI_Errhandler_set}). */
    public static void Errorhandler_set(Errhandler errhandler) {
        Errors.handler = Objects.requireNonNull(errhandler, "errhandler");
    }

    /** Returns what an error leads to ({@code MPI_Errhandler_get}). */
    public static Errhandler Errorhandler_get() {
        return Errors.handler;
    }
}
