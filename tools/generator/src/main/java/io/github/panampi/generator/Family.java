package io.github.panampi.generator;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the generator knows about each standard: which names are its own, and which pointers are user data. */
enum Family {
    /** Leaves out names such as MPI_SEND_T, with which MPICH numbers its functions for QMPI, but not MPI_INT8_T. */
    MPI(
            "MPI",
            "bindings/raw",
            "io.github.panampi.raw",
            "mpi_h",
            "(?!\\w+_T$)P?MPI_\\w+|MPI_U?INT\\d+_T|ompi_(f08_)?status_public_t") {
        private static final Set<String> CHOICE_BUFFERS = Set.of(
                "buf",
                "buffer",
                "sendbuf",
                "recvbuf",
                "inbuf",
                "outbuf",
                "inoutbuf",
                "origin_addr",
                "result_addr",
                "compare_addr",
                "base",
                "location");

        @Override
        boolean hasNeutralCall(String function) {
            return true;
        }

        @Override
        boolean isBuffer(Prototype function, Prototype.Parameter parameter) {
            // MPI_Free_mem ends the life of its argument, so no arena can vouch for it.
            return parameter.type().unqualified().equals("void*")
                    && CHOICE_BUFFERS.contains(parameter.name())
                    && !function.name().endsWith("MPI_Free_mem");
        }
    },

    SHMEM("OpenSHMEM", "shmem/raw", "io.github.panampi.shmem.raw", "shmem_h", "p?shmem_\\w+|_?SHMEM_\\w+") {
        private static final Pattern UNUSED_TYPES = Pattern.compile(
                "p?shmem_(ctx_)?(uchar|ushort|ulonglong|u?int8|u?int16|size|ptrdiff|longdouble|complex[fd])_.*|.*128.*");
        private static final Pattern TRANSFER =
                Pattern.compile("p?shmem_(?:ctx_)?(?:[a-z0-9]+_)?i?(put|get)(?:\\d+|mem)?(?:_signal)?(?:_nbi)?");

        @Override
        boolean hasNeutralCall(String function) {
            return !UNUSED_TYPES.matcher(function).matches();
        }

        @Override
        boolean isBuffer(Prototype function, Prototype.Parameter parameter) {
            Matcher transfer = TRANSFER.matcher(function.name());
            if (!transfer.matches()) {
                return false;
            }
            List<Prototype.Parameter> destinationThenSource = function.parameters().stream()
                    .filter(p -> p.type().isPointer())
                    .toList();
            return parameter.equals(destinationThenSource.get(transfer.group(1).equals("get") ? 0 : 1));
        }
    };

    private final String label;
    private final String directory;
    private final String rootPackage;
    private final String headerClass;
    private final Pattern allowList;

    Family(String label, String directory, String rootPackage, String headerClass, String allowList) {
        this.label = label;
        this.directory = directory;
        this.rootPackage = rootPackage;
        this.headerClass = headerClass;
        this.allowList = Pattern.compile(allowList);
    }

    /** Whether the typed API may need this function. */
    abstract boolean hasNeutralCall(String function);

    /** Whether the parameter is local user data, whose arena the linker must keep open during the call. */
    abstract boolean isBuffer(Prototype function, Prototype.Parameter parameter);

    boolean allows(String name) {
        return allowList.matcher(name).matches();
    }

    String label() {
        return label;
    }

    String headerClass() {
        return headerClass;
    }

    String rootPackage() {
        return rootPackage;
    }

    String neutralPackage() {
        return rootPackage + ".neutral";
    }

    Path generatedRoot() {
        return Path.of(directory, "src", "generated");
    }
}
