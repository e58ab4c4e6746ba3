package io.github.panampi.shmem.internal.decoding;

import static io.github.panampi.shmem.internal.core.Native.RUNTIME;
import static io.github.panampi.shmem.raw.neutral.Constants.SHMEM_TEAM_INVALID;
import static io.github.panampi.shmem.raw.neutral.Constants.SHMEM_TEAM_WORLD;
import static io.github.panampi.tool.Invocation.NONE;

import io.github.panampi.lifecycle.os.Libc;
import io.github.panampi.lifecycle.places.ShmemPlaces;
import io.github.panampi.lifecycle.tools.DecodedCall;
import io.github.panampi.lifecycle.tools.Identities;
import io.github.panampi.lifecycle.tools.LibraryFamily;
import io.github.panampi.lifecycle.tools.Prototype;
import io.github.panampi.lifecycle.tools.Signatures;
import io.github.panampi.memory.Type;
import io.github.panampi.tool.CommInfo;
import io.github.panampi.tool.NativeFunction;
import io.github.panampi.tool.Operator;
import io.github.panampi.tool.Transfer.Kind;
import io.github.panampi.tool.TypeSignature;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Reads peers and bytes out of a routine's arguments, for tools. Its name tells what it does, and with which type. */
public final class RoutineDecoder implements LibraryFamily.Decoder {
    private static final Pattern BITS = Pattern.compile("[a-z](8|16|32|64|128)(_signal)?(_nbi)?$");

    private static final Pattern REDUCTION = Pattern.compile("_(sum|prod|min|max|and|or|xor)_(to_all|reduce)$");
    private static final String ON_ALL_PES = ".*_((barrier|sync)_all|(m|c|re)alloc|malloc_with_hints|align|free)";
    private static final Map<List<Integer>, CommInfo> ACTIVE_SETS = new ConcurrentHashMap<>();

    /** The first that matches holds. */
    private enum Shape {
        EXCHANGE(".*_(fetch_(add|inc|and|or|xor)|swap|cswap|fadd|finc)"),
        PUT(".*_(p|i?put|(atomic_)?(set|add|inc)|atomic_(and|or|xor))"),
        GET(".*_(g|i?get|fetch)"),
        BROADCAST(".*_broadcast"),
        COLLECT(".*_collect"),
        FCOLLECT(".*_fcollect"),
        ALL_TO_ALL(".*_alltoalls?"),
        REDUCE(".*_(to_all|reduce)"),
        NO_DATA(".*");

        private final String names;

        Shape(String names) {
            this.names = names;
        }

        static Shape of(String name) {
            String operation = name.replaceAll("(mem|8|16|32|64|128)?(_signal)?(_nbi)?$", "");
            for (Shape shape : values()) {
                if (operation.matches(shape.names)) {
                    return shape;
                }
            }
            return NO_DATA;
        }
    }

    private final Shape shape;
    private final NativeFunction.Kind kind;
    private final Operator operator;
    private final TypeSignature datatype;
    private final long elementBytes;
    private final boolean onTeam;
    private final int count;
    private final int pe;
    private final int root;
    /** The first of the three arguments that give an active set. */
    private final int activeSet;

    public RoutineDecoder(Prototype function) {
        pe = function.named("pe");
        root = function.named("PE_root");
        activeSet = function.named("PE_start");
        count = function.named("len", "nelems", "nlong", "nreduce");
        onTeam = function.typed("shmem_team_t") >= 0;
        shape = pe >= 0 || activeSet >= 0 || onTeam ? Shape.of(function.name()) : Shape.NO_DATA;
        elementBytes = elementBytes(function);
        kind = kind(function.name());
        operator = operator(function.name());
        datatype = datatype(function.name());
    }

    private NativeFunction.Kind kind(String name) {
        if (activeSet >= 0
                || (onTeam && shape != Shape.NO_DATA)
                || name.matches(".*_(team_sync|team_split_.*)")
                || name.matches(ON_ALL_PES)) {
            return NativeFunction.Kind.COLLECTIVE;
        } else if (shape != Shape.NO_DATA) {
            return NativeFunction.Kind.ONE_SIDED;
        }
        return name.matches(".*_(wait.*|set_lock)") ? NativeFunction.Kind.SYNCHRONIZATION : NativeFunction.Kind.OTHER;
    }

    private static Operator operator(String name) {
        Matcher reduction = REDUCTION.matcher(name);
        return reduction.find() ? Operator.valueOf(reduction.group(1).toUpperCase(Locale.ROOT)) : Operator.NONE;
    }

    /** A routine that names only a width moves any type. */
    private TypeSignature datatype(String name) {
        if (name.matches(".*_(float|complexf)_.*")) {
            return Signatures.of(Type.FLOAT);
        } else if (name.matches(".*_(double|complexd)_.*")) {
            return Signatures.of(Type.DOUBLE);
        } else if (elementBytes == 1 || !name.matches(".*_(u?(short|int\\d*|long|longlong)|size|ptrdiff)_.*")) {
            return TypeSignature.BYTES;
        }
        return Signatures.of(elementBytes == 2 ? Type.SHORT : elementBytes == 4 ? Type.INT : Type.LONG);
    }

