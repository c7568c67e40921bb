package dev.espalier.internal.xsd;

import static dev.espalier.internal.tokenizer.XmlName.qualified;
import static javax.xml.XMLConstants.W3C_XML_SCHEMA_NS_URI;

import dev.espalier.Location;
import dev.espalier.SchemaException;
import dev.espalier.internal.xml.DocumentReader;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.xml.sax.ContentHandler;
import org.xml.sax.Locator;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.AttributesImpl;

/**
 * Reads a schema file like any other document, within the read limits and with no external entity, and plays it to a
 * schema processor as XSD 1.0: without what XSD 1.1 added, and with each annotation reduced to its description.
 */
final class SchemaEvents implements Locator {
    /** Sees each start tag before the processor does. */
    interface Editor {
        /** May change the attributes, and returns whether the element is kept. The schema element has depth 1. */
        boolean edit(String element, AttributesImpl attributes, int depth, DocumentReader tag) throws SAXException;
    }

    private static final String VERSIONING = "http://www.w3.org/2007/XMLSchema-versioning";
    private static final Set<String> NEWER_ELEMENTS =
            Set.of("assert", "assertion", "alternative", "explicitTimezone", "openContent", "defaultOpenContent");
    private static final Set<String> NEWER_ATTRIBUTES =
            Set.of("xpathDefaultNamespace", "inheritable", "notQName", "notNamespace", "defaultAttributesApply");
    private static final Map<String, String> NEWER_TYPES = Map.of(
            "dateTimeStamp", "dateTime",
            "dayTimeDuration", "duration",
            "yearMonthDuration", "duration",
            "anyAtomicType", "anySimpleType");

    private final DocumentReader reader;
    private final String systemId;
    private final ContentHandler out;
    private final Editor editor;
    private final Map<String, String> inherited = new LinkedHashMap<>();
    private final Deque<List<String>> declared = new ArrayDeque<>();
    private final Deque<String> tags = new ArrayDeque<>();
    private @Nullable Location location;

    SchemaEvents(DocumentReader reader, String systemId, ContentHandler out, Editor editor) {
        this.reader = reader;
        this.systemId = systemId;
        this.out = out;
        this.editor = editor;
    }

    /** Plays the file's schema with the given index, of which a WSDL has several, and returns how many there are. */
    int play(int index) throws SAXException {
        int schemas = 0;
        Deque<Map<String, String>> scopes = new ArrayDeque<>(List.of(Map.of()));
        for (int event = reader.next(); event != DocumentReader.END_OF_INPUT; event = reader.next()) {
            if (event == DocumentReader.END) {
                scopes.pop();
            } else if (event == DocumentReader.START) {
                if (!reader.localName().equals("schema") || !reader.namespace().equals(W3C_XML_SCHEMA_NS_URI)) {
                    Map<String, String> scope = new LinkedHashMap<>(scopes.element());
                    addDeclarations(scope);
                    scopes.push(scope);
                } else if (schemas++ == index) {
                    inherited.putAll(scopes.element());
                    playSchema();
                } else {
                    reader.skipElement();
                }
            }
        }
        if (schemas == 0) {
            throw new SchemaException(
                    Location.of(reader.location().source()),
                    "This is not an XML Schema: it has no <schema> element in the namespace " + W3C_XML_SCHEMA_NS_URI
                            + ".",
                    null);
        }
        return schemas;
    }

    private void playSchema() throws SAXException {
        out.setDocumentLocator(this);
        out.startDocument();
        startTag();
        while (!declared.isEmpty()) {
            int event = reader.nextNotBlank();
            location = null;
            if (event == DocumentReader.START) {
                startTag();
            } else if (event == DocumentReader.END) {
                String tag = tags.pop();
                out.endElement(reader.namespace(), tag.substring(tag.indexOf(':') + 1), tag);
                for (String prefix : declared.pop()) {
                    out.endPrefixMapping(prefix);
                }
            }
        }
        out.endDocument();
    }

