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
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * A named document to read. Espalier opens and closes it, except a caller's stream, which it reads once and leaves
 * open. Immutable, and safe to share unless it wraps a stream.
 */
public final class Source {
    /** Opens a source's bytes anew. */
    @FunctionalInterface
    public interface Opener {
        /** Returns a stream that the caller closes. */
        InputStream open() throws IOException;
    }

    private final String name;
    private final Opener opener;
    private final @Nullable Path file;
    private final boolean decoded;
    private final boolean repeatable;

    private Source(String name, Opener opener, @Nullable Path file, boolean decoded, boolean repeatable) {
        this.repeatable = repeatable;
        this.name = requireNonNull(name, "name");
        this.opener = requireNonNull(opener, "opener");
        this.file = file;
        this.decoded = decoded;
    }

    /** Returns a file, which is decompressed if its name ends in {@code .gz}. */
    public static Source of(Path file) {
        Source stored = new Source(file.toString(), () -> Files.newInputStream(file), file, false, !isPipe(file));
        return stored.name.toLowerCase(Locale.ROOT).endsWith(".gz") ? stored.gunzipped() : stored;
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
        return Optional.ofNullable(file);
    }

    /** Returns whether the bytes are UTF-8 whatever the document declares, as they are for a string. */
    public boolean isDecoded() {
        return decoded;
    }

    /** Returns whether it can be opened more than once, which a caller's stream or a pipe cannot. */
    public boolean isRepeatable() {
        return repeatable;
    }

    /** Opens the bytes; the caller closes the stream. */
    public InputStream open() throws IOException {
        return opener.open();
    }

    @Override
    public String toString() {
        return name;
    }
}
