package io.github.panampi.lifecycle.os;

import static java.lang.foreign.ValueLayout.ADDRESS;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.Linker;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** 64-bit Linux with glibc. Every rank passes here as it starts, so there are no lambdas. */
final class Linux implements OperatingSystem {
    static final int CLOSE_ON_EXEC = 0x80000;

    private static final int RTLD_LAZY = 0x1;
    private static final int RTLD_NOLOAD = 0x4;
    private static final int RTLD_GLOBAL = 0x100;
    private static final int RTLD_NODELETE = 0x1000;
    private static final int RTLD_DI_LINKMAP = 2;
    private static final int SC_PAGESIZE = 30;
    private static final int SC_PHYS_PAGES = 85;
    private static final int READ_AND_WRITE = 0x3;
    private static final int PRIVATE_ANONYMOUS_NORESERVE = 0x4022;
    private static final int MADV_DONTNEED = 4;
    private static final int MADV_HUGEPAGE = 14;
    private static final int MADV_NOHUGEPAGE = 15;
    private static final int MADV_POPULATE_WRITE = 23;

    private static final Set<String> DAEMONS =
            Set.of("orterun", "orted", "prte", "prterun", "prted", "hydra_pmi_proxy");

    private static final Linux INSTANCE = new Linux();
    private static final @Nullable String MISFIT = misfit();

    private @Nullable Ancestors ancestors;
    private long hostId;

    private Linux() {}

    static Linux require() {
        if (MISFIT != null) {
            throw new IllegalStateException("panampi runs only on 64-bit Linux with glibc, and this system " + MISFIT
                    + ". Use a container or a virtual machine with such a Linux, as Debian and Ubuntu are.");
        }
        return INSTANCE;
    }

    private static @Nullable String misfit() {
        String name = System.getProperty("os.name");
        if (!name.equals("Linux")) {
            return "is " + name;
        }
        if (ADDRESS.byteSize() != Long.BYTES) {
            return "has a 32-bit JVM";
        }
        return Linker.nativeLinker()
                        .defaultLookup()
                        .find("gnu_get_libc_version")
                        .isEmpty()
                ? "has another C library"
                : null;
    }

    @Override
    public Image load(String file) {
        return load(file, RTLD_LAZY | RTLD_GLOBAL | RTLD_NODELETE);
    }

    @Override
    public Image loadApart(String file) {
        return load(file, RTLD_LAZY);
    }

    private static Image load(String file, int mode) {
        // Looking a function up would clear the error.
        var dlerror = Libc.function("dlerror");
        var dlopen = Libc.function("dlopen");
        try (Arena arena = Arena.ofConfined()) {
            long handle = Libc.call(dlopen, Libc.string(arena, file), mode, 0);
            if (handle == 0) {
                long reason = Libc.call(dlerror, 0, 0, 0);
                throw new UnsatisfiedLinkError(reason == 0 ? file + " cannot be loaded" : Libc.string(reason));
            }
            long result = arena.allocate(Long.BYTES, Long.BYTES).address();
            call("dlinfo", handle, RTLD_DI_LINKMAP, result);
            ByteBuffer linkMap = Libc.view(Libc.view(result, Long.BYTES).getLong(), 2L * Long.BYTES);
            Path path = Path.of(Libc.string(linkMap.getLong(Long.BYTES)));
            return new Image(handle, linkMap.getLong(0), path.toAbsolutePath().normalize());
        }
    }

    @Override
    public void keepMapped(String name) {
        try (Arena arena = Arena.ofConfined()) {
            call("dlopen", Libc.string(arena, name), RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE, 0);
        }
    }

    @Override
    public long globalScope() {
        return 0;
    }

    /** Some tools take themselves out of the environment, so this reads the one that the process began with. */
    @Override
    public boolean mayHavePreload() {
        String environment = text("/proc/self/environ");
        return environment.isEmpty() || environment.contains("LD_PRELOAD=");
    }

    @Override
    public void redirect(Image library, Map<String, Long> addresses) {
        ElfImports.redirect(library, addresses);
    }

    @Override
    public void atExit(long function) {
        call("on_exit", function, 0, 0);
    }

    /** glibc passes the status to these handlers as a second argument. */
    @Override
    public void atExit(long function, long argument) {
        call("__cxa_atexit", function, argument, 0);
    }

    @Override
    public synchronized Ancestors ancestors() {
        if (ancestors == null) {
            ancestors = readAncestors();
        }
        return ancestors;
    }

    private static Ancestors readAncestors() {
        Optional<String> rank = Optional.empty();
        Optional<String> jvm = Optional.empty();
        boolean pastScript = false;
        try {
            for (String id = parent("self"); ; id = parent(id)) {
                Path program = Files.readSymbolicLink(Path.of("/proc", id, "exe"));
                if (DAEMONS.contains(String.valueOf(program.getFileName()))) {
                    String command = text(parent(id), "cmdline");
                    List<String> words = command.isEmpty() ? List.of() : List.of(command.split("\0", -1));
                    return new Ancestors(Optional.of(program), words, rank);
                }
                if (pastScript || rank.isPresent()) {
                    continue;
                }
                if (program.endsWith("java")) {
                    jvm = Optional.of(id);
                    String maps = text(id, "maps");
                    rank = maps.contains("/libmpi") || maps.contains("/libsma.") ? jvm : rank;
                } else if (program.endsWith("bash") && text(id, "cmdline").contains("\0panampi-rank\0")) {
                    // What the command's script has started is the rank, even before it has loaded a library.
                    rank = jvm;
                    pastScript = true;
                }
            }
        } catch (IOException pastTheFirstOrAnotherUsers) {
            return new Ancestors(Optional.empty(), List.of(), rank);
        }
    }

