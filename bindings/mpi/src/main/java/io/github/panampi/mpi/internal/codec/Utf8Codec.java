package io.github.panampi.mpi.internal.codec;

import io.github.panampi.mpi.Codec;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;

/** UTF-8 that reports what {@link String}'s own conversions would replace without a word. */
public enum Utf8Codec implements Codec<String> {
    INSTANCE;

    @Override
    public byte[] encode(String text) throws IOException {
        CharBuffer chars = CharBuffer.wrap(text.toCharArray());
        try {
            ByteBuffer bytes = StandardCharsets.UTF_8.newEncoder().encode(chars);
            byte[] encoded = new byte[bytes.remaining()];
            bytes.get(encoded);
            return encoded;
        } catch (CharacterCodingException e) {
            throw new IOException("The text has an unpaired surrogate at index " + chars.position(), e);
        }
    }

    @Override
    public String decode(byte[] message) throws IOException {
        ByteBuffer bytes = ByteBuffer.wrap(message);
        try {
            return StandardCharsets.UTF_8.newDecoder().decode(bytes).toString();
        } catch (CharacterCodingException e) {
            throw new IOException("The message is not UTF-8 at byte " + bytes.position(), e);
        }
    }
}
