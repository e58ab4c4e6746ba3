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
    EQ,
    /** It differs ({@code SHMEM_CMP_NE}). */
    NE,
    /** It is greater ({@code SHMEM_CMP_GT}). */
    GT,
    /** It is greater or equal ({@code SHMEM_CMP_GE}). */
    GE,
    /** It is less ({@code SHMEM_CMP_LT}). */
    LT,
    /** It is less or equal ({@code SHMEM_CMP_LE}). */
    LE;

    /** The libraries number these differently, and a program may name one before any is loaded. */
    int code() {
        return switch (this) {
            case EQ -> SHMEM_CMP_EQ;
            case NE -> SHMEM_CMP_NE;
            case GT -> SHMEM_CMP_GT;
            case GE -> SHMEM_CMP_GE;
            case LT -> SHMEM_CMP_LT;
            case LE -> SHMEM_CMP_LE;
        };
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
