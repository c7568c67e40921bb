package dev.espalier.build.internal.compose.tree;

import dev.espalier.DataException;
import dev.espalier.EspalierException;
import dev.espalier.OutputOptions.IllegalCharacters;
import dev.espalier.build.internal.write.LegalText;
import dev.espalier.internal.tokenizer.XmlName;
import dev.espalier.internal.tokenizer.XmlNames;
import dev.espalier.internal.xml.Xsi;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import javax.xml.namespace.NamespaceContext;
import javax.xml.stream.XMLStreamWriter;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.databind.SerializationFeature;
import tools.jackson.dataformat.xml.XmlMapper;

/** Has Jackson write objects straight into a sink, so that no XML text is printed and parsed. Not thread-safe. */
public final class ObjectRecorder implements XMLStreamWriter {
    private final XmlMapper mapper;

    private @Nullable JsonGenerator generator;
    private final Map<String, String> namespaces;
    private final IllegalCharacters policy;
    private final XmlNames names = new XmlNames();
    private MarkupSink sink = new TemplateBuilder(false);

    /** The attributes of the last start tag, which takes more only while it is open. */
    private final List<XmlName> attributes = new ArrayList<>();

    private boolean inStartTag;

    /** Creates a recorder that prefers the given prefixes, and puts unqualified elements in the default namespace. */
    public ObjectRecorder(XmlMapper mapper, Map<String, String> namespaces, IllegalCharacters policy) {
        // Indenting is the document writer's care.
        this.mapper = mapper.isEnabled(SerializationFeature.INDENT_OUTPUT)
                ? mapper.rebuild().disable(SerializationFeature.INDENT_OUTPUT).build()
                : mapper;
        this.namespaces = namespaces;
        this.policy = policy;
    }

    /**
     * Writes the element of an object.
     *
     * @throws DataException without a place, if it cannot be written
     */
    public void record(Object value, MarkupSink into) {
        sink = into;
        try {
            // Making a generator costs more than writing a small object, so one is kept for as long as all goes well.
            JsonGenerator used = generator != null ? generator : mapper.createGenerator(this);
            generator = null;
            mapper.writeValue(used, value);
            generator = used;
        } catch (JacksonException | IOException | UnsupportedOperationException e) {
            if (e.getCause() instanceof EspalierException ours) {
                throw ours;
            }
            DataException failure = new DataException(
                    "Jackson cannot write the " + value.getClass().getName() + ": " + e.getMessage());
            failure.addSuppressed(e);
            throw failure;
        }
    }

    private String legal(String value) {
        return LegalText.of(value, policy);
    }

    @Override
    public void writeStartElement(@Nullable String prefix, String localName, @Nullable String uri) {
        String namespace = uri == null || uri.isEmpty() ? namespaces.getOrDefault("", "") : uri;
        attributes.clear();
        inStartTag = true;
        sink.start(names.get(namespace, prefix == null ? getPrefix(namespace) : prefix, localName));
    }

    @Override
    public void writeStartElement(@Nullable String uri, String localName) {
        writeStartElement(null, localName, uri);
    }

    @Override
    public void writeStartElement(String localName) {
        writeStartElement(null, localName, "");
    }

    @Override
    public void writeEmptyElement(@Nullable String prefix, String localName, @Nullable String uri) {
        writeStartElement(prefix, localName, uri);
        writeEndElement();
    }

    @Override
    public void writeEmptyElement(String uri, String localName) {
        writeEmptyElement(null, localName, uri);
    }

    @Override
    public void writeEmptyElement(String localName) {
        writeEmptyElement(null, localName, "");
    }

    @Override
    public void writeEndElement() {
        inStartTag = false;
        sink.end();
    }

    @Override
    public void writeAttribute(@Nullable String prefix, @Nullable String uri, String localName, String value) {
        String namespace = Objects.requireNonNullElse(uri, "");
        XmlName name = names.get(namespace, prefix == null ? getPrefix(namespace) : prefix, localName);
        boolean admitted = inStartTag;
        for (XmlName other : attributes) {
            admitted &= !other.means(name);
        }
        if (!admitted) {
            throw new DataException("The attribute \"" + name + "\" comes twice, or after its element's content.");
        }
        attributes.add(name);
        sink.attribute(name, legal(value));
    }

    @Override
    public void writeAttribute(String uri, String localName, String value) {
        writeAttribute(null, uri, localName, value);
    }

    @Override
    public void writeAttribute(String localName, String value) {
        writeAttribute(null, "", localName, value);
    }

    @Override
    public void writeCharacters(String text) {
        inStartTag = false;
        sink.text(legal(text), Template.Style.PLAIN);
    }

    @Override
    public void writeCharacters(char[] text, int start, int length) {
        writeCharacters(new String(text, start, length));
    }

    @Override
    public void writeCData(String text) {
        inStartTag = false;
        sink.text(legal(text), Template.Style.CDATA);
    }

    @Override
    public String getPrefix(String uri) {
        if (!uri.isEmpty() && !uri.equals(namespaces.get(""))) {
            for (Map.Entry<String, String> binding : namespaces.entrySet()) {
                if (binding.getValue().equals(uri)) {
                    return binding.getKey();
                }
            }
        }
        return uri.equals(Xsi.NAMESPACE) ? "xsi" : "";
    }

    @Override
    public void writeComment(String data) {
        throw unsupported("a comment");
    }

    @Override
    public void writeProcessingInstruction(String target) {
        throw unsupported("a processing instruction");
    }

    @Override
    public void writeProcessingInstruction(String target, String data) {
        writeProcessingInstruction(target);
    }

    @Override
    public void writeEntityRef(String name) {
        throw unsupported("an entity reference");
    }

    @Override
    public NamespaceContext getNamespaceContext() {
        throw unsupported("a namespace context");
    }

    private static DataException unsupported(String what) {
        return new DataException(
                "The object's serializer needs " + what + ". Write it to a string and use Fragment.xml.");
    }

    @Override
    public @Nullable Object getProperty(String name) {
        return null;
    }

    // The prolog, declarations and the stream are the document writer's care.

    @Override
    public void writeNamespace(String prefix, String uri) {}

    @Override
    public void writeDefaultNamespace(String uri) {}

    @Override
    public void setPrefix(String prefix, String uri) {}

    @Override
    public void setDefaultNamespace(String uri) {}

    @Override
    public void setNamespaceContext(NamespaceContext context) {}

    @Override
    public void writeDTD(String dtd) {}

    @Override
    public void writeStartDocument() {}

    @Override
    public void writeStartDocument(String version) {}

    @Override
    public void writeStartDocument(String encoding, String version) {}

    @Override
    public void writeEndDocument() {}

    @Override
    public void flush() {}

    @Override
    public void close() {}
}
