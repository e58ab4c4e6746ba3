package mpi;

import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.Window;
import java.nio.Buffer;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Memory that the ranks of a communicator read and write without its owner taking part ({@code MPI_Win}). Sizes and units
 * count the elements of the buffer that comes with them.
 */
public final class Win extends WinAccess implements Freeable {
    /** No window. */
    public static final int WIN_NULL = 0;
    /** Allocates memory for each rank alone. */
    public static final int FLAVOR_PRIVATE = 0;
    /** Allocates memory that the ranks share. */
    public static final int FLAVOR_SHARED = 1;

    private static final Attributes.Keys KEYS = new Attributes.Keys();

    private final Attributes attributes = new Attributes(KEYS);
    private final Map<Long, Buf<?>> attached = new ConcurrentHashMap<>();
    private final int unit;
    private @Nullable Window<byte[]> typed;

    /** Makes a window of a direct buffer ({@code MPI_Win_create}). */
    public Win(Buffer base, int size, int dispUnit, Info info, Comm comm) throws MPIException {
        this(comm, info, bytes(base, dispUnit), () -> Window.create(comm.typed(), exposed(base, size), info.typed()));
    }

    /** Makes a window of new memory, for which the buffer only names the type ({@code MPI_Win_allocate}, {@code MPI_Win_allocate_shared}). */
    public Win(int size, int dispUnit, Info info, Comm comm, Buffer base, int flavor) throws MPIException {
        this(comm, info, bytes(base, dispUnit), () -> switch (flavor) {
            case FLAVOR_PRIVATE -> Window.allocate(comm.typed(), Type.BYTE, bytes(base, size), info.typed());
            case FLAVOR_SHARED -> Window.allocateShared(comm.typed(), Type.BYTE, bytes(base, size), info.typed());
            default ->
                throw comm.errors.raise(MPI.ERR_ARG, flavor + " is neither Win.FLAVOR_PRIVATE nor Win.FLAVOR_SHARED");
        });
    }

    /** Makes a window to which each rank can {@link #attach} memory ({@code MPI_Win_create_dynamic}). */
    public Win(Info info, Comm comm) throws MPIException {
        this(comm, info, 1, () -> Window.dynamic(comm.typed(), info.typed()));
    }

    private Win(Comm comm, Info info, long unit, Errors.Query<Window<byte[]>> how) throws MPIException {
        super(comm.errors.get(MPI.ERR_DISP, () -> comm.typed().allGather(Math.toIntExact(unit))), info);
        if (IntStream.of(units).anyMatch(each -> each <= 0)) {
            throw comm.errors.raise(
                    MPI.ERR_DISP, "Every displacement unit must be positive: " + Arrays.toString(units));
        }
        this.unit = (int) unit;
        this.typed = comm.errors.get(how);
    }

    /** Adds a direct buffer to a dynamic window ({@code MPI_Win_attach}). */
    public void attach(Buffer base, int size) throws MPIException {
        Buf<?> memory = exposed(base, size);
        errors.run(() -> typed().attach(memory));
        attached.put(Memory.of(base).address(), memory);
    }

    /** Takes a buffer out of a dynamic window ({@code MPI_Win_detach}). */
    public void detach(Buffer base) throws MPIException {
        Buf<?> memory = attached.remove(Memory.of(base).address());
        if (memory == null) {
            throw errors.raise(MPI.ERR_BASE, "The buffer is not attached to the window");
        }
        errors.run(() -> typed().detach(memory));
    }

    /** Returns the window's ranks ({@code MPI_Win_get_group}). */
    public Group getGroup() throws MPIException {
        return new Group(errors.get(() -> typed().group()));
    }

    /** Returns the hints in use ({@code MPI_Win_get_info}). */
    public Info getInfo() throws MPIException {
        return new Info(errors.get(() -> typed().hints()));
    }

    /** Changes hints ({@code MPI_Win_set_info}). */
    public void setInfo(Info info) throws MPIException {
        errors.run(() -> typed().setHints(info.typed()));
    }

    /** Returns the name ({@code MPI_Win_get_name}). */
    public String getName() throws MPIException {
        return errors.get(() -> typed().name());
    }

    /** Names the window ({@code MPI_Win_set_name}). */
    public void setName(String name) throws MPIException {
        errors.run(() -> typed().setName(Names.cut(name)));
    }

    /** Returns a new key for windows' attributes ({@code MPI_Win_create_keyval}). */
    public static int createKeyval() throws MPIException {
        return KEYS.create();
    }

    /** Frees a key ({@code MPI_Win_free_keyval}). */
    public static void freeKeyval(int keyval) throws MPIException {
        KEYS.free(keyval);
    }

    /** Keeps an object under a key ({@code MPI_Win_set_attr}). */
    public void setAttr(int keyval, Object value) throws MPIException {
        attributes.set(keyval, value, errors);
    }

    /** Returns the object under a key, or null ({@code MPI_Win_get_attr}). {@link MPI#WIN_SIZE} and its kin count bytes. */
    public @Nullable Object getAttr(int keyval) throws MPIException {
        return switch (keyval) {
            case MPI.WIN_BASE -> typed().local().segment().address();
            case MPI.WIN_SIZE -> MPI.BYTE.inUnits(typed().local().count());
            case MPI.WIN_DISP_UNIT -> unit;
            default -> attributes.get(keyval, errors);
        };
    }

    /** Forgets the object under a key ({@code MPI_Win_delete_attr}). */
    public void deleteAttr(int keyval) throws MPIException {
        attributes.delete(keyval, errors);
    }

    /** Frees the window, on all ranks together ({@code MPI_Win_free}). */
    @Override
    public void free() throws MPIException {
        errors.run(MPI.ERR_RMA_SYNC, typed()::close);
        typed = null;
        attached.clear();
    }

    @Override
    Window<byte[]> typed() throws MPIException {
        if (typed == null) {
            throw errors.raise(MPI.ERR_WIN, "The window was freed");
        }
        return typed;
    }

    private static long bytes(Buffer buffer, int elements) throws MPIException {
        return elements * Memory.elements(buffer).dataSize();
    }

    /** A rank that has nothing to expose passes an empty buffer, since null is not allowed, and often the others' size. */
    private static Buf<byte[]> exposed(Buffer base, int asked) throws MPIException {
        int size = base.capacity() == 0 ? Math.min(asked, 0) : asked;
        if (!base.isDirect()) {
            throw Errors.misuse(MPI.ERR_BASE, "A window needs a direct buffer, such as one from MPI.newIntBuffer");
        }
        if (size < 0 || size > base.capacity()) {
            throw Errors.misuse(
                    MPI.ERR_SIZE, "A buffer of " + base.capacity() + " elements cannot hold a window of " + size);
        }
        return Memory.view(Memory.of(base).asSlice(0, bytes(base, size)), Type.BYTE);
    }
}
