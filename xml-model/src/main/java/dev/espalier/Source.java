package dev.espalier;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.ByteArrayInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.CharBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;
import javax.xml.stream.XMLStreamReader;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stax.StAXSource;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.Node;

/**
 * A named document to read. Espalier opens and closes it, except a caller's stream or reader, which it reads once and leaves
 * open. Content that is compressed is decompressed, whatever its name: gzip always, and bzip2, xz and zstd with the
 * module {@code xml-archives}. Immutable, and safe to share unless it wraps one of those or a DOM.
 */
public final class Source {
    /** Opens a source's bytes anew. */
    @FunctionalInterface
    public interface Opener {
        /** Returns a stream that the caller closes. */
        InputStream open() throws IOException;
    }

    /** What the opener's bytes have already been through. */
    private enum Form {
        STORED,
        UNPACKED,
        DECODED
    }

    private static final Pattern COMPRESSED_ENDING = Pattern.compile("(?i)" + Packing.COMPRESSED_ENDINGS);

    /** Up to this size a file is read at once, since the calls of a stream would cost more than its bytes. */
    private static final int SMALL_FILE = 1 << 16;

    private final String name;
    private final Opener opener;
    private final @Nullable Path file;
    private final javax.xml.transform.@Nullable Source parsed;
    private final Form form;
    private final Framing framing;

    /** How the bytes were found to be stored when they were last opened, which spares {@link #file} a look. */
    private volatile @Nullable Packing packing;

    private Source(
            String name,
            Opener opener,
            @Nullable Path file,
            javax.xml.transform.@Nullable Source parsed,
            Form form,
            Framing framing) {
        this.name = requireNonNull(name, "name");
        this.opener = requireNonNull(opener, "opener");
        this.file = file;
        this.parsed = parsed;
        this.form = form;
        this.framing = requireNonNull(framing, "framing");
    }

    /** Returns a file. */
    public static Source of(Path file) {
        return of(file, isPipe(file));
    }

    static Source of(Path file, boolean isPipe) {
        Opener opener = isPipe ? new OneShot(() -> Files.newInputStream(file)) : () -> open(file);
        return new Source(file.toString(), opener, file, null, Form.STORED, Framing.NONE);
    }

    private static InputStream open(Path file) throws IOException {
        return Files.size(file) <= SMALL_FILE
                ? new ByteArrayInputStream(Files.readAllBytes(file))
                : Files.newInputStream(file);
    }

    private static boolean isPipe(Path file) {
        return !Files.isRegularFile(file) && Files.exists(file) && !Files.isDirectory(file);
    }

    /** Returns a caller's stream, named {@code stream}. It can be read only once. */
    public static Source of(InputStream stream) {
        requireNonNull(stream, "stream");
        return of("stream", new OneShot(() -> new FilterInputStream(stream) {
            @Override
            public void close() {
                // The caller opened it, so the caller closes it.
            }
        }));
    }

    /** Returns a caller's text, named {@code reader}. It can be read only once, and any encoding that it declares is ignored. */
    public static Source of(Reader reader) {
        requireNonNull(reader, "reader");
        return new Source("reader", new OneShot(() -> new Utf8Bytes(reader)), null, null, Form.DECODED, Framing.NONE);
    }

    /**
     * Returns the element at whose start tag a StAX reader stands, or its root if it has not started. The source is
     * named {@code stax}. Reading it leaves the reader at that element's end tag.
     *
     * @throws IllegalStateException if the reader stands anywhere else
     */
    public static Source of(XMLStreamReader reader) {
        StAXSource stax = new StAXSource(reader);
        return new Source(
                "stax", new OneShot(() -> TransformSources.serialize(stax)), null, stax, Form.STORED, Framing.NONE);
    }

    /** Returns a DOM document or element, named {@code dom}. It is not copied, so leave it unchanged. */
    public static Source of(Node node) {
        if (!(node instanceof Document || node instanceof Element)) {
            throw new IllegalArgumentException("A DOM source must be a Document or an Element, not " + node);
        }
        DOMSource dom = new DOMSource(node);
        return new Source("dom", () -> TransformSources.serialize(dom), null, dom, Form.STORED, Framing.NONE);
    }

    /**
     * Returns what a framework such as JAX-WS or Spring Web Services hands over, named by its system identifier. A
     * source that can only push its events, such as a {@code JAXBSource}, is read into a DOM now.
     */
    public static Source of(javax.xml.transform.Source source) {
        return TransformSources.toSource(source);
    }

