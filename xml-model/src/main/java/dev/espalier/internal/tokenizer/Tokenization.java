package dev.espalier.internal.tokenizer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.ctc.wstx.api.WstxInputProperties;
import com.ctc.wstx.exc.WstxUnexpectedCharException;
import com.fasterxml.aalto.UncheckedStreamException;
import com.fasterxml.aalto.WFCException;
import dev.espalier.EspalierException;
import dev.espalier.LimitException;
import dev.espalier.Location;
import dev.espalier.Source;
import dev.espalier.SyntaxException;
import java.io.IOException;
import java.nio.charset.Charset;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.codehaus.stax2.XMLStreamReader2;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the right tokenizer on the bytes of one source. The head of each document decides: Aalto for UTF-8, Latin-1
 * and ASCII without declarations that have an effect, or else Woodstox.
 */
final class Tokenization implements MeteredInput.Listener {
    /** What the source was opened with. */
    final XmlInput origin;

    /** That, or one with the entities of the DTD that the current document names. */
    XmlInput factories;

    final Source source;
    final Positions positions;
    final Asides asides = new Asides();
    final MeteredInput input;
    final Guard guard;

    private final @Nullable Charset givenEncoding;
    private final boolean mayUseAalto;
    private @Nullable XMLStreamReader2 tokenizer;

    // One of these two belongs to the tokenizer.
    private @Nullable AaltoReader aalto;
    private @Nullable StrictText decoded;

    private String encoding = UTF_8.name();
    private Location start;
    private boolean inProlog = true;

    /** Whether Aalto has met declarations in a DOCTYPE, and Woodstox has not got past them. */
    private boolean inSubset;

    /** Whether Woodstox has found that those declarations change nothing. */
    private boolean subsetIsIdle;

    private boolean hidesDefaults;
    private boolean hasChosenEntities;

    Tokenization(XmlInput factories, Source source, boolean mayUseAalto) throws IOException {
        this.origin = factories;
        this.factories = factories;
        this.source = source;
        this.positions = new Positions(source.name());
        this.start = new Location(source.name(), 1, 1, "");
        this.givenEncoding =
                source.isDecoded() ? UTF_8 : source.framing().encoding().orElse(null);
        this.mayUseAalto = mayUseAalto && (givenEncoding == null || givenEncoding.equals(UTF_8));
        this.input = new MeteredInput(source.open(), source.framing().isMultiDocument(), this);
        this.guard = new Guard(factories.limits(), input, this::location);
    }

    @Override
    public void beforeRead() throws IOException {
        if (aalto != null) {
            aalto.beforeRead();
        }
    }

    @Override
    public void afterRead(int from) {
        guard.checkToken();
        if (aalto != null) {
            aalto.afterRead(from);
        }
    }

    @Override
    public boolean readsOn(Concatenation documents) {
        if (!isAfterDocument()) {
            return documents.goOn();
        }
        // Starting a tokenizer takes as long as reading a small document, and the same declaration changes nothing.
        boolean repeats = aalto != null && documents.blankOut(aalto.declaration());
        if (repeats) {
            asides.repeatDeclaration();
        }
        return repeats;
    }

    private boolean isAfterDocument() {
        return !inProlog && guard.depth() == 0;
    }

    @Override
    public int finish(byte[] buffer, int offset) {
        return aalto == null || !isAfterDocument() ? 0 : aalto.finish(buffer, offset);
    }

    /** Returns the tokenizer, if it is Aalto. */
    @Nullable
    AaltoReader aalto() {
        return aalto;
    }

    /** Starts a tokenizer on the next document, and returns it at the root's start tag, or null if all is blank. */
    @Nullable
    XMLStreamReader2 startDocument() throws XMLStreamException, IOException {
        aalto = null;
        hasChosenEntities = false;
        subsetIsIdle = false;
        positions.continueAt(input.startAfterBlanks(start), 1, 1);
        XMLStreamReader2 started;
        try {
            started = mayUseAalto ? aaltoAtRoot() : null;
            started = started != null ? started : woodstoxAtRoot();
        } catch (XMLStreamException | RuntimeException e) {
            if (!(e instanceof EspalierException) && Diagnosis.isBlank(input, factories.limits())) {
                return null;
            }
            throw e;
        }
        inProlog = false;
        input.forgetStart();
        return started;
    }

