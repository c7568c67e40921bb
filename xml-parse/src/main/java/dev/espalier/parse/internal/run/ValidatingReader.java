package dev.espalier.parse.internal.run;

import dev.espalier.DataException;
import dev.espalier.DocumentHead;
import dev.espalier.Location;
import dev.espalier.ReadLimits;
import dev.espalier.SchemaException;
import dev.espalier.internal.input.DocumentInput;
import dev.espalier.internal.layout.Plan;
import dev.espalier.internal.text.Chars;
import dev.espalier.internal.xml.DocumentReader;
import dev.espalier.internal.xml.DocumentValidator;
import java.util.Map;
import javax.xml.validation.Schema;
import org.jspecify.annotations.Nullable;

/** Shows each event to a validator on its way, so that validation needs no second pass. */
public final class ValidatingReader implements DocumentReader {
    private final DocumentReader reader;
    private final DocumentValidator validator;

    private ValidatingReader(DocumentReader reader, Schema schema) {
        this.reader = reader;
        this.validator = new DocumentValidator(schema, this::fail);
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
        if (event == START) {
            for (int i = 0; i < declarationCount(); i++) {
                validator.declare(declaredPrefix(i), declaredNamespace(i));
            }
            for (int i = 0; i < attributeCount(); i++) {
                validator.attribute(
                        attributeNamespace(i),
                        attributePrefix(i),
                        attributeLocalName(i),
                        attributeValue(i).toString());
            }
            validator.start(namespace(), prefix(), localName());
        } else if (event == TEXT) {
            Chars text = reader.text();
            validator.text(text.buffer(), text.start(), text.length());
        } else if (event == END) {
            validator.end();
        }
        return event;
    }

    private void fail(String complaint) {
        Location where = location().withPath(validator.path());
        throw new DataException(where, "Not valid against the XSD at " + where.path() + ": " + complaint);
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
    public DocumentHead head() {
        return reader.head();
    }

    @Override
    public Map<String, String> namespacesInScope() {
        return reader.namespacesInScope();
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
