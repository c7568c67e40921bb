package dev.espalier.internal.tokenizer;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.aalto.WFCException;
import com.fasterxml.aalto.in.ByteBasedPNameTable;
import com.fasterxml.aalto.in.ByteSourceBootstrapper;
import com.fasterxml.aalto.in.ReaderConfig;
import com.fasterxml.aalto.in.XmlScanner;
import com.fasterxml.aalto.stax.InputFactoryImpl;
import com.fasterxml.aalto.stax.StreamReaderImpl;
import com.fasterxml.aalto.util.CharsetNames;
import dev.espalier.Location;
import dev.espalier.internal.text.Chars;
import java.io.CharConversionException;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.util.Map;
import java.util.regex.Pattern;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import org.codehaus.stax2.XMLInputFactory2;
import org.jspecify.annotations.Nullable;

/** Aalto on one document, with the checks that it lacks. They look at its buffer whenever that is refilled. */
final class AaltoReader extends StreamReaderImpl {
    /** The event at the end of the input, once more roots are expected. */
    static final int END_AFTER_ROOTS = XmlScanner.TOKEN_EOI;

    /** Those that it reads as bytes, and so can tell offsets in. */
    private static final Map<String, Charset> ENCODINGS = Map.of(
            CharsetNames.CS_UTF8, UTF_8, CharsetNames.CS_ISO_LATIN1, ISO_8859_1, CharsetNames.CS_US_ASCII, US_ASCII);

    /** A declaration, or a part of one, that changes nothing in a document and that Aalto can pass over. */
    private static final Pattern WITHOUT_EFFECT =
            Pattern.compile("<!--[^'\"\\]]*?-->|<!ELEMENT\\s[^>%]*+|<!ATTLIST\\s++[^\\s>%]++|>"
                    + "|\\s[^\\s<>%]++\\s++CDATA\\s++#(REQUIRED|IMPLIED)");

    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long HIGH_BITS = 0x8080808080808080L;

    /** Added to seven bits, this sets the eighth if they are above a space. */
    private static final long PAST_SPACE = 0x5F5F5F5F5F5F5F5FL;

    /** White space beyond this is left to Aalto, which also bounds the recursion that looks at it. */
    private static final int LONG_INDENT = 256;

    private static final int FEW_NAMES = 256;
    private static final int BUFFER_BYTES = 16_000;

    /** Aalto's state inside a root, a constant that it does not show. */
    private static final int IN_TREE = 1;

    /** Inside a root Aalto takes the input's end for an error if text comes last, so this is put after the text. */
    private static final byte[] LAST_TOKEN = "<!---->".getBytes(US_ASCII);

    private final MeteredInput input;

    /** Aalto counts its offsets from the buffer in which the XML declaration ends. */
    final long origin;

    private final StrictUtf8 utf8 = new StrictUtf8();
    private final AmpersandWatch ampersands = new AmpersandWatch();
    private final boolean utf8Encoded;
    private final @Nullable Charset plainEncoding;
    private final String declaration;
    private boolean bareAmpersand;
    private boolean expectsMoreRoots;
    private boolean finished;

    /** Reads the XML declaration, if there is one. */
    AaltoReader(InputFactoryImpl factory, MeteredInput input) throws XMLStreamException {
        super(ByteSourceBootstrapper.construct(withBuffer(configOf(factory)), input)
                .bootstrap());
        this.input = input;
        this.origin = input.bufferStart();
        this.utf8Encoded = CharsetNames.CS_UTF8.equals(getEncoding());
        afterRead(0);
        int length = getCurrentLocation().getCharacterOffset();
        boolean isOneLine = origin == 0 && _scanner.getCurrentLineNr() == 1;
        this.declaration = isOneLine ? new String(input.buffer(), 0, length, ISO_8859_1) : "";
        Charset known = "1.1".equals(getVersion()) ? null : ENCODINGS.get(getEncoding());
        this.plainEncoding = utf8Encoded || declaration.startsWith("<") ? known : null;
    }

    /** Makes a factory for documents in which the children of one element have so many names at most. */
    static InputFactoryImpl factory(int siblingNames, boolean reportsEntities) {
        InputFactoryImpl factory = new InputFactoryImpl();
        XmlInput.configure(factory);
        factory.setProperty(XMLInputFactory.IS_REPLACING_ENTITY_REFERENCES, !reportsEntities);
        // Text that nobody asks for is then never copied, and it stops before a DOCTYPE's declarations.
        factory.setProperty(XMLInputFactory2.P_LAZY_PARSING, true);

        // Aalto fills its name table so tightly that many names collide, and has only 255 chains for all that do.
        ByteBasedPNameTable table = new ByteBasedPNameTable(
                siblingNames > FEW_NAMES ? Integer.highestOneBit(Math.min(siblingNames, 1 << 14)) * 32 : FEW_NAMES * 8);
        // A table replaces the shared one only if it holds more names.
        table.addSymbol(ByteBasedPNameTable.calcHash('_'), "_", -1, '_', 0);
        ReaderConfig config = configOf(factory);
        config.setActualEncoding(CharsetNames.CS_UTF8);
        config.getBBSymbols();
        config.updateBBSymbols(table);
        return factory;
    }

    /** Aalto has no setting for the size of its buffer, but takes the last that was given back on this thread. */
    private static ReaderConfig withBuffer(ReaderConfig config) {
        config.freeFullBBuffer(config.allocFullBBuffer(BUFFER_BYTES));
        return config;
    }

    private static ReaderConfig configOf(InputFactoryImpl factory) {
        return factory.getNonSharedConfig(null, null, null, false, false);
    }

