package mpi;

import io.github.panampi.memory.Type;
import io.github.panampi.mpi.ThreadLevel;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import org.jspecify.annotations.Nullable;

/** The start and end of MPI, its constants, and buffers. The numbers are Open MPI's, whichever library is loaded. */
public final class MPI {
    /** All the ranks of the job. */
    public static final Intracomm COMM_WORLD = new Intracomm(Errors.WORLD);
    /** This rank alone. */
    public static final Intracomm COMM_SELF = new Intracomm(new Errors(Errhandler.FATAL));
    /** The group without members. */
    public static final Group GROUP_EMPTY = new Group(null);
    /** The request that is always complete. */
    public static final Request REQUEST_NULL = new Request(null, Errors.WORLD, false);
    /** What the library knows of how the process was launched. */
    public static final Info INFO_ENV = Info.ofLaunch();
    /** No hints. */
    public static final Info INFO_NULL = new Info(null);

    /** Has an error end the job. */
    public static final Errhandler ERRORS_ARE_FATAL = Errhandler.FATAL;
    /** Has an error end the job, as {@link #ERRORS_ARE_FATAL} does. */
    public static final Errhandler ERRORS_ABORT = Errhandler.ABORT;
    /** Has an error thrown as an {@link MPIException}. */
    public static final Errhandler ERRORS_RETURN = Errhandler.RETURN;

    /** No datatype. */
    public static final Datatype DATATYPE_NULL = Datatype.none();
    /** One of Java's primitive types. */
    public static final Datatype BYTE = Datatype.primitive("MPI_INT8_T", Type.BYTE),
            CHAR = Datatype.primitive("MPI_UINT16_T", Type.CHAR),
            SHORT = Datatype.primitive("MPI_INT16_T", Type.SHORT),
            BOOLEAN = Datatype.primitive("MPI_C_BOOL", Type.BOOLEAN),
            INT = Datatype.primitive("MPI_INT32_T", Type.INT),
            LONG = Datatype.primitive("MPI_INT64_T", Type.LONG),
            FLOAT = Datatype.primitive("MPI_FLOAT", Type.FLOAT),
            DOUBLE = Datatype.primitive("MPI_DOUBLE", Type.DOUBLE);
    /** The bytes that {@link Comm#pack} makes. */
    public static final Datatype PACKED = Datatype.packed();
    /** A real and an imaginary part. */
    public static final Datatype FLOAT_COMPLEX = Datatype.complex("MPI_C_FLOAT_COMPLEX", Type.FLOAT),
            DOUBLE_COMPLEX = Datatype.complex("MPI_C_DOUBLE_COMPLEX", Type.DOUBLE);
    /** A value and an index, as a C struct in bytes. */
    public static final Datatype INT2 = Datatype.pair("MPI_2INT", Type.INT),
            SHORT_INT = Datatype.pair("MPI_SHORT_INT", Type.SHORT),
            LONG_INT = Datatype.pair("MPI_LONG_INT", Type.LONG),
            FLOAT_INT = Datatype.pair("MPI_FLOAT_INT", Type.FLOAT),
            DOUBLE_INT = Datatype.pair("MPI_DOUBLE_INT", Type.DOUBLE);

    /** Reads and writes items of {@link #INT2}. */
    public static final Int2 int2 = new Int2(INT2);
    /** Reads and writes items of {@link #SHORT_INT}. */
    public static final ShortInt shortInt = new ShortInt(SHORT_INT);
    /** Reads and writes items of {@link #LONG_INT}. */
    public static final LongInt longInt = new LongInt(LONG_INT);
    /** Reads and writes items of {@link #FLOAT_INT}. */
    public static final FloatInt floatInt = new FloatInt(FLOAT_INT);
    /** Reads and writes items of {@link #DOUBLE_INT}. */
    public static final DoubleInt doubleInt = new DoubleInt(DOUBLE_INT);

    /** An arithmetic operation. */
    public static final Op MAX = new Op(Op.Kind.MAX),
            MIN = new Op(Op.Kind.MIN),
            SUM = new Op(Op.Kind.SUM),
            PROD = new Op(Op.Kind.PROD);
    /** A logical operation, on booleans or on integers that are true unless zero. */
    public static final Op LAND = new Op(Op.Kind.LAND), LOR = new Op(Op.Kind.LOR), LXOR = new Op(Op.Kind.LXOR);
    /** An operation on the bits of integers. */
    public static final Op BAND = new Op(Op.Kind.BAND), BOR = new Op(Op.Kind.BOR), BXOR = new Op(Op.Kind.BXOR);
    /** The least or the greatest value with its index, of pairs such as {@link #DOUBLE_INT}. */
    public static final Op MINLOC = new Op(Op.Kind.MINLOC), MAXLOC = new Op(Op.Kind.MAXLOC);
    /** The new or the old value, in a window's operations. */
    public static final Op REPLACE = new Op(Op.Kind.REPLACE), NO_OP = new Op(Op.Kind.NO_OP);

