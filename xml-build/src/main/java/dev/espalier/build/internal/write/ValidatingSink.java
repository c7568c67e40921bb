package dev.espalier.build.internal.write;

import static java.util.Objects.requireNonNull;

import dev.espalier.internal.tokenizer.TagSink;
import dev.espalier.internal.tokenizer.XmlName;
import dev.espalier.internal.xml.Aside;
import dev.espalier.internal.xml.DocumentValidator;
import dev.espalier.internal.xml.DocumentValidator.Attribute;
import dev.espalier.internal.xml.DocumentValidator.Tag;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Map;
import javax.xml.namespace.QName;
import javax.xml.stream.XMLStreamException;
import org.jspecify.annotations.Nullable;

/** Shows a validator what is about to be written. An invalid document fails before the end tag of its root. */
final class ValidatingSink implements TagSink {
    private final TagSink out;
    private final DocumentValidator validator;
    private final DocumentValidator.Place place;
    private final Map<String, String> outerPrefixes;

    /** The start tag that the validator has not seen yet. */
    private @Nullable Tag started;

    ValidatingSink(
            TagSink out,
            DocumentValidator validator,
            DocumentValidator.Place place,
            Map<String, String> outerPrefixes) {
        this.out = out;
        this.validator = validator;
        this.place = place;
        this.outerPrefixes = outerPrefixes;
    }

    @Override
    public void startTag(XmlName name) throws IOException, XMLStreamException {
        started = new Tag(
                nameOf(name),
                new ArrayList<>(),
                new HashMap<>(validator.depth() == 0 ? outerPrefixes : Map.of()),
                place);
        out.startTag(name);
    }

    private static QName nameOf(XmlName name) {
        return new QName(name.namespace(), name.localName(), name.prefix());
    }

    @Override
    public void namespace(String prefix, String uri) throws IOException, XMLStreamException {
        requireNonNull(started).declarations().put(prefix, uri);
        out.namespace(prefix, uri);
    }

    @Override
    public void attribute(XmlName name, char[] value, int start, int length) throws IOException, XMLStreamException {
        requireNonNull(started).attributes().add(new Attribute(nameOf(name), new String(value, start, length)));
        out.attribute(name, value, start, length);
    }

    @Override
    public void content() throws IOException, XMLStreamException {
        checkStart();
        out.content();
    }

    void checkStart() {
        Tag tag = started;
        started = null;
        if (tag != null) {
            validator.start(tag);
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
        if (validator.depth() > 0) {
            validator.end();
        }
        if (validator.depth() == 0) {
            validator.requireValid();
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
