package io.github.panampi.generator;

/** How a neutral call passes a C value. */
enum Carrier {
    VOID("void", "", "void"),
    BYTE("byte", "JAVA_BYTE", "C_CHAR"),
    SHORT("short", "JAVA_SHORT", "C_SHORT"),
    INT("int", "JAVA_INT", "C_INT"),
    LONG("long", "JAVA_LONG", "C_LONG"),
    FLOAT("float", "JAVA_FLOAT", "C_FLOAT"),
    DOUBLE("double", "JAVA_DOUBLE", "C_DOUBLE"),
    /** A pointer, passed as its address. */
    POINTER("long", "JAVA_LONG", "C_POINTER"),
    /** User data, passed as a segment. */
    BUFFER("MemorySegment", "ADDRESS", "C_POINTER"),
    /** An MPI handle that is an int in MPICH and a pointer elsewhere. */
    HANDLE("long", "HANDLE", "C_POINTER");

    private final String javaType;
    private final String layout;
    private final String jextractLayout;

    Carrier(String javaType, String layout, String jextractLayout) {
        this.javaType = javaType;
        this.layout = layout;
        this.jextractLayout = jextractLayout;
    }

    static Carrier of(Prototype.Type type) {
        if (type.isPointer() || type.base().endsWith("_function")) {
            return POINTER;
        }
        return switch (type.base().replaceFirst("^(un)?signed |^u(?=int\\d)", "")) {
            case "void" -> VOID;
            case "char", "int8_t" -> BYTE;
            case "short", "int16_t" -> SHORT;
            case "int", "int32_t", "MPI_Fint", "MPI_T_cb_safety" -> INT;
            case "long", "long long", "int64_t", "size_t", "ptrdiff_t", "MPI_Aint", "MPI_Count", "MPI_Offset" -> LONG;
            case "float" -> FLOAT;
            case "double" -> DOUBLE;
            case "MPI_Comm", "MPI_Datatype", "MPI_Errhandler", "MPI_Group", "MPI_Info" -> HANDLE;
            case "MPI_Message", "MPI_Op", "MPI_Request", "MPI_Session", "MPI_Win" -> HANDLE;
            case "MPI_File", "shmem_ctx_t", "shmem_team_t", "MPI_T_enum", "MPI_T_cvar_handle" -> POINTER;
            case "MPI_T_pvar_handle", "MPI_T_pvar_session", "MPI_T_event_instance", "MPI_T_event_registration" ->
                POINTER;
            default -> throw new GeneratorException("no neutral form is known for the C type " + type);
        };
    }

    String javaType() {
        return javaType;
    }

    /** The layout's name in the generated source. */
    String layout() {
        return layout;
    }

    /** The layout that jextract must have chosen for this ABI, with {@code long long} counted as {@code long}. */
    String lower(Header abi) {
        return this == HANDLE && abi.hasIntHandles() ? INT.jextractLayout : jextractLayout;
    }
}
