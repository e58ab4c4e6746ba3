package mpi;

import io.github.panampi.memory.Buf;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Finds which bytes of a derived datatype's item hold data. */
final class Gaps {
    private Gaps() {}

    /** Returns a layout as long as the extent, with bytes where the data is and padding elsewhere. */
    static MemoryLayout layoutOf(io.github.panampi.mpi.Datatype type) throws MPIException {
        long from = type.lowerBound();
        if (from < 0
                || type.size() == 0
                || type.trueLowerBound() < from
                || type.trueLowerBound() + type.trueExtent() > from + type.extent()) {
            throw Errors.misuse(
                    MPI.ERR_TYPE,
                    "A UserFunction needs items that have data, lie side by side and start"
                            + " at no negative displacement, which those of " + type + " do not");
        }
        byte[] item = new byte[Math.toIntExact(from + type.extent())];
        byte[] ones = new byte[Math.toIntExact(type.size())];
        Arrays.fill(ones, (byte) 1);
        type.over(Buf.of(item), 1).copyFrom(ones);
        List<MemoryLayout> runs = new ArrayList<>();
        int begin = (int) from;
        for (int end = begin + 1; end <= item.length; end++) {
            if (end == item.length || item[end] != item[begin]) {
                runs.add(
                        item[begin] == 0
                                ? MemoryLayout.paddingLayout(end - begin)
                                : MemoryLayout.sequenceLayout(end - begin, ValueLayout.JAVA_BYTE));
                begin = end;
            }
        }
        return MemoryLayout.structLayout(runs.toArray(MemoryLayout[]::new));
    }
}
