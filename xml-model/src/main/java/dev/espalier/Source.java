package dev.espalier;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.ByteArrayInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.CharBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A named document to read. Espalier opens and closes it, except a caller's stream, which it reads once and leaves
 * open. Content that is compressed is decompressed, whatever its name: gzip always, and bzip2, xz and zstd with the
 * module {@code xml-archives}. Immutable, and safe to share unless it wraps a stream.
 */
public final class Source {
    /** Opens a source's bytes anew. */
    @FunctionalInterface
    public interface Opener {
        /** Returns a stream that the caller closes. */
        InputStream open() throws IOException;
    }

    private static final Pattern COMPRESSED_NAME = Pattern.compile("(?i)\\.(" + Packing.COMPRESSED_ENDINGS + ")$");

    private final String name;
    private final Opener opener;
    private final @Nullable Path file;
    private final boolean decoded;
    private final boolean repeatable;

    /** How the bytes were found to be stored when they were last opened, which spares {@link #file} a look. */
    private volatile @Nullable Packing packing;

    private Source(String name, Opener opener, @Nullable Path file, boolean decoded, boolean repeatable) {
        this.repeatable = repeatable;
        this.name = requireNonNull(name, "name");
        this.opener = requireNonNull(opener, "opener");
        this.file = file;
        this.decoded = decoded;
    }

    /** Returns a file. */
    public static Source of(Path file) {
        return new Source(file.toString(), () -> Files.newInputStream(file), file, false, !isPipe(file));
    }

    private static boolean isPipe(Path file) {
        return !Files.isRegularFile(file) && Files.exists(file) && !Files.isDirectory(file);
    }

    /** Returns a caller's stream, named {@code stream}. It can be read only once. */
    public static Source of(InputStream stream) {
        AtomicBoolean read = new AtomicBoolean();
        Opener once = () -> {
            if (read.getAndSet(true)) {
                throw new IOException("a stream can be read only once; pass a file or bytes to read it again");
            }
            return new FilterInputStream(stream) {
                @Override
                public void close() {
                    // The caller opened it, so the caller closes it.
                }
            };
        };
        return new Source("stream", once, null, false, false);
    }

    /** Returns bytes in memory, named {@code bytes}. They are not copied, so leave them unchanged. */
    public static Source of(byte[] bytes) {
        return of("bytes", () -> new ByteArrayInputStream(bytes));
    }

    /** Returns any other place that holds a document: a class path resource, an object store, a message. */
    public static Source of(String name, Opener opener) {
        return new Source(name, opener, null, false, true);
    }

    /** Returns the text of a document, named {@code string}. Any encoding that the text declares is ignored. */
    public static Source ofString(String document) {
        Opener opener = () -> {
            // Unlike String.getBytes, an encoder refuses half a surrogate pair instead of writing '?'.
            var bytes = UTF_8.newEncoder().encode(CharBuffer.wrap(document.toCharArray()));
            return new ByteArrayInputStream(bytes.array(), bytes.arrayOffset(), bytes.limit());
        };
        return new Source("string", opener, null, true, true);
    }

    /** Returns this source under the name that errors and the {@code _source} column should show. */
    public Source named(String name) {
        return new Source(name, opener, file, decoded, repeatable);
    }

    /** Returns what this source holds once it is decompressed with gzip. */
    public Source gunzipped() {
        return new Source(name, () -> WholeGzip.open(opener.open()), null, false, repeatable);
    }

    /** Returns the name that errors and the {@code _source} column show. */
    public String name() {
        return name;
    }

    /** Returns the file whose bytes are exactly this source's, if there is one. */
    public Optional<Path> file() {
        if (file != null && packing == null && repeatable) {
            try (InputStream in = opener.open()) {
                packing = Packing.peek(in, false).packing();
            } catch (IOException reportedWhenItIsRead) {
                return Optional.of(file);
            }
        }
        Packing known = packing;
        return known != null && known.isCompression() ? Optional.empty() : Optional.ofNullable(file);
    }

    /** Returns the name without the ending of a compression, such as {@code .gz}. */
    public String plainName() {
        return COMPRESSED_NAME.matcher(name).replaceFirst("");
    }

    /** Returns the file that holds the bytes, compressed or not. */
    @Nullable
    Path storedFile() {
        return repeatable ? file : null;
    }

    InputStream openStored() throws IOException {
        return opener.open();
    }

    /** Returns whether the bytes are UTF-8 whatever the document declares, as they are for a string. */
    public boolean isDecoded() {
        return decoded;
    }

    /** Returns whether it can be opened more than once, which a caller's stream or a pipe cannot. */
    public boolean isRepeatable() {
        return repeatable;
    }

    /** Opens the bytes, decompressed; the caller closes the stream. */
    public InputStream open() throws IOException {
        Packing.Opened stored = Packing.peek(opener.open(), false);
        packing = stored.packing();
        Packing.Opened content = Packing.decompress(stored, false);
        // A download that failed at once would otherwise pass for a source without documents.
        if (stored.packing() == Packing.EMPTY && Packing.NAME.matcher(name).find()) {
            content.in().close();
            throw new IOException("it is empty, and so not a whole archive or compressed file");
        }
        return content.in();
    }

    @Override
    public String toString() {
        return name;
    }
}
