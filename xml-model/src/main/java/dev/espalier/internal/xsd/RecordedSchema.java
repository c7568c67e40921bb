package dev.espalier.internal.xsd;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;
import org.xml.sax.ContentHandler;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;
import org.xml.sax.helpers.LocatorImpl;

/** The tags of a schema, kept to be played again. XSOM reads its built-in types anew for every import. */
final class RecordedSchema extends DefaultHandler {
    /** A start tag, or without attributes an end tag. */
    private record Tag(
            String namespace,
            String name,
            String qualifiedName,
            @Nullable Attributes attributes) {}

    private final Map<String, String> namespaces = new LinkedHashMap<>();
    private final List<Tag> tags = new ArrayList<>();

    @Override
    public void startPrefixMapping(String prefix, String namespace) {
        namespaces.put(prefix, namespace);
    }

    @Override
    public void startElement(String namespace, String name, String qualifiedName, Attributes attributes) {
        tags.add(new Tag(namespace, name, qualifiedName, attributes));
    }

    @Override
    public void endElement(String namespace, String name, String qualifiedName) {
        tags.add(new Tag(namespace, name, qualifiedName, null));
    }

    void play(ContentHandler out) throws SAXException {
        out.setDocumentLocator(new LocatorImpl());
        out.startDocument();
        for (Map.Entry<String, String> binding : namespaces.entrySet()) {
            out.startPrefixMapping(binding.getKey(), binding.getValue());
        }
        for (Tag tag : tags) {
            if (tag.attributes() != null) {
                out.startElement(tag.namespace(), tag.name(), tag.qualifiedName(), tag.attributes());
            } else {
                out.endElement(tag.namespace(), tag.name(), tag.qualifiedName());
            }
        }
        out.endDocument();
    }
}
