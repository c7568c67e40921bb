package dev.espalier.internal.xml;

import java.util.ArrayList;
import java.util.List;
import java.util.MissingResourceException;
import java.util.function.Consumer;
import javax.xml.validation.Schema;
import javax.xml.validation.ValidatorHandler;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.helpers.AttributesImpl;
import org.xml.sax.helpers.DefaultHandler;

/**
 * The bridge to the JDK's XSD validator, for documents that are read and those that are built. It takes the events of
 * one document after another, and reports each fault during the call that shows it. Not thread-safe.
 */
public final class DocumentValidator {
    private static final int LONGEST_COMPLAINT = 1_000;

    @FunctionalInterface
    private interface Event {
        void send() throws SAXException;
    }

    private record Tag(String namespace, String localName, String qualified) {}

    private final ValidatorHandler validator;
    private final Consumer<String> faults;
    private final AttributesImpl attributes = new AttributesImpl();
    private final List<String> declarations = new ArrayList<>();
    private final List<Tag> open = new ArrayList<>();

    /** Creates a validator that goes on after a fault, unless the receiver of faults throws. */
    public DocumentValidator(Schema schema, Consumer<String> faults) {
        this.faults = faults;
        validator = schema.newValidatorHandler();
        validator.setErrorHandler(new DefaultHandler() {
            @Override
            public void error(SAXParseException fault) {
                report(String.valueOf(fault.getMessage()));
            }
        });
    }

    /** Adds a namespace declaration to the next start tag. */
    public void declare(String prefix, String namespace) {
        declarations.add(prefix);
        declarations.add(namespace);
    }

    /** Adds an attribute to the next start tag. */
    public void attribute(String namespace, String prefix, String localName, String value) {
        attributes.addAttribute(namespace, localName, qualified(prefix, localName), "CDATA", value);
    }

    public void start(String namespace, String prefix, String localName) {
        Tag tag = new Tag(namespace, localName, qualified(prefix, localName));
        open.add(tag);
        send(() -> {
            if (open.size() == 1) {
                validator.startDocument();
            }
            for (int i = 0; i < declarations.size(); i += 2) {
                validator.startPrefixMapping(declarations.get(i), declarations.get(i + 1));
            }
            validator.startElement(namespace, localName, tag.qualified, attributes);
        });
        declarations.clear();
        attributes.clear();
    }

    /** Takes a piece of text, unless it stands between documents. */
    public void text(char[] text, int start, int length) {
        if (isOpen()) {
            send(() -> validator.characters(text, start, length));
        }
    }

    public void end() {
        Tag tag = open.get(open.size() - 1);
        send(() -> validator.endElement(tag.namespace, tag.localName, tag.qualified));
        open.remove(open.size() - 1);
    }

    /** Returns whether a document has started and not ended. */
    public boolean isOpen() {
        return !open.isEmpty();
    }

    /** Returns the path of the innermost open element, which a fault is about. */
    public String path() {
        return "/" + String.join("/", open.stream().map(Tag::localName).toList());
    }

    private static String qualified(String prefix, String localName) {
        return prefix.isEmpty() ? localName : prefix + ":" + localName;
    }

    private void send(Event event) {
        try {
            event.send();
        } catch (MissingResourceException e) {
            // The JDK lacks the text for one of its rules, and fails to look it up.
            report(e.getKey() + ": A child of this element occurs more often than its maxOccurs allows.");
        } catch (SAXException e) {
            report(String.valueOf(e.getMessage()));
        }
    }

    /** Passes a complaint on, with the code of its rule moved to the end. */
    private void report(String complaint) {
        int colon = complaint.startsWith("cvc-") ? complaint.indexOf(": ") : -1;
        String text = complaint.substring(colon < 0 ? 0 : colon + 2);
        faults.accept((text.length() > LONGEST_COMPLAINT ? text.substring(0, LONGEST_COMPLAINT) + "…" : text)
                + (colon < 0 ? "" : " (" + complaint.substring(0, colon) + ")"));
    }
}