    /** Returns null unless Aalto gets to the root's start tag and can read the rest. */
    private @Nullable AaltoReader aaltoAtRoot() throws IOException {
        try {
            AaltoReader reader = new AaltoReader(factories.aalto(), input);
            aalto = reader;
            use(reader);
            // Aalto fails on a namespace in Latin-1 that is not ASCII, and the source must then be read again.
            if (reader.plainEncoding() == null
                    || !(reader.isUtf8() || (givenEncoding == null && source.isRepeatable()))) {
                return null;
            }
            for (int event = reader.next(); event != XMLStreamConstants.START_ELEMENT; event = reader.next()) {
                inSubset = event == XMLStreamConstants.DTD
                        && !subsetIsIdle
                        && reader.hasInternalSubset(mayPassOverSubset());
                if (inSubset || (event == XMLStreamConstants.DTD && factories.appliesDtd())) {
                    return null;
                }
                if (event == XMLStreamConstants.DTD && takesOtherEntities(reader)) {
                    aalto = null;
                    input.restart();
                    return aaltoAtRoot();
                }
                asides.take(reader, event, true, guard);
            }
            return reader;
        } catch (XMLStreamException | UncheckedStreamException e) {
            // Woodstox knows more encodings, and otherwise meets the same fault.
            return null;
        }
    }

    private XMLStreamReader2 woodstoxAtRoot() throws XMLStreamException, IOException {
        aalto = null;
        input.restart();
        XMLStreamReader declaration = givenEncoding != null
                ? factories.woodstox().createXMLStreamReader(new StrictText(input, givenEncoding.name(), false))
                : factories.woodstox().createXMLStreamReader(input);
        encoding = givenEncoding != null ? givenEncoding.name() : declaration.getEncoding();
        input.restart();
        decoded = new StrictText(input, encoding, "1.1".equals(declaration.getVersion()));
        XMLStreamReader2 reader =
                (XMLStreamReader2) factories.woodstox().createXMLStreamReader(new SurrogateReferences(decoded));
        if (source.framing().isMultiDocument()) {
            reader.setProperty(WstxInputProperties.P_INPUT_PARSING_MODE, WstxInputProperties.PARSING_MODE_DOCUMENTS);
        }
        use(reader);
        for (int event = reader.next(); event != XMLStreamConstants.START_ELEMENT; event = reader.next()) {
            if (event == XMLStreamConstants.DTD) {
                String subset = requireNonNullElse(reader.getDTDInfo().getDTDInternalSubset(), "");
                subsetIsIdle = inSubset && mayPassOverSubset() && AaltoReader.canPassOver(subset);
                inSubset = false;
                if (subsetIsIdle) {
                    input.restart();
                    AaltoReader faster = aaltoAtRoot();
                    return faster != null ? faster : woodstoxAtRoot();
                }
                if (takesOtherEntities(reader)) {
                    return woodstoxAtRoot();
                }
                hidesDefaults = factories.hasDtd() && !factories.appliesDtd() && subset.isBlank();
            }
            asides.take(reader, event, true, guard);
        }
        return reader;
    }

    /** Woodstox must be able to take over later, and a document that is edited keeps its declarations. */
    private boolean mayPassOverSubset() {
        return source.isRepeatable() && !asides.keepsAll();
    }

    /** Returns whether a DOCTYPE calls for other factories, with which the document must then be started again. */
    private boolean takesOtherEntities(XMLStreamReader2 doctype) throws XMLStreamException {
        if (hasChosenEntities) {
            return false;
        }
        hasChosenEntities = true;
        XmlInput before = factories;
        factories = origin.forDoctype(source, doctype.getDTDInfo().getDTDSystemId());
        return !factories.equals(before);
    }

    private void use(XMLStreamReader2 reader) {
        tokenizer = reader;
        hidesDefaults = false;
        asides.startDocument();
        guard.watch(reader);
    }