    /** Matches every rank, or every tag. */
    public static final int ANY_SOURCE = -1, ANY_TAG = -1;
    /** The peer with which a send or a receive does nothing. */
    public static final int PROC_NULL = -2;
    /** What the root passes as the root on an intercommunicator. */
    public static final int ROOT = -4;
    /** No rank, index, count, colour or topology. */
    public static final int UNDEFINED = -32766;
    /** How many threads may call MPI. */
    public static final int THREAD_SINGLE = 0, THREAD_FUNNELED = 1, THREAD_SERIALIZED = 2, THREAD_MULTIPLE = 3;
    /** A kind of topology. */
    public static final int CART = 1, GRAPH = 2, DIST_GRAPH = 3;
    /** How alike two groups or communicators are. */
    public static final int IDENT = 0, CONGRUENT = 1, SIMILAR = 2, UNEQUAL = 3;
    /** The key of a communicator's predefined attribute. */
    public static final int TAG_UB = 0,
            HOST = 1,
            IO = 2,
            WTIME_IS_GLOBAL = 3,
            APPNUM = 4,
            LASTUSEDCODE = 5,
            UNIVERSE_SIZE = 6;
    /** The key of a window's predefined attribute. */
    public static final int WIN_BASE = 7, WIN_SIZE = 8, WIN_DISP_UNIT = 9;
    /** No key. */
    public static final int KEYVAL_INVALID = -1;
    /** The version of the standard that this API covers. */
    public static final int VERSION = 3, SUBVERSION = 1;
    /** The room that each buffered message needs besides its data. */
    public static final int BSEND_OVERHEAD = 128;
    /** The room for a kind of text, with its closing zero. */
    public static final int MAX_OBJECT_NAME = 64,
            MAX_PORT_NAME = 1024,
            MAX_DATAREP_STRING = 128,
            MAX_INFO_KEY = 36,
            MAX_INFO_VAL = 256;
    /** An order or a distribution of arrays, which no method takes. */
    public static final int ORDER_C = 0,
            ORDER_FORTRAN = 1,
            DISTRIBUTE_BLOCK = 0,
            DISTRIBUTE_CYCLIC = 1,
            DISTRIBUTE_NONE = 2,
            DISTRIBUTE_DFLT_DARG = -1;
    /** A bit of the mode in which a file is opened. */
    public static final int MODE_CREATE = 1,
            MODE_RDONLY = 2,
            MODE_WRONLY = 4,
            MODE_RDWR = 8,
            MODE_DELETE_ON_CLOSE = 16,
            MODE_UNIQUE_OPEN = 32,
            MODE_EXCL = 64,
            MODE_APPEND = 128,
            MODE_SEQUENTIAL = 256;
    /** Starts a sequential file's view at the shared pointer. */
    public static final int DISPLACEMENT_CURRENT = -54278278;
    /** What a seek counts from. */
    public static final int SEEK_SET = 600, SEEK_CUR = 602, SEEK_END = 604;
    /** A bit of what a window's synchronization promises. */
    public static final int MODE_NOCHECK = 1, MODE_NOPRECEDE = 2, MODE_NOPUT = 4, MODE_NOSTORE = 8, MODE_NOSUCCEED = 16;
    /** A kind of lock on a window. */
    public static final int LOCK_EXCLUSIVE = 1, LOCK_SHARED = 2;
    /** No error. */
    public static final int SUCCESS = 0;
    /** An error class; {@link io.github.panampi.mpi.ErrorClass} says what each means. */
    public static final int ERR_BUFFER = 1,
            ERR_COUNT = 2,
            ERR_TYPE = 3,
            ERR_TAG = 4,
            ERR_COMM = 5,
            ERR_RANK = 6,
            ERR_REQUEST = 7,
            ERR_ROOT = 8,
            ERR_GROUP = 9,
            ERR_OP = 10,
            ERR_TOPOLOGY = 11,
            ERR_DIMS = 12,
            ERR_ARG = 13,
            ERR_UNKNOWN = 14,
            ERR_TRUNCATE = 15,
            ERR_OTHER = 16,
            ERR_INTERN = 17,
            ERR_IN_STATUS = 18,
            ERR_PENDING = 19,
            ERR_ACCESS = 20,
            ERR_AMODE = 21,
            ERR_ASSERT = 22,
            ERR_BAD_FILE = 23,
            ERR_BASE = 24,
            ERR_CONVERSION = 25,
            ERR_DISP = 26,
            ERR_DUP_DATAREP = 27,
            ERR_FILE_EXISTS = 28,
            ERR_FILE_IN_USE = 29,
            ERR_FILE = 30,
            ERR_INFO_KEY = 31,
            ERR_INFO_NOKEY = 32,
            ERR_INFO_VALUE = 33,
            ERR_INFO = 34,
            ERR_IO = 35,
            ERR_KEYVAL = 36,
            ERR_LOCKTYPE = 37,
            ERR_NAME = 38,
            ERR_NO_MEM = 39,
            ERR_NOT_SAME = 40,
            ERR_NO_SPACE = 41,
            ERR_NO_SUCH_FILE = 42,
            ERR_PORT = 43,
            ERR_QUOTA = 44,
            ERR_READ_ONLY = 45,
            ERR_RMA_CONFLICT = 46,
            ERR_RMA_SYNC = 47,
            ERR_SERVICE = 48,
            ERR_SIZE = 49,
            ERR_SPAWN = 50,
            ERR_UNSUPPORTED_DATAREP = 51,
            ERR_UNSUPPORTED_OPERATION = 52,
            ERR_WIN = 53,
            ERR_PROC_ABORTED = 74,
            ERR_LASTCODE = 92,
            ERR_SYSRESOURCE = -2;

