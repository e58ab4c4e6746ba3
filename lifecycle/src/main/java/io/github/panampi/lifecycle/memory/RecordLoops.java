package io.github.panampi.lifecycle.memory;

import java.lang.constant.ConstantDescs;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Array;
import java.lang.reflect.UndeclaredThrowableException;
import org.jspecify.annotations.Nullable;

/** Packs and unpacks arrays of one record class. Only its {@link Specialized} copies are used. */
final class RecordLoops implements RecordForm.Loops {
    /** A store into a young array is much cheaper for the collector, so records are made in one, this many at a time. */
    private static final int BATCH = 256;

    private static final RecordForm.Parts PARTS = parts();
    private static final Class<?> TYPE = PARTS.type();
    private static final long SIZE = PARTS.size();
    private static final MethodHandle READER = PARTS.reader();
    private static final MethodHandle WRITER = PARTS.writer();
    private static final MethodHandle COMPLETE = PARTS.complete();

    RecordLoops() {}

    private static RecordForm.Parts parts() {
        try {
            return MethodHandles.classData(MethodHandles.lookup(), ConstantDescs.DEFAULT_NAME, RecordForm.Parts.class);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public int firstIncomplete(@Nullable Record[] records, int from, int to) {
        try {
            for (int i = from; i < to; i++) {
                if (!(boolean) COMPLETE.invokeExact(records[i])) {
                    return i;
                }
            }
            return -1;
        } catch (RuntimeException | Error e) {
            throw e;
        } catch (Throwable e) {
            throw new UndeclaredThrowableException(e);
        }
    }

    @Override
    public boolean pack(@Nullable Record[] records, int from, int count, long address) {
        try {
            boolean all = true;
            for (int i = 0; i < count; i++) {
                Record value = records[from + i];
                if ((boolean) COMPLETE.invokeExact(value)) {
                    WRITER.invokeExact(address + i * SIZE, value);
                } else {
                    // A slot that waits for its record must not carry an earlier message's bytes.
                    Mem.ALL.asSlice(address + i * SIZE, SIZE).fill((byte) 0);
                    all = false;
                }
            }
            return all;
        } catch (RuntimeException | Error e) {
            throw e;
        } catch (Throwable e) {
            throw new UndeclaredThrowableException(e);
        }
    }

    @Override
    public void unpack(long address, @Nullable Record[] records, int from, int count) {
        if (count == 1) {
            records[from] = read(address);
            return;
        }
        Record[] made = (Record[]) Array.newInstance(TYPE, Math.min(count, BATCH));
        for (int done = 0; done < count; ) {
            int length = Math.min(made.length, count - done);
            long start = address + done * SIZE;
            for (int i = 0; i < length; i++) {
                made[i] = read(start + i * SIZE);
            }
            System.arraycopy(made, 0, records, from + done, length);
            done += length;
        }
    }

    private static Record read(long address) {
        try {
            return (Record) READER.invokeExact(address);
        } catch (RuntimeException | Error e) {
            throw e;
        } catch (Throwable e) {
            throw new UndeclaredThrowableException(e);
        }
    }
}
