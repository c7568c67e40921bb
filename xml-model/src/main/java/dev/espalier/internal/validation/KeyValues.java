package dev.espalier.internal.validation;

import com.sun.xml.xsom.XSSimpleType;
import com.sun.xml.xsom.XSVariety;
import dev.espalier.DataType;
import dev.espalier.internal.xsd.SimpleTypes;
import java.math.BigDecimal;
import java.util.Locale;
import javax.xml.datatype.DatatypeConstants;
import javax.xml.datatype.DatatypeFactory;
import javax.xml.datatype.XMLGregorianCalendar;
import org.jspecify.annotations.Nullable;

/** Spells the parts of keys so that just the equal ones are alike: {@code 1.0} is the decimal 1, but not the text. */
final class KeyValues {
    /** Parsing a longer number takes quadratic time, so it is compared as it is written. */
    private static final int LONGEST_PARSED = 1_000;

    private final SimpleTypes types = new SimpleTypes();
    private final DatatypeFactory calendars = DatatypeFactory.newDefaultInstance();

    String of(String text, @Nullable XSSimpleType type, ValidatedElement element) {
        if (type == null) {
            return "string " + text;
        }
        DataType mapped = types.of(type);
        XSSimpleType primitive = type.getVariety() == XSVariety.ATOMIC ? type.getPrimitiveType() : null;
        String kind =
                primitive != null ? primitive.getName() : mapped.valueType().isNumeric() ? "decimal" : "string";
        String value = (kind.equals("string") ? mapped.whiteSpace() : DataType.WhiteSpace.COLLAPSE).normalize(text);
        try {
            return kind + " " + (value.length() > LONGEST_PARSED ? value : canonical(value, kind, element));
        } catch (IllegalArgumentException reportedByTheValidator) {
            return kind + " " + value;
        }
    }

    private String canonical(String value, String primitive, ValidatedElement element) {
        return switch (primitive) {
            case "decimal" -> new BigDecimal(value).stripTrailingZeros().toString();
            case "float" -> Float.toString(Float.parseFloat(value));
            case "double" -> Double.toString(Double.parseDouble(value));
            case "boolean" -> Boolean.toString(value.equals("1") || value.equals("true"));
            case "hexBinary" -> value.toUpperCase(Locale.ROOT);
            case "base64Binary" -> value.replace(" ", "");
            case "QName", "NOTATION" -> element.resolve(value).toString();
            case "dateTime", "time" -> inUtc(calendars.newXMLGregorianCalendar(value));
            case "date" -> calendars.newXMLGregorianCalendar(value).toXMLFormat();
            default -> value;
        };
    }

    private static String inUtc(XMLGregorianCalendar time) {
        BigDecimal fraction = time.getFractionalSecond();
        time.setFractionalSecond(fraction == null || fraction.signum() == 0 ? null : fraction.stripTrailingZeros());
        return (time.getTimezone() == DatatypeConstants.FIELD_UNDEFINED ? time : time.normalize()).toXMLFormat();
    }
}