    /** Makes an object without state. */
    public MPI() {}

    /** Starts MPI for any thread, one at a time, and returns the arguments ({@code MPI_Init}). */
    public static String[] Init(String[] args) throws MPIException {
        InitThread(args, THREAD_SINGLE);
        return args;
    }

    /** Starts MPI, and returns the thread level that it grants ({@code MPI_Init_thread}). */
    public static int InitThread(String[] args, int required) throws MPIException {
        // Programs call from other threads without asking, and Open MPI's binding lets them.
        Session.start(required >= THREAD_MULTIPLE ? ThreadLevel.MULTIPLE : ThreadLevel.SERIALIZED);
        return queryThread();
    }

    /** Ends MPI ({@code MPI_Finalize}). It is no barrier: see {@link io.github.panampi.mpi.Mpi#close}. */
    public static void Finalize() throws MPIException {
        Session.finish();
    }

    /** Tells whether MPI was started, even if it has ended since ({@code MPI_Initialized}). */
    public static boolean isInitialized() throws MPIException {
        return Session.initialized();
    }

    /** Tells whether MPI has ended ({@code MPI_Finalized}). */
    public static boolean isFinalized() throws MPIException {
        return Session.finalized();
    }

    /** Returns the thread level that was granted ({@code MPI_Query_thread}). */
    public static int queryThread() throws MPIException {
        return switch (Session.mpi().threadLevel()) {
            case FUNNELED -> THREAD_FUNNELED;
            case SERIALIZED -> THREAD_SERIALIZED;
            case MULTIPLE -> THREAD_MULTIPLE;
        };
    }

    /** Tells whether this thread started MPI ({@code MPI_Is_thread_main}). */
    public static boolean isThreadMain() throws MPIException {
        return Session.mpi().isMainThread();
    }

    /** Returns the seconds since some moment in the past ({@code MPI_Wtime}). */
    public static double wtime() throws MPIException {
        return Errors.WORLD.get(Session.mpi()::time);
    }

    /** Returns the seconds between two ticks of {@link #wtime} ({@code MPI_Wtick}). */
    public static double wtick() throws MPIException {
        return Errors.WORLD.get(Session.mpi().environment()::timeResolution);
    }

    /** Returns {@link #VERSION} and {@link #SUBVERSION}. */
    public static Version getVersion() {
        return new Version(VERSION, SUBVERSION);
    }

    /** Returns the library's description of itself ({@code MPI_Get_library_version}). Before {@link #Init}, all ranks must ask or none. */
    public static String getLibVersion() {
        return Session.libraryVersion();
    }

    /** Returns the name of the host ({@code MPI_Get_processor_name}). */
    public static String getProcessorName() throws MPIException {
        return Errors.WORLD.get(Session.mpi().environment()::processorName);
    }

    /** Gives buffered sends as much room as an array has ({@code MPI_Buffer_attach}). */
    public static void attachBuffer(byte[] buffer) throws MPIException {
        Session.attach(buffer);
    }

