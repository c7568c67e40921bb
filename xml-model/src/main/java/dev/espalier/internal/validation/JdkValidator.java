package dev.espalier.internal.validation;

import dev.espalier.internal.tokenizer.XmlName;
import dev.espalier.internal.xml.DocumentValidator.Attribute;
import dev.espalier.internal.xml.DocumentValidator.Tag;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import javax.xml.namespace.QName;
import javax.xml.validation.Schema;
import javax.xml.validation.ValidatorHandler;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.helpers.AttributesImpl;
import org.xml.sax.helpers.DefaultHandler;

/** The JDK's validator for one document at a time. Not thread-safe. */
final class JdkValidator {
    /** The validators of a schema. Making one takes longer than validating a small document. Thread-safe. */
    static final class Pool {
        /** A validator keeps each name that it has met, and room for the longest text. */
        private static final long MOST_WEAR = 1 << 25;

        private final Schema schema;
        private final Queue<JdkValidator> idle = new ConcurrentLinkedQueue<>();

        Pool(Schema schema) {
            this.schema = schema;
        }

        /** Returns a validator that stands before a root. */
        JdkValidator take() {
            JdkValidator spare = idle.poll();
            JdkValidator validator = spare != null ? spare : new JdkValidator(schema.newValidatorHandler());
            try {
                validator.handler.startDocument();
            } catch (SAXException e) {
                validator.note(e);
            }
            return validator;
        }

        /** Takes back a validator that stands after a root. */
        void giveBack(JdkValidator validator) {
            if (validator.wear < MOST_WEAR) {
                idle.add(validator);
            }
        }
    }

    private static final int WEAR_OF_A_NAME = 32;
    private static final int BUSY_WEAR = 1 << 19;

    /** What it has complained of, for the caller to remove. */
    final List<String> messages = new ArrayList<>();

    private final ValidatorHandler handler;
    private final AttributesImpl attributes = new AttributesImpl();
    private final AcceptedValues accepted = new AcceptedValues();
    private long wear;

    private JdkValidator(ValidatorHandler handler) {
        this.handler = handler;
        try {
            handler.setFeature("http://apache.org/xml/features/validation/schema/augment-psvi", false);
            handler.setFeature("http://apache.org/xml/features/validation/identity-constraint-checking", false);
            handler.setProperty("http://apache.org/xml/properties/locale", Locale.ROOT);
        } catch (SAXException e) {
            throw new IllegalStateException(e);
        }
        handler.setErrorHandler(new DefaultHandler() {
            @Override
            public void error(SAXParseException fault) {
                note(fault);
            }
        });
    }

    private void note(SAXException fault) {
        messages.add(String.valueOf(fault.getMessage()));
    }

    /** Returns whether it has seen so much that it is likely to see much more. */
    boolean isBusy() {
        return wear > BUSY_WEAR;
    }

    /** Takes a start tag, leaving out the attributes that an element of the same declaration has passed with. */
    void start(Tag tag, Declaration declaration) {
        List<Attribute> unknown = accepted.without(declaration, tag.attributes());
        start(tag, unknown);
        if (messages.isEmpty()) {
            accepted.add(declaration, unknown);
        }
    }

    void start(Tag tag, List<Attribute> shown) {
        try {
            if (!tag.declarations().isEmpty()) {
                for (Map.Entry<String, String> declared : tag.declarations().entrySet()) {
                    handler.startPrefixMapping(declared.getKey(), declared.getValue());
                }
            }
            attributes.clear();
            for (int i = 0; i < shown.size(); i++) {
                Attribute attribute = shown.get(i);
                QName name = attribute.name();
                String qualified = XmlName.qualified(name.getPrefix(), name.getLocalPart());
                attributes.addAttribute(
                        name.getNamespaceURI(), name.getLocalPart(), qualified, "CDATA", attribute.value());
            }
            wear += WEAR_OF_A_NAME * (1L + attributes.getLength());
            // A prefix would only show in messages, and costs two strings.
            QName name = tag.name();
            handler.startElement(name.getNamespaceURI(), name.getLocalPart(), name.getLocalPart(), attributes);
        } catch (SAXException e) {
            note(e);
        }
    }

    void text(char[] characters, int start, int length) {
        wear += length;
        try {
            handler.characters(characters, start, length);
        } catch (SAXException e) {
            note(e);
        }
    }

    void end(QName name) {
        try {
            handler.endElement(name.getNamespaceURI(), name.getLocalPart(), name.getLocalPart());
        } catch (SAXException e) {
            note(e);
        }
    }
}
