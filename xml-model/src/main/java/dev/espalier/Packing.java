package dev.espalier;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.regex.Pattern;

/** The ways in which documents come packed. The first bytes tell which, since names are often wrong. */
enum Packing {
    GZIP("\\x1F\\x8B"),
    /** bzip2, xz, zstd with or without a skippable frame first, LZ4 and Unix compress. */
    OTHER_COMPRESSION("BZh\\d(1AY&SY|\\x17rE8P)|\\xFD7zXZ\\x00|\\(\\xB5/\\xFD|[P-_]\\*M\\x18|\\x04\"M\\x18|\\x1F\\x9D"),
    ZIP("PK(\\x03\\x04|\\x05\\x06)"),
    SEVEN_ZIP("7z\\xBC\\xAF'\\x1C"),
    RAR("Rar!\\x1A\\x07"),
    TAR(".{257}ustar(\\x00|  \\x00)"),
    EMPTY("\\z"),
    NONE("");

    /** The endings of compressed files, as a regular expression. */
    static final String COMPRESSED_ENDINGS = "gz|bz2|xz|zst|lz4|z";

    static final Pattern NAME =
            Pattern.compile("(?i)\\.(" + COMPRESSED_ENDINGS + "|zip|tar|tgz|tbz2?|txz|tzst|7z|rar)$");

    /** Enough for all but tar, and little enough not to wait for more of a slow pipe. */
    private static final int SHORT_HEAD = 10;

    private static final int TAR_HEAD = 265;

    /** Web servers compress what is compressed already, but no honest file has more layers than this. */
    private static final int MOST_LAYERS = 4;

    private static final List<Packing> ALL = List.of(values());

    /** A stream at its start, with the packing of its bytes. */
    record Opened(InputStream in, Packing packing) {}

    @SuppressWarnings("ImmutableEnumChecker") // A pattern is immutable.
    private final Pattern signature;

    Packing(String signature) {
        this.signature = Pattern.compile(signature, Pattern.DOTALL);
    }

    /** Looks at the first bytes of a stream, and closes it if that fails. */
    static Opened peek(InputStream stream, boolean looksForTar) throws IOException {
        int size = looksForTar ? TAR_HEAD : SHORT_HEAD;
        try {
            InputStream in = stream;
            byte[] head;
            // The tokenizers read memory faster if they can tell that it is.
            if (stream instanceof ByteArrayInputStream) {
                in.mark(size);
                head = in.readNBytes(size);
                in.reset();
            } else {
                head = in.readNBytes(size);
                PushbackInputStream again = new PushbackInputStream(stream, size);
                again.unread(head);
                in = again;
            }
            return new Opened(in, of(new String(head, ISO_8859_1)));
        } catch (IOException | RuntimeException e) {
            stream.close();
            throw e;
        }
    }

    private static Packing of(String head) {
        return head.startsWith("<")
                ? NONE
                : ALL.stream()
                        .filter(packing -> packing.signature.matcher(head).lookingAt())
                        .findFirst()
                        .orElseThrow();
    }

    boolean isCompression() {
        return this == GZIP || this == OTHER_COMPRESSION;
    }

    boolean isArchive() {
        return !isCompression() && this != EMPTY && this != NONE;
    }

    /** Opens a source down to the document or archive in it. */
    static Opened contentOf(Source source) throws IOException {
        return decompress(peek(source.openStored(), true), true);
    }

    /** Takes every compression off a stream. */
    static Opened decompress(Opened stored, boolean looksForTar) throws IOException {
        Opened opened = stored;
        for (int layers = 0; opened.packing.isCompression(); layers++) {
            try {
                if (layers == MOST_LAYERS) {
                    throw new IOException("it is compressed more than " + MOST_LAYERS + " times over");
                }
                opened = peek(
                        opened.packing == GZIP
                                ? WholeGzip.open(opened.in)
                                : unpacker().decompress(opened.in),
                        looksForTar);
            } catch (IOException e) {
                opened.in.close();
                throw e;
            }
        }
        return opened;
    }

    static Unpacker unpacker() throws IOException {
        return Provided.UNPACKER.orElseThrow(() -> new IOException(
                "it is packed with neither gzip nor zip; add the module dev.espalier:xml-archives, or unpack it"));
    }

    /** Looks for the provider only when a file needs it. */
    private static final class Provided {
        static final Optional<Unpacker> UNPACKER = ServiceLoader.load(Unpacker.class, Unpacker.class.getClassLoader())
                .findFirst();
    }
}