    @Override
    public NativeFunction.Kind kind() {
        return kind;
    }

    private static long elementBytes(Prototype function) {
        String pointer = function.types().stream()
                .filter(type -> type.endsWith("*"))
                .findFirst()
                .orElse("");
        Matcher bits = BITS.matcher(function.name());
        return switch (pointer.replace("*", "").replace("unsigned ", "").replace("signed ", "")) {
            case "void" -> bits.find() ? Integer.parseInt(bits.group(1)) / Byte.SIZE : 1;
            case "char", "int8_t", "uint8_t" -> 1;
            case "short", "int16_t", "uint16_t" -> 2;
            case "int", "float", "int32_t", "uint32_t" -> 4;
            default -> function.name().matches(".*_(longdouble|complexd)_.*") ? 16 : 8;
        };
    }

    @Override
    public boolean canWait() {
        return pe >= 0;
    }

    @Override
    public void before(DecodedCall call) {
        int named = pe >= 0 ? (int) call.get(pe) : root >= 0 ? member(call, (int) call.get(root)) : NONE;
        call.describe(named, NONE, kind == NativeFunction.Kind.COLLECTIVE ? members(call) : CommInfo.NONE);
        call.describe(operator);
        long bytes = elementBytes * (count < 0 ? 1 : call.get(count));
        switch (shape) {
            case PUT -> add(call, Kind.PUT, named, bytes);
            case GET -> add(call, Kind.GET, named, bytes);
            case EXCHANGE -> {
                add(call, Kind.PUT, named, bytes);
                add(call, Kind.GET, named, bytes);
            }
            case BROADCAST -> add(call, named == RUNTIME.rank().orElseThrow() ? Kind.SEND : Kind.RECEIVE, NONE, bytes);
            case COLLECT -> add(call, Kind.SEND, NONE, bytes);
            case FCOLLECT -> {
                add(call, Kind.SEND, NONE, bytes);
                addForEach(call, Kind.RECEIVE, bytes);
            }
            case ALL_TO_ALL -> {
                addForEach(call, Kind.SEND, bytes);
                addForEach(call, Kind.RECEIVE, bytes);
            }
            case REDUCE -> {
                add(call, Kind.SEND, NONE, bytes);
                add(call, Kind.RECEIVE, NONE, bytes);
            }
            case NO_DATA -> {}
        }
    }

    /** Only Sandia's library has teams that can be asked. A team is a routine's first argument. */
    private static boolean knowsTeam(DecodedCall call) {
        return RUNTIME.has(ShmemPlaces.MARK_OF_SANDIA) && call.get(0) != SHMEM_TEAM_INVALID;
    }

    /** Returns the PE at a position of the active set or the team. */
    private int member(DecodedCall call, int position) {
        if (!onTeam) {
            return (int) call.get(activeSet) + (position << call.get(activeSet + 1));
        }
        return knowsTeam(call) ? (int) ask("pshmem_team_translate_pe", call.get(0), position) : NONE;
    }

    private int memberCount(DecodedCall call) {
        if (!onTeam) {
            return (int) call.get(activeSet + 2);
        }
        return knowsTeam(call) ? (int) ask("pshmem_team_n_pes", call.get(0), 0) : 1;
    }

    private static long ask(String function, long team, int position) {
        return Libc.call(RUNTIME.function(function), team, position, SHMEM_TEAM_WORLD);
    }

    private CommInfo members(DecodedCall call) {
        if (RUNTIME.rank().isEmpty() || (onTeam && !knowsTeam(call))) {
            return CommInfo.NONE;
        }
        if (onTeam) {
            int[] pes = IntStream.range(0, memberCount(call))
                    .map(i -> member(call, i))
                    .toArray();
            return Identities.ofPes(pes, RUNTIME.size());
        }
        List<Integer> set = activeSet < 0
                ? List.of(0, 0, RUNTIME.size())
                : List.of((int) call.get(activeSet), (int) call.get(activeSet + 1), (int) call.get(activeSet + 2));
        return ACTIVE_SETS.computeIfAbsent(
                set,
                _ -> Identities.ofPes(
                        IntStream.range(0, Math.min(set.get(2), RUNTIME.size()))
                                .map(i -> set.get(0) + (i << set.get(1)))
                                .toArray(),
                        RUNTIME.size()));
    }

    private void addForEach(DecodedCall call, Kind way, long bytes) {
        for (int i = 0, size = memberCount(call); i < size; i++) {
            add(call, way, member(call, i), bytes);
        }
    }

    private void add(DecodedCall call, Kind way, int peer, long bytes) {
        call.ledger()
                .append(way, call.function(), call.comm(), peer, NONE, bytes)
                .typed(datatype);
    }

    @Override
    public void after(DecodedCall call) {
        if (onTeam && call.result() != 0) {
            call.ledger().truncate(0);
        }
    }
}
