package dev.espalier.internal.tokenizer;

import com.ctc.wstx.api.WstxInputProperties;
import dev.espalier.Location;
import dev.espalier.ReadLimits;
import dev.espalier.internal.xml.Limit;
import java.util.function.Supplier;
import javax.xml.stream.XMLResolver;
import javax.xml.stream.XMLStreamException;
import org.codehaus.stax2.XMLStreamReader2;

/** Keeps what a DTD's entities and defaults add to a document in proportion to its size. Only Woodstox expands them. */
final class Amplification {
    /** What entities may expand to in any document, however small. */
    private static final long ALLOWANCE = 1_000_000;
    /** What entities may expand to inside one token, where they are only roughly measured. */
    private static final long TOKEN_ALLOWANCE = 16_000_000;
    /** The attribute defaults of one element that are no amplification. */
    private static final int ORDINARY_DEFAULTS = 1_000;

    private final XMLStreamReader2 woodstox;
    private final ReadLimits limits;
    private final MeteredInput input;
    private final Supplier<Location> location;
    private boolean inInternalSubset = true;
    private boolean declaresEntities;
    private long expanded;

    Amplification(XMLStreamReader2 woodstox, ReadLimits limits, MeteredInput input, Supplier<Location> location) {
        this.woodstox = woodstox;
        this.limits = limits;
        this.input = input;
        this.location = location;

        XMLResolver resolver = (XMLResolver) woodstox.getProperty(WstxInputProperties.P_DTD_RESOLVER);
        woodstox.setProperty(WstxInputProperties.P_DTD_RESOLVER, (XMLResolver) (publicId, systemId, base, entity) -> {
            inInternalSubset &= entity != null;
            followInput();
            return resolver.resolveEntity(publicId, systemId, base, entity);
        });
    }

    /** Notes that the DOCTYPE has been read. */
    void doctype() throws XMLStreamException {
        declaresEntities = woodstox.getDTDInfo().getDTDSystemId() != null
                || String.valueOf(woodstox.getDTDInfo().getDTDInternalSubset()).contains("<!ENTITY");
        inInternalSubset = false;
        followInput();
    }

    /** Entities can explode inside one token, where only Woodstox can stop them, so its limits follow the input. */
    void followInput() {
        // In a DTD it limits only the number of expansions, none of which can be longer than what has been read.
        long expansions =
                inInternalSubset ? (TOKEN_ALLOWANCE + budget()) / (input.count() - input.start() + 1) : budget();
        woodstox.setProperty(WstxInputProperties.P_MAX_ENTITY_COUNT, expansions);
        woodstox.setProperty(WstxInputProperties.P_MAX_TEXT_LENGTH, largestToken());
        woodstox.setProperty(WstxInputProperties.P_MAX_ATTRIBUTE_SIZE, largestToken());
    }

    private int largestToken() {
        return declaresEntities
                ? (int) Math.min(TOKEN_ALLOWANCE + budget(), limits.maxValueSize())
                : limits.maxValueSize();
    }

    private long budget() {
        return ALLOWANCE + input.count() * limits.maxAmplification();
    }

    void startTag(int attributes) {
        long defaulted = 0;
        for (int i = 0; i < attributes; i++) {
            int length = woodstox.getAttributeValue(i).length() + 1;
            if (woodstox.isAttributeSpecified(i)) {
                count(length);
            } else {
                defaulted += length;
            }
        }
        count(woodstox.getLocalName().length() + Math.max(0, defaulted - ORDINARY_DEFAULTS));
    }

    void count(long characters) {
        expanded += characters;
        if (expanded > budget()) {
            throw Limit.AMPLIFICATION.passed(limits, location.get());
        }
    }

    /** Returns our name for the limit that Woodstox complains of. */
    Limit limitNamedBy(String complaint) {
        boolean size = complaint.contains(" size") && largestToken() == limits.maxValueSize();
        return complaint.startsWith("Attribute") ? Limit.ATTRIBUTES : size ? Limit.VALUE_SIZE : Limit.AMPLIFICATION;
    }
}
