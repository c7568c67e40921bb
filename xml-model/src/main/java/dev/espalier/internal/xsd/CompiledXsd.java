package dev.espalier.internal.xsd;

import dev.espalier.EspalierException;
import dev.espalier.Location;
import dev.espalier.ReadLimits;
import dev.espalier.SchemaException;
import dev.espalier.internal.bundle.Bundle;
import dev.espalier.internal.bundle.Finder;
import dev.espalier.internal.bundle.Finder.Found;
import dev.espalier.internal.grammar.GrammarNames;
import dev.espalier.internal.xml.DocumentReader;
import java.io.StringReader;
import java.io.StringWriter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import javax.xml.XMLConstants;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.transform.TransformerConfigurationException;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.sax.SAXTransformerFactory;
import javax.xml.transform.sax.TransformerHandler;
import javax.xml.transform.stream.StreamResult;
import javax.xml.transform.stream.StreamSource;
import javax.xml.validation.Schema;
import javax.xml.validation.SchemaFactory;
import org.w3c.dom.ls.DOMImplementationLS;
import org.w3c.dom.ls.LSInput;
import org.xml.sax.Attributes;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.helpers.AttributesImpl;
import org.xml.sax.helpers.DefaultHandler;
import org.xml.sax.helpers.XMLFilterImpl;

/**
 * A bundle as the JDK's validator has compiled it, without identity constraints and large bounds, which are checked
 * beside it. The validator sees the files as the import did, and can open nothing else.
 */
public final class CompiledXsd {
    private static final String BUILT_IN = "file:/built-in/xml.xsd";
    private static final Set<String> IDENTITY_CONSTRAINTS = Set.of("unique", "key", "keyref");

    /**
     * The specification's codes for a content model that is no restriction of its base's. That may be true only of our
     * rewritten bounds, and no document's validity depends on it.
     */
    private static final Pattern RESTRICTS_PARTICLES = Pattern.compile(
            "rcase-|cos-particle-restrict|derivation-ok-restriction\\.5\\.[34]|src-redefine\\.6\\.2\\.2");

    private final Finder finder;
    private final SchemaReferences references;
    private final SAXTransformerFactory printers = (SAXTransformerFactory) TransformerFactory.newDefaultInstance();
    private final Set<String> referenceNames = new HashSet<>();
    private final Schema schema;
    private boolean hasIdentityConstraints;
    private boolean hasLargeBounds;
    private boolean hasPatterns;

    private CompiledXsd(Finder finder) throws SAXException, ParserConfigurationException {
        this.finder = finder;
        this.references = new SchemaReferences(finder);
        this.schema = compile();
    }

    public Schema schema() {
        return schema;
    }

    public boolean hasIdentityConstraints() {
        return hasIdentityConstraints;
    }

    /** Returns whether an element or attribute of a local name is declared somewhere as an IDREF or IDREFS. */
    public boolean mayReferToIds(String localName) {
        return referenceNames.contains(localName);
    }

    public boolean hasPatterns() {
        return hasPatterns;
    }

    public boolean hasLargeBounds() {
        return hasLargeBounds;
    }

    /** Has XSOM read the files again, with all that only validation needs. */
    public static TypeHierarchy readDeclarations(Bundle bundle, ReadLimits limits) {
        Finder finder = Finder.of(bundle, limits);
        return new TypeHierarchy(new XsomLoader(finder, new SchemaReferences(finder), new GrammarNames(), true).load());
    }

    /** Compiles the XSD 1.0 part of a schema: XSD 1.1 assertions are not checked. */
    public static CompiledXsd of(Bundle bundle, ReadLimits limits) {
        Finder finder = Finder.of(bundle, limits);
        try {
            return new CompiledXsd(finder);
        } catch (SAXException | ParserConfigurationException | RuntimeException | StackOverflowError e) {
            if (e instanceof EspalierException ours) {
                throw ours;
            }
            // The validator reads a rewritten copy, so its line numbers would mislead.
            Found file = finder.file(e instanceof SAXParseException located ? located.getSystemId() : null);
            throw new SchemaException(
                    Location.of(file.name()), "Documents cannot be validated with this schema: " + e.getMessage(), e);
        }
    }

    private Schema compile() throws SAXException, ParserConfigurationException {
        SchemaFactory factory = SchemaFactory.newDefaultInstance();
        factory.setProperty(XMLConstants.ACCESS_EXTERNAL_DTD, "");
        factory.setProperty(XMLConstants.ACCESS_EXTERNAL_SCHEMA, "");
        factory.setFeature("http://apache.org/xml/features/honour-all-schemaLocations", true);
        factory.setErrorHandler(new DefaultHandler() {
            @Override
            public void error(SAXParseException fault) throws SAXException {
                if (!RESTRICTS_PARTICLES.matcher(fault.getMessage()).lookingAt()) {
                    throw fault;
                }
            }
        });
        DOMImplementationLS inputs = (DOMImplementationLS)
                DocumentBuilderFactory.newDefaultInstance().newDocumentBuilder().getDOMImplementation();
        factory.setResourceResolver((type, namespace, publicId, systemId, base) -> {
            if (systemId == null) {
                return null;
            }
            LSInput input = inputs.createLSInput();
            input.setSystemId(systemId);
            input.setStringData(
                    systemId.equals(BUILT_IN)
                            ? SchemaReferences.XML_ATTRIBUTES
                            : print(finder.file(systemId)).get(0));
            return input;
        });
        List<StreamSource> sources = new ArrayList<>();
        for (String text : print(finder.main())) {
            String fragment = sources.isEmpty() ? "" : "#" + sources.size();
            sources.add(new StreamSource(new StringReader(text), Finder.systemId(finder.main()) + fragment));
        }
        return factory.newSchema(sources.toArray(StreamSource[]::new));
    }

