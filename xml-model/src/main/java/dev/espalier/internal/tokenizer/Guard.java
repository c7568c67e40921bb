package dev.espalier.internal.tokenizer;

import dev.espalier.EspalierException;
import dev.espalier.LimitException;
import dev.espalier.Location;
import dev.espalier.ReadLimits;
import dev.espalier.internal.xml.Limit;
import dev.espalier.internal.xml.NameCounter;
import dev.espalier.internal.xml.Xsi;
import java.util.Map;
import java.util.function.Supplier;
import javax.xml.stream.XMLStreamException;
import org.codehaus.stax2.XMLStreamReader2;
import org.jspecify.annotations.Nullable;

/** Enforces the {@link ReadLimits} on one document, the same way for both tokenizers. */
final class Guard {
    /** Tokenizers read ahead by a buffer or two, which must not count as part of a token. */
    private static final int READ_AHEAD = 1 << 15;

    private final ReadLimits limits;
    // Copies of the limits that every event is checked against.
    private final int maxNesting;
    private final int maxAttributes;
    private final int maxValueSize;

    private final MeteredInput input;
    private final Supplier<Location> location;
    private final @Nullable NameCounter names;
    private final Scopes scopes = new Scopes();

    // One of these two, once there is a tokenizer.
    private @Nullable AaltoReader aalto;
    private @Nullable Amplification amplification;

    private boolean countsNames = true;
    private boolean hasSeenXsi;
    private boolean moved;
    private long tokenStart;
    private int depth;
    private long tags;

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
    }

    /** Starts over with a tokenizer at the start of the document. */
    void watch(XMLStreamReader2 tokenizer) {
        aalto = tokenizer instanceof AaltoReader reader ? reader : null;
        amplification = aalto == null ? new Amplification(tokenizer, limits, input, location) : null;
        tokenStart = input.start();
        checkToken();
    }

    /** Notes that the DOCTYPE has been read. */
    void doctype() throws XMLStreamException {
        if (amplification != null) {
            amplification.doctype();
        }
    }

    boolean expandsEntities() {
        return amplification != null;
    }

    /** Notes that the tokenizer has finished a token. */
    void moved() {
        moved = true;
    }

    /** Checks the token that the tokenizer is in the middle of. */
    void checkToken() {
        if (Thread.currentThread().isInterrupted()) {
            throw new EspalierException(location.get(), "Interrupted", new InterruptedException());
        }
        // The prolog is kept in memory until it has decided the tokenizer, so all of it counts as one token.
        if (moved && !input.remembersStart()) {
            moved = false;
            tokenStart = input.count();
        } else if (input.count() - tokenStart > (long) maxValueSize + READ_AHEAD) {
            throw passed(Limit.VALUE_SIZE);
        }
        if (aalto != null && aalto.attributesSoFar() > maxAttributes) {
            throw passed(Limit.ATTRIBUTES);
        } else if (amplification != null) {
            amplification.followInput();
        }
    }

    void countNames(boolean counting) {
        countsNames = counting;
    }

    void startTag(XMLStreamReader2 tag, int attributes, int declarations) {
        moved = true;
        tags++;
        if (++depth > maxNesting || attributes > maxAttributes || declarations > 0 || amplification != null) {
            inspect(tag, attributes, declarations);
        }
        if (countsNames) {
            name(tag.getLocalName());
            for (int i = 0; i < attributes; i++) {
                name(tag.getAttributeLocalName(i));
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
            hasSeenXsi |= Xsi.NAMESPACE.equals(tag.getNamespaceURI(i));
        }
        if (amplification != null) {
            amplification.startTag(attributes);
        }
    }

    void endTag() {
        moved = true;
        tags++;
        if (depth == declaringDepth) {
            declaringDepth = scopes.leave(depth);
        }
        depth--;
    }

    int depth() {
        return depth;
    }

    /** Returns whether any tag has declared the {@code xsi} namespace. */
    boolean hasSeenXsi() {
        return hasSeenXsi;
    }

    /** Returns how many start and end tags the source has had. */
    long tags() {
        return tags;
    }

    Map<String, String> namespaces() {
        return scopes.bindings();
    }

    /** Counts the tags and names that another guard has seen in a stretch of this source, unless the names are too many. */
    boolean absorb(Guard other, long tagsInStretch) {
        boolean fits = names == null || other.names == null || names.absorb(other.names);
        tags += fits ? tagsInStretch : 0;
        return fits;
    }

    void text(int length) {
        if (amplification != null) {
            amplification.count(length);
        }
    }

    /** Checks a comment or processing instruction that is kept in memory. */
    void kept(int length) {
        valueSize(length);
        text(length);
    }

    void name(@Nullable String name) {
        if (names != null && name != null && !names.admits(name)) {
            throw passed(Limit.NAMES);
        }
    }

    void valueSize(int length) {
        if (length > maxValueSize) {
            throw passed(Limit.VALUE_SIZE);
        }
    }

    /** Returns the error for a failure of the tokenizer, if that is about one of the limits that it was given. */
    @Nullable
    LimitException limitBehind(Exception failure) {
        // Woodstox throws a subclass for everything else.
        return amplification != null && failure.getClass() == XMLStreamException.class
                ? passed(amplification.limitNamedBy(String.valueOf(failure.getMessage())))
                : null;
    }

    private LimitException passed(Limit limit) {
        return limit.passed(limits, location.get());
    }
}
