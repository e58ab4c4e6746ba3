package io.github.panampi.shmem.internal.core;

import static java.lang.foreign.ValueLayout.JAVA_CHAR_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.memory.Type;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_ctx_double_g;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_ctx_double_p;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_ctx_float_g;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_ctx_float_p;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_ctx_int_g;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_ctx_int_p;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_ctx_long_g;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_ctx_long_p;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_ctx_schar_g;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_ctx_schar_p;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_ctx_short_g;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_ctx_short_p;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_double_g;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_double_p;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_float_g;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_float_p;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_int_g;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_int_p;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_long_g;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_long_p;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_schar_g;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_schar_p;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_short_g;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_short_p;
import java.util.Locale;

/** The types of symmetric elements. A value travels as the bits of a long, so that the layers above are written once. */
public enum Element {
    BYTE(1),
    SHORT(2),
    CHAR(2),
    INT(4),
    LONG(8),
    FLOAT(4),
    DOUBLE(8);

    public final int width;

    Element(int width) {
        this.width = width;
    }

    public long load(long address) {
        if (width == Long.BYTES) {
            return Mem.getLong(address);
        }
        return switch (this) {
            case BYTE -> Mem.getByte(address);
            case SHORT -> Mem.ALL.get(JAVA_SHORT_UNALIGNED, address);
            case CHAR -> Mem.ALL.get(JAVA_CHAR_UNALIGNED, address);
            default -> Mem.getInt(address);
        };
    }

    public void store(long address, long bits) {
        switch (this) {
            case BYTE -> Mem.putByte(address, (byte) bits);
            case SHORT, CHAR -> Mem.ALL.set(JAVA_SHORT_UNALIGNED, address, (short) bits);
            case INT, FLOAT -> Mem.putInt(address, (int) bits);
            case LONG, DOUBLE -> Mem.putLong(address, bits);
        }
    }

    public void put(long address, long bits, int pe) {
        switch (this) {
            case BYTE -> shmem_schar_p.call(address, (byte) bits, pe);
            case SHORT, CHAR -> shmem_short_p.call(address, (short) bits, pe);
            case INT -> shmem_int_p.call(address, (int) bits, pe);
            case LONG -> shmem_long_p.call(address, bits, pe);
            case FLOAT -> shmem_float_p.call(address, Float.intBitsToFloat((int) bits), pe);
            case DOUBLE -> shmem_double_p.call(address, Double.longBitsToDouble(bits), pe);
        }
    }

    public void put(long context, long address, long bits, int pe) {
        switch (this) {
            case BYTE -> shmem_ctx_schar_p.call(context, address, (byte) bits, pe);
            case SHORT, CHAR -> shmem_ctx_short_p.call(context, address, (short) bits, pe);
            case INT -> shmem_ctx_int_p.call(context, address, (int) bits, pe);
            case LONG -> shmem_ctx_long_p.call(context, address, bits, pe);
            case FLOAT -> shmem_ctx_float_p.call(context, address, Float.intBitsToFloat((int) bits), pe);
            case DOUBLE -> shmem_ctx_double_p.call(context, address, Double.longBitsToDouble(bits), pe);
        }
    }

    public long get(long address, int pe) {
        return switch (this) {
            case BYTE -> shmem_schar_g.call(address, pe);
            case SHORT, CHAR -> shmem_short_g.call(address, pe);
            case INT -> shmem_int_g.call(address, pe);
            case LONG -> shmem_long_g.call(address, pe);
            case FLOAT -> Float.floatToRawIntBits(shmem_float_g.call(address, pe));
            case DOUBLE -> Double.doubleToRawLongBits(shmem_double_g.call(address, pe));
        };
    }

    public long get(long context, long address, int pe) {
        return switch (this) {
            case BYTE -> shmem_ctx_schar_g.call(context, address, pe);
            case SHORT, CHAR -> shmem_ctx_short_g.call(context, address, pe);
            case INT -> shmem_ctx_int_g.call(context, address, pe);
            case LONG -> shmem_ctx_long_g.call(context, address, pe);
            case FLOAT -> Float.floatToRawIntBits(shmem_ctx_float_g.call(context, address, pe));
            case DOUBLE -> Double.doubleToRawLongBits(shmem_ctx_double_g.call(context, address, pe));
        };
    }

    public Type<?> type() {
        return switch (this) {
            case BYTE -> Type.BYTE;
            case SHORT -> Type.SHORT;
            case CHAR -> Type.CHAR;
            case INT -> Type.INT;
            case LONG -> Type.LONG;
            case FLOAT -> Type.FLOAT;
            case DOUBLE -> Type.DOUBLE;
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
