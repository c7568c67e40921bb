package dev.espalier.build.internal.compose.tree;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.espalier.DocumentHead;
import dev.espalier.DocumentHead.LineEnd;
import dev.espalier.OutputOptions;
import dev.espalier.internal.xml.Aside;
import java.io.ByteArrayOutputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How a document that is being edited was written, which no parser tells.
 *
 * @param options its encoding, version and line ends, and whether it has a declaration
 * @param declaration the fields of that as they were spelled, or empty
 * @param hasMark whether it is UTF-8 and starts with a byte order mark
 * @param endsLine whether it ends in a line break
 */
public record Original(OutputOptions options, String declaration, boolean hasMark, boolean endsLine) {
    /** What a new document starts from. */
    public static final Original NONE = new Original(OutputOptions.DEFAULT, "", false, false);

    private static final Pattern DECLARATION =
            Pattern.compile("(?s)(?:\u00EF\u00BB\u00BF|\uFEFF)?\\s*+<\\?xml\\s++(.*?)\\?>");
    private static final Pattern ENCODING = Pattern.compile("encoding\\s*+=\\s*+[\"']([A-Za-z][\\w.-]*+)");

    /** Returns the declaration as it was spelled, unless some options make that untrue. */
    public Optional<Aside> declarationFor(OutputOptions chosen) {
        boolean holds = !declaration.isEmpty()
                && chosen.declaration()
                && chosen.encoding().equals(options.encoding())
                && Objects.equals(chosen.head().version(), options.head().version())
                && Objects.equals(chosen.head().standalone(), options.head().standalone());
        return holds
                ? Optional.of(new Aside(Aside.Kind.INSTRUCTION, "xml", declaration.replace("\r", "")))
                : Optional.empty();
    }

    /** Keeps the first and the last bytes that pass through it. */
    static final class Watcher extends FilterInputStream {
        private static final int KEPT = 1 << 16;

        private final ByteArrayOutputStream first = new ByteArrayOutputStream();
        private int lastTwo;

        Watcher(InputStream in) {
            super(in);
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
        }

        @Override
        public int read(byte[] bytes, int offset, int length) throws IOException {
            int count = in.read(bytes, offset, length);
            first.write(bytes, offset, Math.max(0, Math.min(count, KEPT - first.size())));
            for (int i = Math.max(0, count - 2); i < count; i++) {
                lastTwo = (lastTwo << 8 | (bytes[offset + i] & 0xFF)) & 0xFFFF;
            }
            return count;
        }

        @Override
        public boolean markSupported() {
            return false;
        }

        /** Returns what the bytes show, given what the parser has found in the declaration. */
        Original original(DocumentHead parsed) {
            String bytes = first.toString(ISO_8859_1);
            boolean littleEndian = bytes.startsWith("\u00FF\u00FE") || bytes.startsWith("<\0");
            boolean wide = littleEndian || bytes.startsWith("\u00FE\u00FF") || bytes.startsWith("\0<");
            String text = wide ? first.toString(littleEndian ? UTF_16LE : UTF_16BE) : bytes;
            Matcher declaration = DECLARATION.matcher(text);
            String fields = declaration.lookingAt() ? declaration.group(1) : "";
            Matcher named = ENCODING.matcher(fields);
            Charset declared =
                    named.find() && Charset.isSupported(named.group(1)) ? Charset.forName(named.group(1)) : null;
            Charset encoding = declared != null ? declared : wide ? UTF_16 : UTF_8;
            if (encoding.equals(UTF_16) && littleEndian && !fields.isEmpty()) {
                encoding = Charset.forName("x-UTF-16LE-BOM");
            }
            int lineFeed = text.indexOf('\n');
            LineEnd lineEnd = lineFeed > 0 && text.charAt(lineFeed - 1) == '\r' ? LineEnd.CRLF : null;
            DocumentHead head =
                    new DocumentHead(parsed.version(), parsed.standalone(), lineEnd, List.of(), Map.of(), Map.of());
            return new Original(
                    OutputOptions.DEFAULT
                            .withHead(head)
                            .withEncoding(encoding.canEncode() ? encoding : UTF_8)
                            .withDeclaration(!fields.isEmpty()),
                    encoding.canEncode() ? fields : "",
                    bytes.startsWith("\u00EF\u00BB\u00BF"),
                    (littleEndian ? lastTwo >> 8 : lastTwo & 0xFF) == '\n');
        }
    }
}
