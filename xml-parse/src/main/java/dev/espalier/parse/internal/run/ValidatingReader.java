package dev.espalier.parse.internal.run;

import static dev.espalier.internal.tokenizer.XmlName.qualified;

import dev.espalier.DataException;
import dev.espalier.Location;
import dev.espalier.ReadLimits;
import dev.espalier.SchemaException;
import dev.espalier.internal.input.DocumentInput;
import dev.espalier.internal.layout.Plan;
import dev.espalier.internal.text.Chars;
import dev.espalier.internal.xml.Complaints;
import dev.espalier.internal.xml.DocumentReader;
import java.util.ArrayList;
import java.util.List;
import java.util.MissingResourceException;
import javax.xml.validation.Schema;
import javax.xml.validation.ValidatorHandler;
import org.jspecify.annotations.Nullable;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.AttributesImpl;

/** Shows each event to the JDK's XSD validator on its way, so that validation needs no second pass. */
public final class ValidatingReader implements DocumentReader {
    private final DocumentReader reader;
    private final ValidatorHandler validator;
    private final AttributesImpl attributes = new AttributesImpl();
    private final List<String> path = new ArrayList<>();

    private ValidatingReader(DocumentReader reader, Schema schema) {
        this.reader = reader;
        this.validator = schema.newValidatorHandler();
    }

    /** Returns the input for the documents of a plan, which validates them on request. */
    public static DocumentInput inputOf(Plan plan, ReadLimits limits, boolean validating) {
        DocumentInput input =
                DocumentInput.of(plan.graph(), limits, plan.origin().dtd());
        if (!validating) {
            return input;
        }
        Schema schema = plan.origin().validator().orElseThrow(ValidatingReader::noXsd);
        return source -> new ValidatingReader(input.open(source), schema);
    }

    public static SchemaException noXsd() {
        return new SchemaException("Validation needs a schema that was made from an XSD.");
    }

    @Override
    public int next() {
        int event = reader.next();
        try {
            if (event == START) {
                startTag();
            } else if (event == TEXT) {
                Chars text = reader.text();
                validator.characters(text.buffer(), text.start(), text.length());
            } else if (event == END) {
                validator.endElement(namespace(), localName(), qualified(prefix(), localName()));
                path.remove(path.size() - 1);
            }
            return event;
        } catch (SAXException | MissingResourceException e) {
            Location where = location().withPath("/" + String.join("/", path));
            String complaint = Complaints.of(e);
            throw new DataException(
                    where,
                    "Not valid against the XSD at " + where.path() + ": "
                            + (complaint.length() > 1_000 ? complaint.substring(0, 1_000) + "…" : complaint));
        }
    }

    private void startTag() throws SAXException {
        if (path.isEmpty()) {
            validator.startDocument();
        }
        path.add(localName());
        for (int i = 0; i < declarationCount(); i++) {
            validator.startPrefixMapping(declaredPrefix(i), declaredNamespace(i));
        }
        attributes.clear();
        for (int i = 0; i < attributeCount(); i++) {
            String name = attributeLocalName(i);
            attributes.addAttribute(
                    attributeNamespace(i),
                    name,
                    qualified(attributePrefix(i), name),
                    "CDATA",
                    attributeValue(i).toString());
        }
        validator.startElement(namespace(), localName(), qualified(prefix(), localName()), attributes);
    }

    @Override
    public String localName() {
        return reader.localName();
    }

    @Override
    public String namespace() {
        return reader.namespace();
    }

    @Override
    public String prefix() {
        return reader.prefix();
    }

    @Override
    public int attributeCount() {
        return reader.attributeCount();
    }

    @Override
    public String attributeLocalName(int index) {
        return reader.attributeLocalName(index);
    }

    @Override
    public String attributeNamespace(int index) {
        return reader.attributeNamespace(index);
    }

    @Override
    public String attributePrefix(int index) {
        return reader.attributePrefix(index);
    }

    @Override
    public Chars attributeValue(int index) {
        return reader.attributeValue(index);
    }

    @Override
    public int declarationCount() {
        return reader.declarationCount();
    }

    @Override
    public String declaredPrefix(int index) {
        return reader.declaredPrefix(index);
    }

    @Override
    public String declaredNamespace(int index) {
        return reader.declaredNamespace(index);
    }

    @Override
    public @Nullable String resolve(String prefix) {
        return reader.resolve(prefix);
    }

    @Override
    public Chars text() {
        return reader.text();
    }

    @Override
    public boolean isBlank() {
        return reader.isBlank();
    }

    @Override
    public Location location() {
        return reader.location();
    }

    @Override
    public void countNames(boolean counting) {
        reader.countNames(counting);
    }

    @Override
    public long bytesRead() {
        return reader.bytesRead();
    }

    @Override
    public void close() {
        reader.close();
    }
}
