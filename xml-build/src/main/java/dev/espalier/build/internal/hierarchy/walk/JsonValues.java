package dev.espalier.build.internal.hierarchy.walk;

import dev.espalier.DataException;
import dev.espalier.ValueType;
import dev.espalier.internal.json.JsonKind;
import dev.espalier.internal.json.JsonNames;
import dev.espalier.internal.text.Messages;
import java.io.OutputStream;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.PrettyPrinter;
import tools.jackson.core.StreamWriteConstraints;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;

/** Opens JSON generators and writes single values. */
final class JsonValues {
    private static final Pattern NUMBER = Pattern.compile("-?+(0|[1-9]\\d*+)(\\.\\d++)?+([eE][+-]?+\\d++)?+");

    // The walk limits nesting itself, and after a failure nothing may make the document look complete.
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .streamWriteConstraints(StreamWriteConstraints.builder()
                    .maxNestingDepth(Integer.MAX_VALUE)
                    .build())
            .disable(StreamWriteFeature.AUTO_CLOSE_TARGET, StreamWriteFeature.AUTO_CLOSE_CONTENT)
            .rootValueSeparator("")
            .build();

    private JsonValues() {}

    static JsonGenerator open(OutputStream out, int indent) {
        ObjectWriteContext context = new ObjectWriteContext.Base() {
            @Override
            public @Nullable PrettyPrinter getPrettyPrinter() {
                return indent == 0 ? null : indenting(indent);
            }
        };
        return FACTORY.createGenerator(context, out);
    }

    private static PrettyPrinter indenting(int spaces) {
        DefaultIndenter indenter = new DefaultIndenter(" ".repeat(spaces), "\n");
        Separators separators = Separators.createDefaultInstance()
                .withRootSeparator("")
                .withObjectNameValueSpacing(Separators.Spacing.AFTER);
        return new DefaultPrettyPrinter(separators).withObjectIndenter(indenter).withArrayIndenter(indenter);
    }

    /** Returns the kind that a value has by its type. JSON has no number for {@code INF} or {@code NaN}. */
    static JsonKind kindOf(ValueType type, CharSequence value) {
        if (type == ValueType.BOOLEAN && isBoolean(value)) {
            return JsonKind.BOOLEAN;
        }
        return type.isNumeric() && NUMBER.matcher(value).matches() ? JsonKind.NUMBER : JsonKind.STRING;
    }

    /** Returns whether a text can be written as a value of a kind. */
    static boolean fits(JsonKind kind, CharSequence value) {
        return kind == JsonKind.STRING
                || (kind == JsonKind.NUMBER && NUMBER.matcher(value).matches())
                || (kind == JsonKind.BOOLEAN && isBoolean(value));
    }

    private static boolean isBoolean(CharSequence value) {
        return "true".contentEquals(value) || "false".contentEquals(value);
    }

    /** @throws DataException without a place, if the value is not of that kind */
    static void write(JsonKind kind, String value, JsonGenerator out) {
        if (kind == JsonKind.STRING) {
            out.writeString(value);
        } else if (kind == JsonKind.NUMBER && NUMBER.matcher(value).matches()) {
            out.writeNumber(value);
        } else if (kind == JsonKind.BOOLEAN && isBoolean(value)) {
            out.writeBoolean(value.equals("true"));
        } else {
            throw new DataException("The value " + Messages.quote(value) + " is not of the kind \"" + kind.label()
                    + "\" that its " + JsonNames.KIND.getLocalPart() + " cell names. Correct or clear that cell.");
        }
    }
}