    /** Returns the id of a process's parent, or "0", which is that of no process. */
    private static String parent(String id) {
        String status = text(id, "status");
        int at = status.indexOf("\nPPid:");
        return at < 0
                ? "0"
                : status.substring(at + "\nPPid:".length(), status.indexOf('\n', at + 1))
                        .strip();
    }

    /** A container may hide one of the two files. */
    @Override
    public synchronized long hostId() {
        if (hostId == 0) {
            for (char next : text("/proc/sys/kernel/random/boot_id")
                    .concat(text("/proc/sys/kernel/hostname"))
                    .toCharArray()) {
                hostId = hostId * 1_000_003 + next;
            }
        }
        return hostId;
    }

    @Override
    public boolean mayRegisterMemory() {
        for (String device :
                List.of("infiniband", "nvidiactl", "dxg", "kfd", "dri", "accel", "kgni0", "xpmem", "knem")) {
            if (new File("/dev", device).exists()) {
                return true;
            }
        }
        return false;
    }

    @Override
    public long pageSize() {
        return call("sysconf", SC_PAGESIZE, 0, 0);
    }

    @Override
    public long physicalMemory() {
        return call("sysconf", SC_PHYS_PAGES, 0, 0) * pageSize();
    }

    @Override
    public String sharedMemoryFolder() {
        return "/dev/shm";
    }

    @Override
    public List<String> mappedSharedFiles() {
        List<String> files = new ArrayList<>();
        String maps = text("/proc/self/maps");
        for (int at = maps.indexOf(" /dev/shm/"); at >= 0; at = maps.indexOf(" /dev/shm/", at + 1)) {
            String file = maps.substring(at + 1, maps.indexOf('\n', at));
            if (!file.endsWith(" (deleted)")) {
                files.add(file);
            }
        }
        return files;
    }

    @Override
    public List<Path> mappedCode() {
        List<Path> files = new ArrayList<>();
        String maps = text("/proc/self/maps");
        for (int at = maps.indexOf(" r-xp "); at >= 0; at = maps.indexOf(" r-xp ", at + 1)) {
            String mapping = maps.substring(at, maps.indexOf('\n', at));
            if (mapping.contains(" /")) {
                byte[] name = mapping.substring(mapping.indexOf(" /") + 1).getBytes(StandardCharsets.ISO_8859_1);
                try {
                    files.add(Path.of(new String(name, StandardCharsets.UTF_8)));
                } catch (InvalidPathException _) {
                    // Java cannot open a file whose name does not fit the locale.
                }
            }
        }
        return files;
    }

    @Override
    public boolean isReadable(long address) {
        for (String mapping : text("/proc/self/maps").lines().toList()) {
            String[] fields = mapping.split("[- ]", 4);
            if (Long.compareUnsigned(Long.parseUnsignedLong(fields[0], 16), address) <= 0
                    && Long.compareUnsigned(address, Long.parseUnsignedLong(fields[1], 16)) < 0) {
                return fields[2].startsWith("r");
            }
        }
        return false;
    }

    @Override
    public long reserveAddresses(long preferred, long bytes) {
        long address =
                Libc.call(Libc.function("mmap"), preferred, bytes, READ_AND_WRITE, PRIVATE_ANONYMOUS_NORESERVE, -1, 0);
        if (address == -1) {
            return 0;
        }
        call("madvise", address, bytes, MADV_NOHUGEPAGE);
        return address;
    }

    @Override
    public void releaseAddresses(long address, long bytes) {
        call("munmap", address, bytes, 0);
    }

    @Override
    public void preferHugePages(long address, long bytes) {
        call("madvise", address, bytes, MADV_HUGEPAGE);
    }

    @Override
    public void discardPages(long address, long bytes) {
        call("madvise", address, bytes, MADV_DONTNEED);
    }

    /** Linux before 5.14 refuses even an empty range, and so cannot tell. */
    @Override
    public boolean providePages(long address, long bytes) {
        return (int) call("madvise", address, bytes, MADV_POPULATE_WRITE) == 0
                || (int) call("madvise", address, 0, MADV_POPULATE_WRITE) != 0;
    }

    @Override
    public Pipe pipe() throws IOException {
        return new LinuxPipe(hostId());
    }

    @Override
    public File findPipe(String name) throws IOException {
        return LinuxPipe.find(name, hostId());
    }

    @Override
    public DiskSpace diskSpace(Path file) {
        return new LinuxDiskSpace(file);
    }

    private static long call(String function, long first, long second, long third) {
        return Libc.call(Libc.function(function), first, second, third);
    }

    private static String text(String process, String file) {
        return text(String.join("/", "/proc", process, file));
    }

    /** Returns a file's content, or nothing if it is hidden or its process has ended. */
    private static String text(String file) {
        try (InputStream in = new FileInputStream(file)) {
            return new String(in.readAllBytes(), StandardCharsets.ISO_8859_1);
        } catch (IOException unreadable) {
            return "";
        }
    }
}
