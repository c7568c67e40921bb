package dev.espalier.internal.xml;

import com.ctc.wstx.api.WstxInputProperties;
import com.fasterxml.aalto.stax.StreamReaderImpl;
import dev.espalier.EspalierException;
import dev.espalier.LimitException;
import dev.espalier.Location;
import dev.espalier.ReadLimits;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import javax.xml.stream.XMLResolver;
import javax.xml.stream.XMLStreamException;
import org.codehaus.stax2.XMLStreamReader2;
import org.jspecify.annotations.Nullable;

/** Enforces the {@link ReadLimits} on one document, the same way for both tokenizers. */
final class Guard {
    /** What entities may expand to in any document, however small. */
    private static final long ALLOWANCE = 1_000_000;
    /** Tokenizers read ahead by a buffer or two, which must not count as part of a token. */
    private static final int READ_AHEAD = 1 << 15;
    /** What entities may expand to inside one token, where they are only roughly measured. */
    private static final long TOKEN_ALLOWANCE = 16_000_000;
    /** The attribute defaults of one element that are no amplification. */
    private static final int ORDINARY_DEFAULTS = 1_000;

    private static final int LONG_TOKEN = 1 << 18;

    private final ReadLimits limits;
    // Copies of the limits that every event is checked against.
    private final int maxNesting;
    private final int maxAttributes;
    private final int maxValueSize;

    private final MeteredInput input;
    private final Supplier<Location> location;
    private final @Nullable NameCounter names;
    private @Nullable XMLStreamReader2 tokenizer;
    private boolean expandsEntities;
    private boolean inInternalSubset;
    private boolean declaresEntities;
    private final Scopes scopes = new Scopes();
    private @Nullable NameCounter tagNames;
    private boolean moved;
    private long tokenStart;
    private long expanded;
    private int depth;

    /** The depth of the innermost element that declares a namespace. */
    private int declaringDepth;

    Guard(ReadLimits limits, MeteredInput input, Supplier<Location> location) {
        this.limits = limits;
        this.maxNesting = limits.maxNesting();
        this.maxAttributes = limits.maxAttributes();
        this.maxValueSize = limits.maxValueSize();
        this.input = input;
        this.location = location;
        // A small message has no room for too many names, and counting would be a good part of its cost.
        this.names = input.knownSize() > limits.maxNames() ? new NameCounter(limits.maxNames()) : null;
        this.tagNames = names;
        input.afterEachRead(this::checkToken);
    }

    /** Starts over with a tokenizer at the start of the document. */
    void watch(XMLStreamReader2 tokenizer) {
        this.tokenizer = tokenizer;
        expandsEntities = !(tokenizer instanceof StreamReaderImpl);
        tokenStart = 0;
        if (expandsEntities) {
            inInternalSubset = true;
            XMLResolver resolver = (XMLResolver) tokenizer.getProperty(WstxInputProperties.P_DTD_RESOLVER);
            tokenizer.setProperty(
                    WstxInputProperties.P_DTD_RESOLVER, (XMLResolver) (publicId, systemId, base, entity) -> {
                        inInternalSubset &= entity != null;
                        checkToken();
                        return resolver.resolveEntity(publicId, systemId, base, entity);
                    });
        }
        checkToken();
    }

    /** Notes that the DOCTYPE has been read. */
    void doctype(XMLStreamReader2 doctype) throws XMLStreamException {
        declaresEntities =
                String.valueOf(doctype.getDTDInfo().getDTDInternalSubset()).contains("<!ENTITY");
        inInternalSubset = false;
        checkToken();
    }

    /** Notes that the tokenizer has finished a token. */
    boolean expandsEntities() {
        return expandsEntities;
    }

    void moved() {
        moved = true;
    }

    private void checkToken() {
        if (Thread.currentThread().isInterrupted()) {
            throw new EspalierException(location.get(), "Interrupted", new InterruptedException());
        }
        // The prolog is kept in memory until it has decided the tokenizer, so all of it counts as one token.
        if (moved && !input.remembersStart()) {
            moved = false;
            tokenStart = input.count();
        } else if (input.count() - tokenStart > (long) limits.maxValueSize() + READ_AHEAD) {
            throw passed(Limit.VALUE_SIZE);
        }
        if (tokenizer instanceof StreamReaderImpl aalto) {
            if (aalto.getScanner().getAttrCollector().getCount() > limits.maxAttributes()
                    || aalto.getScanner().getNsCount() > limits.maxAttributes()) {
                throw passed(Limit.ATTRIBUTES);
            }
            if (input.count() - tokenStart > LONG_TOKEN
                    && input.count() % LONG_TOKEN < READ_AHEAD / 4
                    && !input.justRead(';')) {
                Diagnosis.refuseEndlessReference();
            }
        } else if (tokenizer != null) {
            followInput(tokenizer);
        }
    }

