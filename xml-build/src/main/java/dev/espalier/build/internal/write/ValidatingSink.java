package dev.espalier.build.internal.write;

import dev.espalier.DataException;
import dev.espalier.internal.tokenizer.TagSink;
import dev.espalier.internal.tokenizer.XmlName;
import dev.espalier.internal.xml.Aside;
import dev.espalier.internal.xml.DocumentValidator;
import java.io.IOException;
import java.util.Map;
import javax.xml.stream.XMLStreamException;
import javax.xml.validation.Schema;
import org.jspecify.annotations.Nullable;

/** Shows a validator what is about to be written, so that a fault is found while its row is still known. */
final class ValidatingSink implements TagSink {
    private final TagSink out;
    private final DocumentValidator validator;
    private final Map<String, String> outerPrefixes;

    /** The element whose start tag the validator has not seen yet. */
    private @Nullable XmlName started;

    ValidatingSink(TagSink out, Schema schema, Map<String, String> outerPrefixes) {
        this.out = out;
        this.outerPrefixes = outerPrefixes;
        this.validator = new DocumentValidator(schema, complaint -> {
            throw new DataException("The document would not be valid. " + complaint);
        });
    }

    @Override
    public void startTag(XmlName name) throws IOException, XMLStreamException {
        if (!validator.isOpen()) {
            outerPrefixes.forEach(validator::declare);
        }
        started = name;
        out.startTag(name);
    }

    @Override
    public void namespace(String prefix, String uri) throws IOException, XMLStreamException {
        validator.declare(prefix, uri);
        out.namespace(prefix, uri);
    }

    @Override
    public void attribute(XmlName name, char[] value, int start, int length) throws IOException, XMLStreamException {
        validator.attribute(name.namespace(), name.prefix(), name.localName(), new String(value, start, length));
        out.attribute(name, value, start, length);
    }

    @Override
    public void content() throws IOException, XMLStreamException {
        checkStart();
        out.content();
    }

    void checkStart() {
        XmlName name = started;
        started = null;
        if (name != null) {
            validator.start(name.namespace(), name.prefix(), name.localName());
        }
    }

    @Override
    public void endEmpty() throws IOException, XMLStreamException {
        checkEnd();
        out.endEmpty();
    }

    @Override
    public void endTag(XmlName name) throws IOException, XMLStreamException {
        checkEnd();
        out.endTag(name);
    }

    private void checkEnd() {
        checkStart();
        if (validator.isOpen()) {
            validator.end();
        }
    }

    @Override
    public void text(char[] text, int start, int length) throws IOException, XMLStreamException {
        validator.text(text, start, length);
        out.text(text, start, length);
    }

    @Override
    public void cdata(char[] text, int start, int length) throws IOException, XMLStreamException {
        validator.text(text, start, length);
        out.cdata(text, start, length);
    }

    @Override
    public void aside(Aside aside) throws IOException, XMLStreamException {
        out.aside(aside);
    }

    @Override
    public void finish() throws IOException, XMLStreamException {
        out.finish();
    }

    @Override
    public void flush() throws IOException, XMLStreamException {
        out.flush();
    }
}