    /** Waits until the buffered messages are on their way, and returns the array or null ({@code MPI_Buffer_detach}). */
    public static byte @Nullable [] detachBuffer() throws MPIException {
        return Session.detach();
    }

    /** Steers profiling tools: level 0 pauses them and 1 resumes them ({@code MPI_Pcontrol}). The object is not used. */
    public static void pControl(int level, @Nullable Object obj) {
        Session.pcontrol(level);
    }

    /** Returns a direct buffer of bytes, in the machine's byte order. */
    public static ByteBuffer newByteBuffer(int capacity) {
        return Memory.allocate(capacity, Byte.BYTES);
    }

    /** Returns a direct buffer of chars, in the machine's byte order. */
    public static CharBuffer newCharBuffer(int capacity) {
        return Memory.allocate(capacity, Character.BYTES).asCharBuffer();
    }

    /** Returns a direct buffer of shorts, in the machine's byte order. */
    public static ShortBuffer newShortBuffer(int capacity) {
        return Memory.allocate(capacity, Short.BYTES).asShortBuffer();
    }

    /** Returns a direct buffer of ints, in the machine's byte order. */
    public static IntBuffer newIntBuffer(int capacity) {
        return Memory.allocate(capacity, Integer.BYTES).asIntBuffer();
    }

    /** Returns a direct buffer of longs, in the machine's byte order. */
    public static LongBuffer newLongBuffer(int capacity) {
        return Memory.allocate(capacity, Long.BYTES).asLongBuffer();
    }

    /** Returns a direct buffer of floats, in the machine's byte order. */
    public static FloatBuffer newFloatBuffer(int capacity) {
        return Memory.allocate(capacity, Float.BYTES).asFloatBuffer();
    }

    /** Returns a direct buffer of doubles, in the machine's byte order. */
    public static DoubleBuffer newDoubleBuffer(int capacity) {
        return Memory.allocate(capacity, Double.BYTES).asDoubleBuffer();
    }

    /** Clears a buffer, moves it to an offset, and returns a view of the rest. */
    public static ByteBuffer slice(ByteBuffer buf, int offset) {
        return buf.clear().position(offset).slice().order(ByteOrder.nativeOrder());
    }

    /** Clears a buffer, moves it to an offset, and returns a view of the rest. */
    public static CharBuffer slice(CharBuffer buf, int offset) {
        return buf.clear().position(offset).slice();
    }

    /** Clears a buffer, moves it to an offset, and returns a view of the rest. */
    public static ShortBuffer slice(ShortBuffer buf, int offset) {
        return buf.clear().position(offset).slice();
    }

    /** Clears a buffer, moves it to an offset, and returns a view of the rest. */
    public static IntBuffer slice(IntBuffer buf, int offset) {
        return buf.clear().position(offset).slice();
    }

    /** Clears a buffer, moves it to an offset, and returns a view of the rest. */
    public static LongBuffer slice(LongBuffer buf, int offset) {
        return buf.clear().position(offset).slice();
    }

    /** Clears a buffer, moves it to an offset, and returns a view of the rest. */
    public static FloatBuffer slice(FloatBuffer buf, int offset) {
        return buf.clear().position(offset).slice();
    }

    /** Clears a buffer, moves it to an offset, and returns a view of the rest. */
    public static DoubleBuffer slice(DoubleBuffer buf, int offset) {
        return buf.clear().position(offset).slice();
    }

    /** Returns a view of an array from an offset on. */
    public static ByteBuffer slice(byte[] buf, int offset) {
        return slice(ByteBuffer.wrap(buf), offset);
    }

    /** Returns a view of an array from an offset on. */
    public static CharBuffer slice(char[] buf, int offset) {
        return slice(CharBuffer.wrap(buf), offset);
    }

    /** Returns a view of an array from an offset on. */
    public static ShortBuffer slice(short[] buf, int offset) {
        return slice(ShortBuffer.wrap(buf), offset);
    }

    /** Returns a view of an array from an offset on. */
    public static IntBuffer slice(int[] buf, int offset) {
        return slice(IntBuffer.wrap(buf), offset);
    }

    /** Returns a view of an array from an offset on. */
    public static LongBuffer slice(long[] buf, int offset) {
        return slice(LongBuffer.wrap(buf), offset);
    }

    /** Returns a view of an array from an offset on. */
    public static FloatBuffer slice(float[] buf, int offset) {
        return slice(FloatBuffer.wrap(buf), offset);
    }

    /** Returns a view of an array from an offset on. */
    public static DoubleBuffer slice(double[] buf, int offset) {
        return slice(DoubleBuffer.wrap(buf), offset);
    }
}
