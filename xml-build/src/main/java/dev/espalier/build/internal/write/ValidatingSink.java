package dev.espalier.build.internal.write;

import static java.util.Objects.requireNonNull;

import dev.espalier.DataException;
import dev.espalier.internal.tokenizer.TagSink;
import dev.espalier.internal.tokenizer.XmlName;
import dev.espalier.internal.xml.Aside;
import dev.espalier.internal.xml.Complaints;
import java.io.IOException;
import java.util.Map;
import java.util.MissingResourceException;
import java.util.regex.Pattern;
import javax.xml.stream.XMLStreamException;
import javax.xml.validation.Schema;
import javax.xml.validation.ValidatorHandler;
import org.jspecify.annotations.Nullable;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.AttributesImpl;

/** Shows a validator what is about to be written, so that a fault is found while its row is still known. */
final class ValidatingSink implements TagSink {
    private static final Pattern RULE = Pattern.compile("^(cvc-[\\w.-]+): (.*)", Pattern.DOTALL);

    private final TagSink out;
    private final ValidatorHandler validator;
    private final Map<String, String> outerPrefixes;
    private final AttributesImpl attributes = new AttributesImpl();
    private @Nullable XmlName started;
    private boolean startChecked;
    private int depth;

    ValidatingSink(TagSink out, Schema schema, Map<String, String> outerPrefixes) {
        this.out = out;
        this.validator = schema.newValidatorHandler();
        this.outerPrefixes = outerPrefixes;
    }

    @FunctionalInterface
    private interface Event {
        void send() throws SAXException;
    }

    private static void check(Event event) {
        try {
            event.send();
        } catch (SAXException | MissingResourceException e) {
            throw new DataException("The document would not be valid. "
                    + RULE.matcher(Complaints.of(e)).replaceFirst("$2 ($1)"));
        }
    }

    @Override
    public void startTag(XmlName name) throws IOException, XMLStreamException {
        if (depth++ == 0) {
            check(validator::startDocument);
            outerPrefixes.forEach((prefix, uri) -> check(() -> validator.startPrefixMapping(prefix, uri)));
        }
        started = name;
        startChecked = false;
        attributes.clear();
        out.startTag(name);
    }

    @Override
    public void namespace(String prefix, String uri) throws IOException, XMLStreamException {
        check(() -> validator.startPrefixMapping(prefix, uri));
        out.namespace(prefix, uri);
    }

    @Override
    public void attribute(XmlName name, char[] value, int start, int length) throws IOException, XMLStreamException {
        attributes.addAttribute(
                name.namespace(), name.localName(), name.toString(), "CDATA", new String(value, start, length));
        out.attribute(name, value, start, length);
    }

    @Override
    public void content() throws IOException, XMLStreamException {
        checkStart();
        out.content();
    }

    @Override
    public void endEmpty() throws IOException, XMLStreamException {
        checkStart();
        checkEnd(requireNonNull(started));
        out.endEmpty();
    }

    @Override
    public void endTag(XmlName name) throws IOException, XMLStreamException {
        checkEnd(name);
        out.endTag(name);
    }

    void checkStart() {
        XmlName name = started;
        if (name != null && !startChecked) {
            startChecked = true;
            check(() -> validator.startElement(name.namespace(), name.localName(), name.toString(), attributes));
        }
    }

    private void checkEnd(XmlName name) {
        if (depth > 0) {
            check(() -> validator.endElement(name.namespace(), name.localName(), name.toString()));
            if (--depth == 0) {
                check(validator::endDocument);
            }
        }
    }

    @Override
    public void text(char[] text, int start, int length) throws IOException, XMLStreamException {
        checkText(text, start, length);
        out.text(text, start, length);
    }

    @Override
    public void cdata(char[] text, int start, int length) throws IOException, XMLStreamException {
        checkText(text, start, length);
        out.cdata(text, start, length);
    }

    private void checkText(char[] text, int start, int length) {
        if (depth > 0) {
            check(() -> validator.characters(text, start, length));
        }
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
