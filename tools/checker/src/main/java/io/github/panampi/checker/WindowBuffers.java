package io.github.panampi.checker;

import io.github.panampi.checker.Sites.Function;
import io.github.panampi.checker.Sites.Located;
import io.github.panampi.checker.log.Site;
import io.github.panampi.checker.log.Words;
import io.github.panampi.tool.BufferInfo;
import io.github.panampi.tool.Interceptor;
import io.github.panampi.tool.Invocation;
import io.github.panampi.tool.NativeFunction;
import io.github.panampi.tool.Transfer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;

/** Sees to it that the buffer of a window's put, get or accumulate is left alone until the next flush or end of an epoch. */
final class WindowBuffers {
    /** Only the first of an epoch are followed, since there may be millions. */
    private static final int MOST_FOLLOWED = 64;

    private static final Set<String> STARTING =
            Set.of("MPI_Put", "MPI_Put_c", "MPI_Get", "MPI_Get_c", "MPI_Accumulate", "MPI_Accumulate_c");

    /** The beginnings of their names. */
    private static final List<String> COMPLETING =
            List.of("MPI_Win_fence", "MPI_Win_flush", "MPI_Win_unlock", "MPI_Win_complete", "MPI_Win_free");

    private record Access(Located call, BufferInfo buffer, OptionalLong checksum) {}

    private final RankLog log;
    private final Map<Long, List<Access>> byWindow = new HashMap<>();

    WindowBuffers(RankLog log) {
        this.log = log;
    }

    /** Returns what to run before a function, if it starts or completes such operations. It does not pass the call on. */
    Optional<Interceptor> before(NativeFunction function) {
        if (STARTING.contains(function.name())) {
            Function as = new Function(function.name(), Site.Role.TEST, Site.Timing.BLOCKING);
            return Optional.of(call -> started(call, as));
        }
        return COMPLETING.stream().anyMatch(function.name()::startsWith)
                ? Optional.of(this::completed)
                : Optional.empty();
    }

    private synchronized void started(Invocation call, Function function) {
        List<Access> accesses = byWindow.computeIfAbsent(call.comm().id(), _ -> new ArrayList<>());
        for (Transfer transfer : accesses.size() < MOST_FOLLOWED ? call.transfers() : List.<Transfer>of()) {
            // The library itself fills the buffer of a get, unless it has a copy.
            transfer.buffer()
                    .filter(buffer -> transfer.kind() == Transfer.Kind.PUT || buffer.copied())
                    .ifPresent(buffer -> accesses.add(new Access(
                            log.sites.locate(function, call, Invocation.NONE, List.of()), buffer, buffer.checksum())));
        }
    }

    private synchronized void completed(Invocation call) {
        List<Access> accesses = byWindow.remove(call.comm().id());
        for (Access access : accesses == null ? List.<Access>of() : accesses) {
            OptionalLong now = access.buffer.checksum();
            if (now.isPresent() && access.checksum.isPresent() && !now.equals(access.checksum)) {
                String rank = "\n\trank " + log.rank();
                String message = "a buffer has changed while its one-sided operation was in flight"
                        + rank + " starts it in " + Words.call(access.call.site()) + access.call.line()
                        + rank + " completes it in " + call.function().name() + Sites.lineOf(call);
                log.tell(events -> events.mistake(message));
                return;
            }
        }
    }
}
