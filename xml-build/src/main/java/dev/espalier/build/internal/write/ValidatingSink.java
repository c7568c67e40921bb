package dev.espalier.build.internal.write;

import static java.util.Objects.requireNonNull;

import dev.espalier.DataException;
import dev.espalier.Fault;
import dev.espalier.Location;
import dev.espalier.OutputOptions.IllegalCharacters;
import dev.espalier.internal.text.Chars;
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

    private boolean xml11;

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

    @Override
    public void useXml11() {
        xml11 = true;
        out.useXml11();
    }

    @Override
    public void alias(Map<String, String> written, boolean atRoot, boolean noDefault) {
        out.alias(written, atRoot, noDefault);
    }

    /** Makes a character that XML cannot carry a fault, and returns the value without it so that the others are found too. */
    private Chars legal(String attribute, char[] text, int start, int length) {
        Chars value = new Chars().set(text, start, start + length);
        try {
            return LegalText.of(value, IllegalCharacters.FAIL, xml11);
        } catch (DataException illegal) {
            Location where = place.of(attribute);
            validator.add(
                    new Fault(where, (where.path().isEmpty() ? "" : "At " + where.path() + ": ") + illegal.reason()),
                    0);
            return LegalText.of(value, IllegalCharacters.REMOVE, xml11);
        }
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
        Chars legal = legal(name.localName(), value, start, length);
        requireNonNull(started).attributes().add(new Attribute(nameOf(name), legal.toString()));
        out.attribute(name, legal.buffer(), legal.start(), legal.length());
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
        Chars legal = legal("", text, start, length);
        validator.text(legal.buffer(), legal.start(), legal.length());
        out.text(legal.buffer(), legal.start(), legal.length());
    }

    @Override
    public void cdata(char[] text, int start, int length) throws IOException, XMLStreamException {
        Chars legal = legal("", text, start, length);
        validator.text(legal.buffer(), legal.start(), legal.length());
        out.cdata(legal.buffer(), legal.start(), legal.length());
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