    /** Returns the text of each schema in a file. */
    private List<String> print(Found file) {
        List<String> schemas = new ArrayList<>();
        for (int count = 1; schemas.size() < count; ) {
            try (DocumentReader reader = finder.input().open(file.source())) {
                StringWriter text = new StringWriter();
                TransformerHandler printer = printers.newTransformerHandler();
                printer.setResult(new StreamResult(text));
                XMLFilterImpl filter = new BoundsOnSequences();
                filter.setContentHandler(printer);
                count = new SchemaEvents(
                                reader,
                                "",
                                filter,
                                (element, attributes, depth, tag) -> edit(file, element, attributes, tag))
                        .play(schemas.size());
                schemas.add(withXmlImport(text.toString()));
            } catch (SAXException | TransformerConfigurationException e) {
                throw XsomLoader.failure(Location.of(file.name()), e);
            }
        }
        return schemas;
    }

    private boolean edit(Found file, String element, AttributesImpl attributes, DocumentReader tag) {
        if (element.equals("include") || element.equals("redefine")) {
            SchemaReferences.set(
                    attributes,
                    "schemaLocation",
                    Finder.systemId(references.include(file, attributes, tag.location())));
        } else if (element.equals("import")) {
            Optional<Found> imported = references.imported(file, attributes, tag.location());
            imported.ifPresent(found -> SchemaReferences.set(attributes, "schemaLocation", Finder.systemId(found)));
            if (imported.isEmpty() && attributes.getIndex("", "schemaLocation") >= 0) {
                attributes.removeAttribute(attributes.getIndex("", "schemaLocation"));
            }
        }
        String max = SchemaReferences.value(attributes, "maxOccurs");
        if (max.matches("\\+?\\d++")
                && isTooLarge(
                        Double.parseDouble(max),
                        max.equals(SchemaReferences.value(attributes, "minOccurs")),
                        element.equals("any"))) {
            SchemaReferences.set(attributes, "maxOccurs", "unbounded");
            hasLargeBounds = true;
        }
        if (SchemaReferences.value(attributes, "type").matches("(.*:)?IDREFS?")) {
            referenceNames.add(SchemaReferences.value(attributes, "name"));
        }
        hasPatterns |= element.equals("pattern");
        hasIdentityConstraints |= IDENTITY_CONSTRAINTS.contains(element);
        return !element.equals("annotation") && !IDENTITY_CONSTRAINTS.contains(element);
    }

    /**
     * Returns whether the JDK's validator gets a {@code maxOccurs} as {@code unbounded}. It miscounts wildcards as it does
     * elements, and only an exact number tells a particle from one of the same name that follows.
     */
    public static boolean isTooLarge(double maxOccurs, boolean exact, boolean wildcard) {
        return maxOccurs > (exact ? 1_000 : wildcard ? 1 : 20);
    }

    /**
     * Moves the bounds of a repeating element to a sequence around it. The JDK may otherwise count the element in the
     * compiled schema itself, and miscounts when a type contains itself or two threads validate at once.
     */
    private static final class BoundsOnSequences extends XMLFilterImpl {
        private final Deque<Boolean> wrapped = new ArrayDeque<>();

        @Override
        public void startElement(String uri, String name, String tag, Attributes attributes) throws SAXException {
            String max = Objects.requireNonNullElse(attributes.getValue("", "maxOccurs"), "1");
            String min = Objects.requireNonNullElse(attributes.getValue("", "minOccurs"), "1");
            wrapped.push(name.equals("element") && !(min.matches("[01]") && max.matches("[01]|unbounded")));
            AttributesImpl own = new AttributesImpl(attributes);
            if (wrapped.element()) {
                AttributesImpl bounds = new AttributesImpl();
                for (String bound : List.of("minOccurs", "maxOccurs")) {
                    int index = own.getIndex("", bound);
                    if (index >= 0) {
                        bounds.addAttribute("", bound, bound, "CDATA", own.getValue(index));
                        own.removeAttribute(index);
                    }
                }
                super.startElement(uri, "sequence", sequenceLike(tag), bounds);
            }
            super.startElement(uri, name, tag, own);
        }

        @Override
        public void endElement(String uri, String name, String tag) throws SAXException {
            super.endElement(uri, name, tag);
            if (wrapped.pop()) {
                super.endElement(uri, "sequence", sequenceLike(tag));
            }
        }

        private static String sequenceLike(String tag) {
            return tag.substring(0, tag.indexOf(':') + 1) + "sequence";
        }
    }

    /** Adds the import that {@code xml:lang} and its kin need. The printer escapes any {@code >} in a value. */
    private static String withXmlImport(String schema) {
        String xmlImport = "<import xmlns='" + XMLConstants.W3C_XML_SCHEMA_NS_URI + "' namespace='"
                + XMLConstants.XML_NS_URI + "' schemaLocation='" + BUILT_IN + "'/>";
        return schema.contains("=\"xml:") ? schema.replaceFirst("(<[^?][^>]*>)", "$1" + xmlImport) : schema;
    }
}