    /** Entities can explode inside one token, where only Woodstox can stop them, so its limits follow the input. */
    private void followInput(XMLStreamReader2 woodstox) {
        // In a DTD it limits only the number of expansions, none of which can be longer than what has been read.
        long expansions =
                inInternalSubset ? (TOKEN_ALLOWANCE + expansionBudget()) / (input.count() + 1) : expansionBudget();
        woodstox.setProperty(WstxInputProperties.P_MAX_ENTITY_COUNT, expansions);
        woodstox.setProperty(WstxInputProperties.P_MAX_TEXT_LENGTH, largestToken());
        woodstox.setProperty(WstxInputProperties.P_MAX_ATTRIBUTE_SIZE, largestToken());
    }

    private int largestToken() {
        return declaresEntities ? (int) Math.min(TOKEN_ALLOWANCE + expansionBudget(), maxValueSize) : maxValueSize;
    }

    private long expansionBudget() {
        return ALLOWANCE + input.count() * limits.maxAmplification();
    }

    void countNames(boolean counting) {
        tagNames = counting ? names : null;
    }

    void startTag(XMLStreamReader2 tag, int attributes) {
        moved = true;
        int declarations = tag.getNamespaceCount();
        if (++depth > maxNesting || attributes > maxAttributes || declarations > 0 || expandsEntities) {
            inspect(tag, attributes, declarations);
        }
        NameCounter counter = tagNames;
        if (counter != null) {
            count(counter, tag.getLocalName());
            for (int i = 0; i < attributes; i++) {
                count(counter, tag.getAttributeLocalName(i));
            }
        }
    }

    private void inspect(XMLStreamReader2 tag, int attributes, int declarations) {
        if (depth > maxNesting) {
            throw passed(Limit.NESTING);
        }
        if (attributes + declarations > maxAttributes) {
            throw passed(Limit.ATTRIBUTES);
        }
        if (declarations > 0) {
            scopes.enter(tag, depth);
            declaringDepth = depth;
        }
        for (int i = 0; i < declarations; i++) {
            name(tag.getNamespacePrefix(i));
            name(tag.getNamespaceURI(i));
        }

        if (expandsEntities) {
            int given = tag.getLocalName().length();
            long defaulted = 0;
            for (int i = 0; i < attributes; i++) {
                int length = tag.getAttributeValue(i).length() + 1;
                if (tag.isAttributeSpecified(i)) {
                    expand(length);
                } else {
                    defaulted += length;
                }
            }
            expand(given + Math.max(0, defaulted - ORDINARY_DEFAULTS));
        }
    }

    void endTag() {
        moved = true;
        if (depth-- == declaringDepth) {
            declaringDepth = scopes.leave(depth + 1);
        }
    }

    int depth() {
        return depth;
    }

    Map<String, String> namespaces() {
        return scopes.bindings();
    }

    /** Counts the names that another guard has seen in a stretch of this document, unless they are too many. */
    boolean absorb(Guard other) {
        return names == null || other.names == null || names.absorb(other.names);
    }

    /** Checks a piece of text, and returns whether it is inside the root element. */
    boolean text(XMLStreamReader2 text) {
        if (expandsEntities) {
            expand(text.getTextLength());
        }
        return depth > 0;
    }

    /** Checks a comment or processing instruction that is kept in memory. */
    void kept(int length) {
        valueSize(length);
        if (expandsEntities) {
            expand(length);
        }
    }

    void name(@Nullable String name) {
        if (names != null && name != null) {
            count(names, name);
        }
    }

    private void count(NameCounter counter, String name) {
        if (!counter.admits(name)) {
            throw passed(Limit.NAMES);
        }
    }

    void valueSize(int length) {
        if (length > maxValueSize) {
            throw passed(Limit.VALUE_SIZE);
        }
    }

    private void expand(long characters) {
        expanded += characters;
        if (expanded > expansionBudget()) {
            throw passed(Limit.AMPLIFICATION);
        }
    }

    /** Returns our limit that is behind a complaint of Woodstox, if one is. */
    Optional<LimitException> limitBehind(String complaint) {
        if (complaint.contains("Attribute limit")) {
            return Optional.of(passed(Limit.ATTRIBUTES));
        }
        if (complaint.contains("Text size limit") || complaint.contains("Maximum attribute size")) {
            return Optional.of(passed(largestToken() < maxValueSize ? Limit.AMPLIFICATION : Limit.VALUE_SIZE));
        }
        return complaint.contains("Maximum entity expansion")
                ? Optional.of(passed(Limit.AMPLIFICATION))
                : Optional.empty();
    }

    private LimitException passed(Limit limit) {
        return limit.passed(limits, location.get());
    }
}
