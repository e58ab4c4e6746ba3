package io.github.panampi.lifecycle.os;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The names in a 64-bit shared library, read without loading it. Any other file has none. */
public final class ElfSymbols {
    private static final int MAGIC = 0x464c457f;
    private static final int EI_CLASS = 4;
    private static final int ELFCLASS64 = 2;
    private static final int E_SHOFF = 0x28;
    private static final int E_SHNUM = 0x3c;
    private static final int HEADER_BYTES = 64;
    private static final int SH_TYPE = 4;
    private static final int SH_OFFSET = 24;
    private static final int SH_SIZE = 32;
    private static final int SH_LINK = 40;
    private static final int SHT_DYNAMIC = 6;
    private static final int SHT_DYNSYM = 11;
    private static final int DT_SONAME = 14;
    private static final int SYMBOL_INTS = 6;

    /** An MPI's tables take less than a hundredth of this. */
    private static final long LARGEST_TABLE = 64 << 20;

    private int[] symbols = {};
    private String names = "";
    private String soname = "";

    public ElfSymbols(Path path) {
        if (!Files.isRegularFile(path)) {
            return;
        }
        try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "r")) {
            ByteBuffer header = read(file, 0, HEADER_BYTES);
            if (header.getInt(0) == MAGIC && header.get(EI_CLASS) == ELFCLASS64) {
                long count = Short.toUnsignedInt(header.getShort(E_SHNUM));
                readTables(file, read(file, header.getLong(E_SHOFF), count * HEADER_BYTES));
            }
        } catch (IOException | IndexOutOfBoundsException damaged) {
            symbols = new int[0];
            names = "";
        }
    }

    private void readTables(RandomAccessFile file, ByteBuffer sections) throws IOException {
        long sonameAt = -1;
        for (int at = 0; at < sections.limit(); at += HEADER_BYTES) {
            if (sections.getInt(at + SH_TYPE) == SHT_DYNSYM) {
                ByteBuffer table = section(file, sections, at);
                symbols = new int[table.limit() / Integer.BYTES / SYMBOL_INTS * SYMBOL_INTS];
                table.asIntBuffer().get(symbols);
                byte[] text = section(file, sections, sections.getInt(at + SH_LINK) * HEADER_BYTES)
                        .array();
                names = new String(text, StandardCharsets.ISO_8859_1);
            } else if (sections.getInt(at + SH_TYPE) == SHT_DYNAMIC) {
                for (ByteBuffer table = section(file, sections, at); table.remaining() >= 2 * Long.BYTES; ) {
                    long tag = table.getLong();
                    long value = table.getLong();
                    sonameAt = tag == DT_SONAME ? value : sonameAt;
                }
            }
        }
        if (sonameAt >= 0) {
            soname = names.substring((int) sonameAt, names.indexOf(0, (int) sonameAt));
        }
    }

    private static ByteBuffer section(RandomAccessFile file, ByteBuffer sections, int at) throws IOException {
        return read(file, sections.getLong(at + SH_OFFSET), sections.getLong(at + SH_SIZE));
    }

    private static ByteBuffer read(RandomAccessFile file, long offset, long size) throws IOException {
        if (size < 0 || size > LARGEST_TABLE) {
            throw new IOException("A table of " + size + " bytes");
        }
        byte[] bytes = new byte[(int) size];
        file.seek(offset);
        file.readFully(bytes);
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    /** Returns the name by which programs refer to the library, or an empty string. */
    public String soname() {
        return soname;
    }

    /** Tells whether the library defines or uses a symbol, or depends on a library of that name. */
    public boolean mentions(String name) {
        return names.contains(name.concat("\0"));
    }

    public boolean defines(String symbol) {
        // A name may be stored as the end of a longer one, as MPI_Init is in PMPI_Init.
        String text = symbol.concat("\0");
        for (int at = names.indexOf(text); at >= 0; at = names.indexOf(text, at + 1)) {
            for (int i = 0; i < symbols.length; i += SYMBOL_INTS) {
                if (symbols[i] == at) {
                    int section = symbols[i + 1] >>> Short.SIZE;
                    return section != 0;
                }
            }
        }
        return false;
    }

    /** Tells whether the library defines some symbol whose name fits a pattern, or else whether it imports one. */
    public boolean any(boolean defined, Pattern name) {
        Matcher matcher = name.matcher(names);
        for (int i = 0; i < symbols.length; i += SYMBOL_INTS) {
            int end = symbols[i] < 0 ? -1 : names.indexOf(0, symbols[i]);
            if (end >= 0
                    && (symbols[i + 1] >>> Short.SIZE != 0) == defined
                    && matcher.region(symbols[i], end).matches()) {
                return true;
            }
        }
        return false;
    }
}
