package io.github.panampi.mpi;

/** The kind of an MPI error, the same on every library. Each is the standard's {@code MPI_ERR_} class of that name. */
public enum ErrorClass {
    /** A buffer is not valid. */
    BUFFER,
    /** A count is not valid. */
    COUNT,
    /** A datatype is not valid. */
    TYPE,
    /** A tag is not valid. */
    TAG,
    /** A communicator is not valid. */
    COMM,
    /** A rank is not valid. */
    RANK,
    /** A request is not valid. */
    REQUEST,
    /** A root is not valid. */
    ROOT,
    /** A group is not valid. */
    GROUP,
    /** An operation is not valid. */
    OP,
    /** A topology is not valid. */
    TOPOLOGY,
    /** Dimensions are not valid. */
    DIMS,
    /** Some other argument is not valid. */
    ARG,
    /** The library does not know what went wrong. */
    UNKNOWN,
    /** A message is longer than the buffer that receives it. */
    TRUNCATE,
    /** An error of no other class. */
    OTHER,
    /** The library has an internal error. */
    INTERN,
    /** A request is still pending. */
    PENDING,
    /** One of several requests failed. */
    IN_STATUS,
    /** Permission is denied. */
    ACCESS,
    /** A file's access mode is not valid. */
    AMODE,
    /** An assertion is not valid. */
    ASSERT,
    /** A file name is not valid. */
    BAD_FILE,
    /** A base address is not valid. */
    BASE,
    /** A data conversion failed. */
    CONVERSION,
    /** A displacement is not valid. */
    DISP,
    /** A data representation is already defined. */
    DUP_DATAREP,
    /** The file exists. */
    FILE_EXISTS,
    /** The file is open elsewhere. */
    FILE_IN_USE,
    /** A file handle is not valid. */
    FILE,
    /** An info key is too long. */
    INFO_KEY,
    /** An info key is not defined. */
    INFO_NOKEY,
    /** An info value is too long. */
    INFO_VALUE,
    /** An info object is not valid. */
    INFO,
    /** Some other input or output failed. */
    IO,
    /** An attribute key is not valid. */
    KEYVAL,
    /** A lock type is not valid. */
    LOCKTYPE,
    /** A service name is not published. */
    NAME,
    /** The library is out of memory. */
    NO_MEM,
    /** The ranks disagree on an argument or on the order of calls. */
    NOT_SAME,
    /** The device is full. */
    NO_SPACE,
    /** The file does not exist. */
    NO_SUCH_FILE,
    /** A port name is not valid. */
    PORT,
    /** A quota is exceeded. */
    QUOTA,
    /** The file or its file system is read-only. */
    READ_ONLY,
    /** Memory cannot be attached to the window. */
    RMA_ATTACH,
    /** Accesses to a window conflict. */
    RMA_CONFLICT,
    /** The target memory lies outside the window. */
    RMA_RANGE,
    /** Memory cannot be shared. */
    RMA_SHARED,
    /** One-sided calls are wrongly synchronized. */
    RMA_SYNC,
    /** A service name cannot be withdrawn. */
    SERVICE,
    /** A size is not valid. */
    SIZE,
    /** Processes cannot be spawned. */
    SPAWN,
    /** A data representation is not supported. */
    UNSUPPORTED_DATAREP,
    /** The operation is not supported. */
    UNSUPPORTED_OPERATION,
    /** A window is not valid. */
    WIN,
    /** The window is of the wrong kind. */
    RMA_FLAVOR,
    /** A peer has aborted. */
    PROC_ABORTED,
    /** A value is too large to store. */
    VALUE_TOO_LARGE,
    /** A session is not valid. */
    SESSION,
    /** An error handler is not valid. */
    ERRHANDLER,
    /** An ABI function was misused. */
    ABI
}
