package io.github.panampi.profiler;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.panampi.tool.ToolContext;
import java.lang.reflect.Proxy;
import java.nio.ByteBuffer;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClockTest {
    private long firstBarrier;

    /** Returns a job whose rank 0 passes each barrier just when this rank does, by a clock that is ahead. */
    private ToolContext job(long ahead) {
        Class<?>[] type = {ToolContext.class};
        return (ToolContext) Proxy.newProxyInstance(getClass().getClassLoader(), type, (_, method, arguments) -> {
            if (!method.getName().equals("broadcast")) {
                return null;
            }
            ByteBuffer mine = ByteBuffer.wrap((byte[]) arguments[0]);
            ByteBuffer roots = ByteBuffer.allocate(mine.remaining());
            firstBarrier = mine.getLong(0);
            while (mine.hasRemaining()) {
                roots.putLong(mine.getLong() + ahead);
            }
            return roots.array();
        });
    }

    @ParameterizedTest
    @ValueSource(longs = {0, 1L << 50, -1L << 50})
    void timeCountsFromTheFirstBarrierWhateverRankZerosClockShows(long ahead) {
        Clock clock = new Clock(job(ahead));
        long start = firstBarrier;
        assertThat(clock.sinceStart(start + 1234)).isEqualTo(1234);

        clock.realign(job(ahead));

        assertThat(clock.sinceStart(start + 1234)).isEqualTo(1234);
    }
}