    /** Returns bytes in memory, named {@code bytes}. They are not copied, so leave them unchanged. */
    public static Source of(byte[] bytes) {
        return of("bytes", () -> new ByteArrayInputStream(bytes));
    }

    /** Returns any other place that holds a document: a class path resource, an object store, a message. */
    public static Source of(String name, Opener opener) {
        return new Source(name, opener, null, null, Form.STORED, Framing.NONE);
    }

    /** Returns the text of a document, named {@code string}. Any encoding that the text declares is ignored. */
    public static Source ofString(String document) {
        Opener opener = () -> {
            // Unlike String.getBytes, an encoder refuses half a surrogate pair instead of writing '?'.
            var bytes = UTF_8.newEncoder().encode(CharBuffer.wrap(document.toCharArray()));
            return new ByteArrayInputStream(bytes.array(), bytes.arrayOffset(), bytes.limit());
        };
        return new Source("string", opener, null, null, Form.DECODED, Framing.NONE);
    }

    /** Returns this source under the name that errors and the {@code _source} column should show. */
    public Source named(String name) {
        return new Source(name, opener, file, parsed, form, framing);
    }

    /** Returns this source with a framing of its own, which applies in place of that of a schema's or flattener's builder. */
    public Source framed(Framing framing) {
        return new Source(name, opener, file, parsed, form, framing);
    }

    /** Returns this source, with a framing unless it has its own. */
    public Source framedByDefault(Framing usual) {
        return framing.equals(Framing.NONE) && !usual.equals(Framing.NONE) ? framed(usual) : this;
    }

    /** Returns this source as it is read from a copy of what {@link #open} gives. */
    public Source copiedTo(Source copy) {
        return new Source(name, copy.opener, copy.file, null, isDecoded() ? form : Form.UNPACKED, framing);
    }

    /** Returns what this source holds once it is decompressed with gzip. */
    public Source gunzipped() {
        Opener unpacked = () -> WholeGzip.open(opener.open());
        return new Source(name, isRepeatable() ? unpacked : new OneShot(unpacked), null, null, Form.STORED, framing);
    }

    /** Returns the name that errors and the {@code _source} column show. */
    public String name() {
        return name;
    }

    /** Returns the file whose bytes are exactly this source's, if there is one. */
    public Optional<Path> file() {
        if (file != null && packing == null && isRepeatable()) {
            try (InputStream in = opener.open()) {
                packing = Packing.peek(in, false).packing();
            } catch (IOException reportedWhenItIsRead) {
                return Optional.of(file);
            }
        }
        Packing known = packing;
        return known != null && known.isCompression() ? Optional.empty() : Optional.ofNullable(file);
    }

    /** Returns whether this is a file whose name has no ending of compression. Unlike {@link #file}, it opens nothing. */
    public boolean isNamedAsPlainFile() {
        return file != null && plainName().equals(name);
    }

    /** Returns the name without the ending of a compression, such as {@code .gz}. */
    public String plainName() {
        int dot = name.lastIndexOf('.');
        return dot >= 0 && COMPRESSED_ENDING.matcher(name.substring(dot + 1)).matches() ? name.substring(0, dot) : name;
    }

    /** Returns the file that holds the bytes, compressed or not, if there is one. */
    public Optional<Path> storedFile() {
        return Optional.ofNullable(isRepeatable() ? file : null);
    }

    InputStream openStored() throws IOException {
        return opener.open();
    }

    /** Returns whether the bytes are UTF-8 whatever the document declares, as they are for a string. */
    public boolean isDecoded() {
        return form == Form.DECODED;
    }

    /** Returns whether it can be opened more than once, which a caller's stream or a pipe cannot. */
    public boolean isRepeatable() {
        return !(opener instanceof OneShot);
    }

    /** Returns how the documents lie in it. */
    public Framing framing() {
        return framing;
    }

    /** Returns the DOM or the StAX reader that it is read from, if it is one. Only {@link #open()} serializes that. */
    public Optional<javax.xml.transform.Source> parsed() {
        return Optional.ofNullable(parsed);
    }

    /** Opens the bytes without using them up. */
    InputStream peek() throws IOException {
        return unpack(opener instanceof OneShot once ? once.peek() : opener.open());
    }

    /** Opens the bytes, decompressed; the caller closes the stream. */
    public InputStream open() throws IOException {
        return unpack(opener.open());
    }

    private InputStream unpack(InputStream bytes) throws IOException {
        if (form != Form.STORED) {
            return bytes;
        }
        Packing.Opened stored = Packing.peek(bytes, false);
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