    /** Notes the end tag of a root. */
    void endRoot() {
        asides.endRoot();
        if (aalto != null && source.framing().isMultiDocument()) {
            aalto.expectMoreRoots();
        }
    }

    /** Prepares for the document that follows the tokenizer's last, and returns false if there is none. */
    boolean nextDocument(XMLStreamReader2 ended) throws XMLStreamException {
        if (!input.goOnAtHead()) {
            return false;
        }
        start = positions.of(ended.getLocationInfo().getCurrentLocation());
        start = aalto == null ? start : aalto.beforeFinish(start);
        ended.close();
        inProlog = true;
        return true;
    }

    /** Returns how many attributes a tag has, without the defaults of a DTD that is the schema, which supplies those. */
    int attributeCount(XMLStreamReader2 tag) {
        int count = tag.getAttributeCount();
        while (hidesDefaults && count > 0 && !tag.isAttributeSpecified(count - 1)) {
            count--;
        }
        return count;
    }

    /**
     * Returns the text of one of the DTD's entities that Aalto has met.
     *
     * @throws WFCException if it has markup or is longer than its reference, and so is Woodstox's to expand
     */
    String characterEntity(String name) throws WFCException {
        String text = factories.entity(name);
        if (text == null || text.length() > name.length() + 2 || text.contains("<") || text.contains("&")) {
            throw new WFCException(
                    "Undeclared general entity " + name,
                    requireNonNull(tokenizer).getLocation());
        }
        return text;
    }

    /**
     * Returns whether Aalto has failed at something that Woodstox may know: half of a surrogate pair, a namespace in Latin-1,
     * or an entity or prefix that the DTD declares.
     */
    boolean isAaltoStuck(Exception thrown) {
        Exception failure = unwrap(thrown);
        boolean isTruncated = input.bufferEnd() == 0;
        return aalto != null
                && !inProlog
                && failure instanceof WFCException
                && !isTruncated
                && aalto.causeOf(failure) == null
                && (factories.hasEntities() || !aalto.isUtf8() || aalto.isAfterReference());
    }

    private static Exception unwrap(Exception thrown) {
        return thrown instanceof UncheckedStreamException && thrown.getCause() instanceof XMLStreamException lazy
                ? lazy
                : thrown;
    }

    /** Returns the error for whatever a tokenizer has thrown. They also throw unchecked exceptions on broken input. */
    EspalierException explain(Exception thrown) {
        Exception failure = unwrap(thrown);
        EspalierException known = failure instanceof EspalierException ours ? ours : guard.limitBehind(failure);
        if (known instanceof LimitException) {
            origin.dropNameTables();
        }
        if (known != null) {
            return known;
        }
        Location at = failure instanceof XMLStreamException located && located.getLocation() != null
                ? positions.of(located.getLocation())
                : tokenizer == null
                        ? positions.of(1, 0)
                        : positions.of(tokenizer.getLocationInfo().getCurrentLocation());
        String cause = aalto != null ? aalto.causeOf(failure) : decoded != null ? decoded.causeOf(failure) : null;
        if (cause == null && failure instanceof RuntimeException && isAfterDocument()) {
            cause = Diagnosis.BETWEEN_DOCUMENTS;
        }
        EspalierException error = Diagnosis.of(failure, cause, at, encoding, inProlog ? input : null);
        return inSubset && failure instanceof WstxUnexpectedCharException
                ? new SyntaxException(at, error.reason() + "." + Diagnosis.IN_DOCTYPE, failure)
                : error;
    }

    Location location() {
        if (tokenizer == null) {
            return Location.of(source.name());
        }
        // For Aalto a root starts with the white space before it, which may be on an earlier line.
        var from = tokenizer.getLocation();
        var to = aalto != null && guard.depth() == 1 && aalto.isStartElement() ? aalto.getCurrentLocation() : from;
        return positions.of(to.getLineNumber() > from.getLineNumber() ? to : from);
    }

    void close() {
        aalto = null;
        try (input) {
            if (tokenizer != null) {
                tokenizer.close();
            }
        } catch (IOException | XMLStreamException e) {
            throw new EspalierException(Location.of(source.name()), "Cannot close the source", e);
        }
    }
}
