package dev.espalier.internal.tokenizer;

import com.ctc.wstx.api.WstxInputProperties;
import com.ctc.wstx.stax.WstxInputFactory;
import com.fasterxml.aalto.in.ByteBasedPNameTable;
import com.fasterxml.aalto.in.ReaderConfig;
import com.fasterxml.aalto.stax.InputFactoryImpl;
import com.fasterxml.aalto.util.CharsetNames;
import dev.espalier.ReadLimits;
import dev.espalier.internal.text.Messages;
import dev.espalier.internal.xml.Dtd;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.StringReader;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLResolver;
import javax.xml.stream.XMLStreamException;
import javax.xml.transform.stream.StreamSource;
import org.codehaus.stax2.XMLInputFactory2;
import org.jspecify.annotations.Nullable;

/** Makes the two tokenizers' factories, with every option that matters set here rather than inherited. */
final class Tokenizers {
    /** A made-up folder for the DTD's files, so that Woodstox can tell us which file a reference is in. */
    private static final String DTD_FOLDER = "file:/dtd/";

    /** Stands in for bytes that an encoding lacks. It is illegal in XML, so the tokenizer reports its exact line. */
    private static final String SUBSTITUTE = "\u001A";

    private static final int FEW_NAMES = 256;

    private Tokenizers() {}

    static XMLInputFactory2 aalto(int siblingNames) {
        InputFactoryImpl factory = new InputFactoryImpl();
        configure(factory);
        // Text that nobody asks for is then never copied, and it stops before a DOCTYPE's declarations, which it
        // misreads.
        factory.setProperty(XMLInputFactory2.P_LAZY_PARSING, true);
        enlargeNameTable(
                factory,
                siblingNames > FEW_NAMES ? Integer.highestOneBit(Math.min(siblingNames, 1 << 14)) * 32 : FEW_NAMES * 8);
        return factory;
    }

    /** Aalto fills its table so tightly that many names collide, and has only 255 chains for all that do. */
    private static void enlargeNameTable(InputFactoryImpl factory, int slots) {
        ByteBasedPNameTable table = new ByteBasedPNameTable(slots);
        // A table replaces the shared one only if it holds more names.
        table.addSymbol(ByteBasedPNameTable.calcHash('_'), "_", -1, '_', 0);
        ReaderConfig config = factory.getNonSharedConfig(null, null, null, false, false);
        config.setActualEncoding(CharsetNames.CS_UTF8);
        config.getBBSymbols();
        config.updateBBSymbols(table);
    }

    static XMLInputFactory2 woodstox(ReadLimits limits, @Nullable Dtd dtd) {
        XMLInputFactory2 factory = new WstxInputFactory();
        configure(factory);
        factory.setProperty(XMLInputFactory2.P_LAZY_PARSING, false);
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, true);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, true);
        factory.setProperty(WstxInputProperties.P_DTD_RESOLVER, resolver(dtd, true));
        factory.setProperty(WstxInputProperties.P_ENTITY_RESOLVER, resolver(dtd, false));
        factory.setProperty(WstxInputProperties.P_MAX_ATTRIBUTES_PER_ELEMENT, limits.maxAttributes());
        factory.setProperty(WstxInputProperties.P_MAX_ELEMENT_DEPTH, Integer.MAX_VALUE);
        return factory;
    }

    /** Left to decode by itself, Woodstox would turn bytes that the encoding lacks into U+FFFD. */
    static Reader decode(InputStream input, String encoding) {
        return new InputStreamReader(
                input,
                Charset.forName(encoding)
                        .newDecoder()
                        .onMalformedInput(CodingErrorAction.REPLACE)
                        .onUnmappableCharacter(CodingErrorAction.REPLACE)
                        .replaceWith(SUBSTITUTE));
    }

    private static void configure(XMLInputFactory2 factory) {
        factory.setProperty(XMLInputFactory.IS_NAMESPACE_AWARE, true);
        factory.setProperty(XMLInputFactory.IS_COALESCING, false);
        factory.setProperty(XMLInputFactory.IS_REPLACING_ENTITY_REFERENCES, true);
        factory.setProperty(XMLInputFactory2.P_INTERN_NAMES, true);
        factory.setProperty(XMLInputFactory2.P_INTERN_NS_URIS, true);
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
            throw new XMLStreamException("The external entity " + Messages.quote(systemId)
                    + " is not read, because a document may not open files or URLs. Put its content in the document,"
                    + " or make the schema from a DTD that declares it.");
        };
    }
}
