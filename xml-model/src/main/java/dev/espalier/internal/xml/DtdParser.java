package dev.espalier.internal.xml;

import dev.espalier.ReadLimits;
import java.util.regex.Pattern;
import javax.xml.XMLConstants;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParser;
import javax.xml.parsers.SAXParserFactory;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.ext.DefaultHandler2;

/** Sets up the JDK's parser for reading declarations. Unlike Woodstox, it can bound what parameter entities expand to. */
public final class DtdParser {
    /** The names of the files that a DTD may include. An entity can copy any text into a value, so not just any will do. */
    public static final Pattern DTD_FILE = Pattern.compile("(?i).*\\.(dtd|mod|ent)");

    /** Large DTDs such as JATS are mostly references to parameter entities, so they get more room than documents. */
    private static final long CHARACTERS_PER_AMPLIFICATION = 2_000_000;

    private static final long EXPANSIONS_PER_AMPLIFICATION = 50_000;

    private DtdParser() {}

    /** Returns a parser that reports declarations to a handler, and opens only what that resolves. */
    public static SAXParser of(DefaultHandler2 handler, ReadLimits limits)
            throws ParserConfigurationException, SAXException {
        SAXParser parser = SAXParserFactory.newDefaultInstance().newSAXParser();
        parser.setProperty("http://xml.org/sax/properties/declaration-handler", handler);
        parser.setProperty("http://xml.org/sax/properties/lexical-handler", handler);
        parser.getXMLReader().setFeature("http://xml.org/sax/features/resolve-dtd-uris", false);
        parser.setProperty(XMLConstants.ACCESS_EXTERNAL_DTD, "");
        // Each limit is set, because the JDK's defaults differ between releases.
        long characters = CHARACTERS_PER_AMPLIFICATION * limits.maxAmplification();
        limit(parser, "entityExpansionLimit", EXPANSIONS_PER_AMPLIFICATION * limits.maxAmplification());
        limit(parser, "totalEntitySizeLimit", characters);
        limit(parser, "maxParameterEntitySizeLimit", characters);
        limit(parser, "maxGeneralEntitySizeLimit", characters);
        limit(parser, "elementAttributeLimit", limits.maxAttributes());
        return parser;
    }

    private static void limit(SAXParser parser, String name, long value) throws SAXException {
        parser.setProperty(
                "http://www.oracle.com/xml/jaxp/properties/" + name, Long.toString(Math.min(value, Integer.MAX_VALUE)));
    }

    /** Returns whether a failure is that entities expand too far. */
    public static boolean isAmplification(SAXParseException failure) {
        return String.valueOf(failure.getMessage()).matches("(?s)JAXP0001000[1347].*");
    }
}
