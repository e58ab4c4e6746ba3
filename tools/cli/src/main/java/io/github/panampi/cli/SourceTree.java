package io.github.panampi.cli;

import io.github.panampi.launch.LaunchException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.stream.StreamSupport;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.ForwardingJavaFileObject;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;

/** Gives the compiler the other files of a source tree without their byte order marks, which it would refuse. */
final class SourceTree extends ForwardingJavaFileManager<JavaFileManager> {
    private static final String BYTE_ORDER_MARK = "\uFEFF";

    SourceTree(JavaFileManager files) {
        super(files);
    }

    /** Reads UTF-8, or the UTF-16 that a mark announces. */
    static String read(Path file) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        short start = bytes.length < Short.BYTES ? 0 : ByteBuffer.wrap(bytes).getShort();
        Charset charset =
                start == (short) 0xFEFF || start == (short) 0xFFFE ? StandardCharsets.UTF_16 : StandardCharsets.UTF_8;
        try {
            String text = charset.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
            return text.startsWith(BYTE_ORDER_MARK) ? text.substring(1) : text;
        } catch (CharacterCodingException e) {
            throw new LaunchException(file + " is not UTF-8 text. Save it as UTF-8.");
        }
    }

    @Override
    public Iterable<JavaFileObject> list(
            Location location, String packageName, Set<JavaFileObject.Kind> kinds, boolean recurse) throws IOException {
        Iterable<JavaFileObject> files = super.list(location, packageName, kinds, recurse);
        if (!kinds.contains(JavaFileObject.Kind.SOURCE)) {
            return files;
        }
        return StreamSupport.stream(files.spliterator(), false)
                .map(file -> file.getKind() == JavaFileObject.Kind.SOURCE ? new Source(file) : file)
                .toList();
    }

    @Override
    public String inferBinaryName(Location location, JavaFileObject file) {
        return super.inferBinaryName(location, file instanceof Source source ? source.plain() : file);
    }

    @Override
    public boolean isSameFile(FileObject one, FileObject other) {
        return one.toUri().equals(other.toUri());
    }

    private static final class Source extends ForwardingJavaFileObject<JavaFileObject> {
        Source(JavaFileObject file) {
            super(file);
        }

        JavaFileObject plain() {
            return fileObject;
        }

        /** The compiler reports an IOException with the file's name, and would take any other for a bug of its own. */
        @Override
        public CharSequence getCharContent(boolean ignoreEncodingErrors) throws IOException {
            try {
                return read(Path.of(toUri()));
            } catch (LaunchException e) {
                throw new IOException(e.getMessage(), e);
            }
        }
    }
}
