package io.github.panampi.checker;

import io.github.panampi.checker.Sites.Described;
import io.github.panampi.checker.log.Memo;
import io.github.panampi.checker.log.Outcome;
import io.github.panampi.tool.Caller;
import io.github.panampi.tool.CommInfo;
import io.github.panampi.tool.Invocation;
import io.github.panampi.tool.Repeat;
import java.util.List;

/** Logs a blocking call as it was last time, unless some buffer is in flight that it could touch. */
record RepeatedCall(
        RankLog log, InFlight inFlight, Described described, CommInfo comm, List<Outcome> outcomes, Memo ending)
        implements Repeat {
    /** For a call that is not logged. */
    static final Repeat UNLOGGED = new Repeat() {
        @Override
        public boolean begin(Caller call) {
            return true;
        }

        @Override
        public void end() {}

        @Override
        public void endOtherwise(Invocation call) {}

        @Override
        public void refused() {}
    };

    @Override
    public boolean begin(Caller call) {
        if (!inFlight.isEmpty()) {
            return false;
        }
        log.begin(log.sites.locate(described, call), comm, Recorder.NO_REQUESTS, call);
        return true;
    }

    @Override
    public void end() {
        log.end(outcomes, ending);
    }

    @Override
    public void endOtherwise(Invocation call) {
        boolean failed = call.result() != 0;
        List<Outcome> received =
                failed ? List.of() : Recorder.received(call, described.site().role());
        log.end(failed, received);
        call.onRepeat(new RepeatedCall(log, inFlight, described, comm, received, new Memo()));
    }

    @Override
    public void refused() {
        log.end(true, List.of());
    }
}
