package dev.espalier.internal.tokenizer;

import com.ctc.wstx.api.WstxInputProperties;
import com.ctc.wstx.exc.WstxException;
import com.ctc.wstx.stax.WstxInputFactory;
import dev.espalier.ReadLimits;
import dev.espalier.internal.text.Messages;
import dev.espalier.internal.xml.Dtd;
import java.io.ByteArrayInputStream;
import java.io.StringReader;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLResolver;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import javax.xml.stream.events.EntityDeclaration;
import javax.xml.transform.stream.StreamSource;
import org.codehaus.stax2.XMLInputFactory2;
import org.jspecify.annotations.Nullable;

/** Makes Woodstox's factory, whose readers can reach no file but those of a given DTD. */
final class WoodstoxSetup {
    /** A made-up folder for the DTD's files, so that Woodstox can tell us which file a reference is in. */
    private static final String DTD_FOLDER = "file:/dtd/";

    private WoodstoxSetup() {}

    /** Takes a lookup for the text of the entities that a document uses without a DOCTYPE. */
    static XMLInputFactory2 factory(ReadLimits limits, @Nullable Dtd dtd, Function<String, @Nullable String> entities) {
        XMLInputFactory2 factory = new WstxInputFactory();
        XmlInput.configure(factory);
        factory.setProperty(XMLInputFactory2.P_LAZY_PARSING, false);
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, true);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, true);
        factory.setProperty(WstxInputProperties.P_DTD_RESOLVER, resolver(dtd, true));
        factory.setProperty(WstxInputProperties.P_ENTITY_RESOLVER, resolver(dtd, false));
        factory.setProperty(WstxInputProperties.P_MAX_ATTRIBUTES_PER_ELEMENT, limits.maxAttributes());
        factory.setProperty(WstxInputProperties.P_MAX_ELEMENT_DEPTH, Integer.MAX_VALUE);
        // Text then comes in the same pieces as from Aalto, which Woodstox may have to take over from.
        factory.setProperty(WstxInputProperties.P_MIN_TEXT_SEGMENT, Integer.MAX_VALUE);
        factory.setProperty(WstxInputProperties.P_UNDECLARED_ENTITY_RESOLVER, (XMLResolver)
                (publicId, systemId, base, name) -> entities.apply(name));
        return factory;
    }

    /** Returns the text of each internal entity of the factory's DTD. */
    static Map<String, String> entitiesOf(XMLInputFactory2 factory) {
        Map<String, String> texts = new HashMap<>();
        try {
            XMLStreamReader doctype = factory.createXMLStreamReader(new StringReader("<!DOCTYPE _ SYSTEM '_'><_/>"));
            doctype.next();
            if (doctype.getProperty("javax.xml.stream.entities") instanceof List<?> entities) {
                entities.stream()
                        .map(EntityDeclaration.class::cast)
                        .forEach(entity -> texts.put(entity.getName(), entity.getReplacementText()));
            }
        } catch (XMLStreamException failsAgainAtAnyDoctype) {
            return Map.of();
        }
        return texts;
    }

    /** Never returns null, which would let Woodstox open the file or URL itself. */
    private static XMLResolver resolver(@Nullable Dtd dtd, boolean insideDoctype) {
        return (publicId, systemId, base, entityName) -> {
            boolean externalSubset = insideDoctype && entityName == null;
            if (dtd == null && externalSubset) {
                return new StreamSource(new StringReader(""), DTD_FOLDER);
            }
            if (dtd != null) {
                String from =
                        base != null && base.startsWith(DTD_FOLDER) ? base.substring(DTD_FOLDER.length()) : dtd.main();
                String name =
                        externalSubset ? dtd.main() : dtd.find(systemId, from).orElse("");
                byte[] file = dtd.files().get(name);
                if (file != null) {
                    return new StreamSource(new ByteArrayInputStream(file), DTD_FOLDER + name);
                }
            }
            throw new WstxException("The external entity " + Messages.quote(systemId)
                    + " is not read, because a document may not open files or URLs. Put its content in the document,"
                    + " or make the schema from a DTD that declares it.");
        };
    }
}