    private void startTag() throws SAXException {
        String name = reader.localName();
        int depth = declared.size() + 1;
        boolean ours = reader.namespace().equals(W3C_XML_SCHEMA_NS_URI);
        if (ours && name.equals("annotation")) {
            annotation(depth);
            return;
        }
        if (ours && name.equals("override")) {
            throw new SchemaException(
                    reader.location(), "<override> is XSD 1.1 and is not supported. Use <redefine>.", null);
        }
        AttributesImpl attributes = attributes();
        if (name.equals("element") && isSchemaOfSchemas(attributes.getValue("ref"))) {
            // This is how .NET describes a DataSet, without an import that would declare the element.
            name = "any";
            attributes.removeAttribute(attributes.getIndex("ref"));
            attributes.addAttribute("", "namespace", "namespace", "CDATA", W3C_XML_SCHEMA_NS_URI);
            attributes.addAttribute("", "processContents", "processContents", "CDATA", "skip");
        }
        String minVersion = attributes.getValue(VERSIONING, "minVersion");
        boolean newer = NEWER_ELEMENTS.contains(name) || (depth > 1 && "1.1".equals(minVersion));
        if (newer || !editor.edit(name, attributes, depth, reader)) {
            reader.skipElement();
            return;
        }
        addDeclarations(inherited);
        declared.push(inherited.isEmpty() ? List.of() : List.copyOf(inherited.keySet()));
        for (Map.Entry<String, String> declaration : inherited.entrySet()) {
            out.startPrefixMapping(declaration.getKey(), declaration.getValue());
        }
        inherited.clear();
        tags.push(qualified(reader.prefix(), name));
        out.startElement(reader.namespace(), name, tags.element(), attributes);
    }

    private boolean isSchemaOfSchemas(@Nullable String reference) {
        return reference != null
                && reference.endsWith(":schema")
                && W3C_XML_SCHEMA_NS_URI.equals(reader.resolve(reference.substring(0, reference.indexOf(':'))));
    }

    private void annotation(int depth) throws SAXException {
        String name = qualified(reader.prefix(), "annotation");
        char[] description = Documentation.read(reader).toCharArray();
        AttributesImpl none = new AttributesImpl();
        if (depth > 2 && description.length > 0 && editor.edit("annotation", none, depth, reader)) {
            out.startElement(W3C_XML_SCHEMA_NS_URI, "annotation", name, none);
            out.characters(description, 0, description.length);
            out.endElement(W3C_XML_SCHEMA_NS_URI, "annotation", name);
        }
    }

    private AttributesImpl attributes() {
        AttributesImpl attributes = new AttributesImpl();
        for (int i = 0; i < reader.attributeCount(); i++) {
            String name = reader.attributeLocalName(i);
            String namespace = reader.attributeNamespace(i);
            if (namespace.isEmpty()
                    ? NEWER_ATTRIBUTES.contains(name)
                    : declared.isEmpty() || !namespace.equals(VERSIONING)) {
                continue;
            }
            String value = reader.attributeValue(i).toString();
            if (value.equals("1") && name.endsWith("Occurs")) {
                // Many schemas spell out this default everywhere, and each attribute is slow in XSOM.
                continue;
            }
            value = switch (name) {
                case "default", "fixed", "value" -> value;
                case "type", "base", "itemType" -> olderType(value.strip());
                default -> value.strip();
            };
            attributes.addAttribute(namespace, name, qualified(reader.attributePrefix(i), name), "CDATA", value);
        }
        return attributes;
    }

    private String olderType(String type) {
        int colon = type.indexOf(':');
        String older = NEWER_TYPES.get(type.substring(colon + 1));
        String prefix = older == null || colon < 0 ? "" : type.substring(0, colon);
        return older != null && W3C_XML_SCHEMA_NS_URI.equals(reader.resolve(prefix)) ? qualified(prefix, older) : type;
    }

    private void addDeclarations(Map<String, String> scope) {
        for (int i = 0; i < reader.declarationCount(); i++) {
            scope.put(reader.declaredPrefix(i), reader.declaredNamespace(i));
        }
    }

    Location location() {
        if (location == null) {
            location = reader.location();
        }
        return location;
    }

    /** Returns the name of the file, which processors pass on with each component and error. */
    @Override
    public String getPublicId() {
        return location().source();
    }

    @Override
    public String getSystemId() {
        return systemId;
    }

    @Override
    public int getLineNumber() {
        return (int) location().line();
    }

    @Override
    public int getColumnNumber() {
        return (int) location().column();
    }

    /** Returns the place that a copy of this locator names. */
    static @Nullable Location locate(@Nullable Locator at) {
        return at == null || at.getPublicId() == null
                ? null
                : new Location(at.getPublicId(), at.getLineNumber(), at.getColumnNumber(), "");
    }
}