    /** Returns the encoding if it is one for Aalto, no byte order mark says otherwise, and the XML is of version 1.0. */
    @Nullable
    Charset plainEncoding() {
        return plainEncoding;
    }

    boolean isUtf8() {
        return utf8Encoded;
    }

    /**
     * Returns whether the current DOCTYPE has declarations of its own. Aalto has stopped at its end or at their [, and
     * must not be asked for them: a quote in a comment makes it read on and on.
     */
    boolean hasInternalSubset(boolean unlessBlank) {
        int at = (int) inBuffer(getCurrentLocation().getCharacterOffset() - 1L);
        byte[] bytes = input.buffer();
        if (at < 0 || bytes[at] == '>' || !unlessBlank) {
            return at < 0 || bytes[at] != '>';
        }
        do {
            at++;
        } while (at < input.bufferEnd() && Chars.isSpace((char) bytes[at]));
        return at == input.bufferEnd() || bytes[at] != ']';
    }

    /** Returns whether a document reads the same without these well-formed declarations of its DOCTYPE. */
    static boolean canPassOver(String internalSubset) {
        return WITHOUT_EFFECT.matcher(internalSubset).replaceAll("").isBlank();
    }

    /** Returns the attributes or the namespace declarations, whichever are more, of a tag that may be unfinished. */
    int attributesSoFar() {
        return Math.max(_scanner.getAttrCollector().getCount(), _scanner.getNsCount());
    }

    /** Returns the XML declaration as it is written, or nothing if there is none or it has line breaks. */
    String declaration() {
        return declaration;
    }

    /** Lets further roots follow the one that has just ended, which Aalto has no setting for. */
    void expectMoreRoots() {
        _parseState = IN_TREE;
        expectsMoreRoots = true;
    }

    /** Supplies the last bytes after the last root, once, and returns how many they are. */
    int finish(byte[] buffer, int offset) {
        if (!expectsMoreRoots || finished) {
            return 0;
        }
        finished = true;
        System.arraycopy(LAST_TOKEN, 0, buffer, offset, LAST_TOKEN.length);
        return LAST_TOKEN.length;
    }

    /** Returns where the input has ended, given the place after those last bytes. */
    Location beforeFinish(Location end) {
        return new Location(end.source(), end.line(), end.column() - LAST_TOKEN.length, "");
    }

    @Override
    protected void handleTreeEoi() throws XMLStreamException {
        if (!finished) {
            super.handleTreeEoi();
        }
    }

    /** Returns whether the last byte that Aalto has taken is the semicolon of a reference. */
    boolean isAfterReference() {
        int last = (int) inBuffer(getCurrentLocation().getCharacterOffset() - 1L);
        return last >= 0 && last < input.bufferEnd() && input.buffer()[last] == ';';
    }

    /**
     * Returns whether the current text is white space up to markup in the same buffer. Asking Aalto would make it decode
     * the text, and half of an indented document's events are such.
     *
     * @param fromLineBreak whether it must start with one
     */
    boolean isPlainlyBlank(boolean fromLineBreak) {
        byte[] bytes = input.buffer();
        long start = inBuffer(_scanner.getStartingByteOffset());
        if (start < 0 || (fromLineBreak && bytes[(int) start] != '\n' && bytes[(int) start] != '\r')) {
            return false;
        }
        return isBlankToMarkup(bytes, (int) start, Math.min((int) start + LONG_INDENT, input.bufferEnd() - Long.BYTES));
    }

    /** Takes eight bytes at once. That mostly settles it, and a loop would cost more to set up than to run. */
    private static boolean isBlankToMarkup(byte[] bytes, int at, int last) {
        if (at > last) {
            return false;
        }
        long word = (long) LONGS.get(bytes, at);
        long aboveSpace = (word | ((word & ~HIGH_BITS) + PAST_SPACE)) & HIGH_BITS;
        return aboveSpace == 0
                ? isBlankToMarkup(bytes, at + Long.BYTES, last)
                : (byte) (word >>> (Long.numberOfTrailingZeros(aboveSpace) - 7)) == '<';
    }

    /**
     * Returns whether an end tag plainly is the next event after the current text. A semicolon before the tag may end an
     * entity that Aalto has read with the text and is yet to report.
     */
    boolean isBeforeEndTag() throws XMLStreamException {
        int at = (int) inBuffer(_scanner.getEndingByteOffset());
        byte[] bytes = input.buffer();
        return at > 0 && at + 1 < input.bufferEnd() && bytes[at - 1] != ';' && bytes[at] == '<' && bytes[at + 1] == '/';
    }

    /** Returns the index of one of Aalto's offsets in the buffer, which is negative if that is gone. */
    private long inBuffer(long offset) {
        return offset + origin - input.bufferStart();
    }

    /** Looks at the buffer that Aalto has used up. */
    void beforeRead() throws IOException {
        if (!finished && findsBareAmpersand(true)) {
            throw new CharConversionException();
        }
    }

    void afterRead(int from) {
        if (utf8Encoded) {
            utf8.check(input.buffer(), from, input.bufferEnd(), input.bufferStart() - origin);
        }
    }

    private boolean findsBareAmpersand(boolean passed) {
        long token = inBuffer(_scanner.getStartingByteOffset());
        bareAmpersand = bareAmpersand || ampersands.findsBare(input.buffer(), token, input.bufferEnd(), passed);
        return bareAmpersand;
    }

    /** Returns the cause of a failure, if these checks know it better than Aalto does. */
    @Nullable
    String causeOf(Exception failure) {
        if (bareAmpersand || (failure instanceof WFCException && findsBareAmpersand(false))) {
            return Diagnosis.BARE_AMPERSAND;
        }
        return utf8.causeAt(getCurrentLocation().getCharacterOffset());
    }
}
