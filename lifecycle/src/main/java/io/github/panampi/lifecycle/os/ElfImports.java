package io.github.panampi.lifecycle.os;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.lang.foreign.ValueLayout.JAVA_SHORT;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.util.Map;

/** Changes what one loaded library sees for a symbol, by writing to its global offset table. For 64-bit ELF. */
final class ElfImports {
    private static final int E_SHOFF = 0x28;
    private static final int E_SHNUM = 0x3c;
    private static final long SECTION_BYTES = 64;
    private static final int SH_TYPE = 4;
    private static final int SH_OFFSET = 24;
    private static final int SH_SIZE = 32;
    private static final int SH_LINK = 40;
    private static final int SHT_RELA = 4;
    private static final long RELOCATION_BYTES = 24;
    private static final int R_SYMBOL = 12;
    private static final long SYMBOL_BYTES = 24;
    private static final int PROT_READ_WRITE = 3;

    private ElfImports() {}

    static void redirect(OperatingSystem.Image library, Map<String, Long> addresses) {
        try (Arena arena = Arena.ofConfined();
                FileChannel channel = FileChannel.open(library.file())) {
            MemorySegment elf = channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size(), arena);
            for (int i = 0; i < elf.get(JAVA_SHORT, E_SHNUM); i++) {
                if (header(elf, i).get(JAVA_INT, SH_TYPE) == SHT_RELA) {
                    redirect(elf, i, addresses, library.base());
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot read " + library.file(), e);
        }
    }

    private static void redirect(MemorySegment elf, int section, Map<String, Long> addresses, long base) {
        int symbolSection = header(elf, section).get(JAVA_INT, SH_LINK);
        int[] symbols = contents(elf, symbolSection).toArray(JAVA_INT);
        byte[] names =
                contents(elf, header(elf, symbolSection).get(JAVA_INT, SH_LINK)).toArray(JAVA_BYTE);
        int[] relocations = contents(elf, section).toArray(JAVA_INT);
        for (long at = 0; at < (long) relocations.length * Integer.BYTES; at += RELOCATION_BYTES) {
            int index = relocations[(int) ((at + R_SYMBOL) / Integer.BYTES)];
            Long address = index == 0
                    ? null
                    : addresses.get(name(names, symbols[(int) (index * SYMBOL_BYTES / Integer.BYTES)]));
            if (address != null) {
                write(base + contents(elf, section).get(JAVA_LONG, at), address);
            }
        }
    }

    private static String name(byte[] names, int start) {
        int end = start;
        while (names[end] != 0) {
            end++;
        }
        return new String(names, start, end - start, StandardCharsets.ISO_8859_1);
    }

    private static MemorySegment header(MemorySegment elf, int section) {
        return elf.asSlice(elf.get(JAVA_LONG, E_SHOFF) + section * SECTION_BYTES, SECTION_BYTES);
    }

    private static MemorySegment contents(MemorySegment elf, int section) {
        MemorySegment header = header(elf, section);
        return elf.asSlice(header.get(JAVA_LONG, SH_OFFSET), header.get(JAVA_LONG, SH_SIZE));
    }

    /** The page stays writable: with lazy binding it may hold slots that the loader has yet to fill. */
    private static void write(long slot, long value) {
        long pageSize = (int) Libc.call(Libc.function("getpagesize"), 0, 0, 0);
        if ((int) Libc.call(Libc.function("mprotect"), slot & -pageSize, pageSize, PROT_READ_WRITE) != 0) {
            throw new IllegalStateException("The system refuses to make a library's offset table writable");
        }
        MemorySegment.ofAddress(slot).reinterpret(Long.BYTES).set(JAVA_LONG, 0, value);
    }
}
