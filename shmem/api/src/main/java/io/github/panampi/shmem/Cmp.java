package io.github.panampi.shmem;

import static io.github.panampi.shmem.raw.neutral.Constants.SHMEM_CMP_EQ;
import static io.github.panampi.shmem.raw.neutral.Constants.SHMEM_CMP_GE;
import static io.github.panampi.shmem.raw.neutral.Constants.SHMEM_CMP_GT;
import static io.github.panampi.shmem.raw.neutral.Constants.SHMEM_CMP_LE;
import static io.github.panampi.shmem.raw.neutral.Constants.SHMEM_CMP_LT;
import static io.github.panampi.shmem.raw.neutral.Constants.SHMEM_CMP_NE;

/** How an element must compare with a value to end a wait. Both are signed. */
public enum Cmp {
    /** The element equals the value ({@code SHMEM_CMP_EQ}). */
    EQ(SHMEM_CMP_EQ),
    /** It differs ({@code SHMEM_CMP_NE}). */
    NE(SHMEM_CMP_NE),
    /** It is greater ({@code SHMEM_CMP_GT}). */
    GT(SHMEM_CMP_GT),
    /** It is greater or equal ({@code SHMEM_CMP_GE}). */
    GE(SHMEM_CMP_GE),
    /** It is less ({@code SHMEM_CMP_LT}). */
    LT(SHMEM_CMP_LT),
    /** It is less or equal ({@code SHMEM_CMP_LE}). */
    LE(SHMEM_CMP_LE);

    final int code;

    Cmp(int code) {
        this.code = code;
    }

    boolean holds(long element, long value) {
        return switch (this) {
            case EQ -> element == value;
            case NE -> element != value;
            case GT -> element > value;
            case GE -> element >= value;
            case LT -> element < value;
            case LE -> element <= value;
        };
    }
}
