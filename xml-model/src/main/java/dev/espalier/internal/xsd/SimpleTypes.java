package dev.espalier.internal.xsd;

import com.sun.xml.xsom.XSFacet;
import com.sun.xml.xsom.XSSimpleType;
import com.sun.xml.xsom.XSVariety;
import dev.espalier.DataType;
import dev.espalier.DataType.WhiteSpace;
import dev.espalier.ValueType;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.xml.XMLConstants;
import org.jspecify.annotations.Nullable;

/** Maps simple types to column types. */
public final class SimpleTypes {
    private static final int UNBOUNDED = DataType.UNBOUNDED;
    private static final DataType TOKEN = DataType.STRING.withWhiteSpace(WhiteSpace.COLLAPSE);
    private static final List<ValueType> INTEGERS = List.of(ValueType.INT, ValueType.LONG, ValueType.BIG_INTEGER);
    /** A longer bound is beyond a long anyway, and parsing it takes quadratic time. */
    private static final int LONGEST_NUMBER = 40;

    private final Map<XSSimpleType, DataType> known = new HashMap<>();

    public DataType of(XSSimpleType type) {
        DataType mapped = known.get(type);
        if (mapped == null) {
            mapped = map(type);
            known.put(type, mapped);
        }
        return mapped;
    }

    /** Returns the narrowest type that holds the values of both, if they are of one kind. */
    static Optional<DataType> widen(DataType a, DataType b) {
        int rankOfA = INTEGERS.indexOf(a.valueType());
        int rankOfB = INTEGERS.indexOf(b.valueType());
        if (a.form() != b.form() || (a.valueType() != b.valueType() && (rankOfA < 0 || rankOfB < 0))) {
            return Optional.empty();
        }
        return Optional.of(new DataType(
                rankOfB > rankOfA ? b.valueType() : a.valueType(),
                a.form(),
                larger(a.length(), b.length()),
                larger(a.precision(), b.precision()),
                larger(a.scale(), b.scale()),
                a.whiteSpace().compareTo(b.whiteSpace()) < 0 ? a.whiteSpace() : b.whiteSpace()));
    }

    private static int larger(int a, int b) {
        return a == UNBOUNDED || b == UNBOUNDED ? UNBOUNDED : Math.max(a, b);
    }

    private DataType map(XSSimpleType type) {
        if (type.isUnion()) {
            List<DataType> members = new ArrayList<>();
            type.asUnion().forEach(member -> members.add(of(member)));
            Optional<DataType> common = members.stream().findFirst();
            for (DataType member : members) {
                common = common.flatMap(sofar -> widen(sofar, member));
            }
            // Only text can keep white space; every other kind of value collapses it.
            boolean collapses = members.stream()
                    .allMatch(member ->
                            member.valueType() != ValueType.STRING || member.whiteSpace() == WhiteSpace.COLLAPSE);
            return common.orElse(collapses ? TOKEN : DataType.STRING);
        }
        if (type.getVariety() != XSVariety.ATOMIC) {
            return type.isList() ? TOKEN : type.getVariety() == null ? DataType.STRING : of(type.getSimpleBaseType());
        }
        boolean builtIn = type.getTargetNamespace().equals(XMLConstants.W3C_XML_SCHEMA_NS_URI) && type.isGlobal();
        DataType base = builtIn ? builtIn(type.getName()) : of(type.getSimpleBaseType());
        return switch (base.valueType()) {
            case STRING, BINARY -> {
                int length = base.form() == DataType.Form.QNAME
                        ? UNBOUNDED
                        : size(type, "length", size(type, "maxLength", base.length()));
                yield new DataType(base.valueType(), base.form(), length, UNBOUNDED, UNBOUNDED, whiteSpace(type, base));
            }
            case DECIMAL ->
                new DataType(
                        ValueType.DECIMAL,
                        base.form(),
                        UNBOUNDED,
                        size(type, "totalDigits", base.precision()),
                        size(type, "fractionDigits", base.scale()));
            case INT, LONG, BIG_INTEGER -> integer(type, base);
            default -> base;
        };
    }

    private static DataType builtIn(String name) {
        return switch (name) {
            case "boolean" -> DataType.of(ValueType.BOOLEAN);
            case "byte", "short", "int", "unsignedByte", "unsignedShort" -> DataType.of(ValueType.INT);
            case "long", "unsignedInt" -> DataType.of(ValueType.LONG);
            case "integer",
                    "unsignedLong",
                    "positiveInteger",
                    "negativeInteger",
                    "nonPositiveInteger",
                    "nonNegativeInteger" -> DataType.of(ValueType.BIG_INTEGER);
            case "decimal" -> DataType.of(ValueType.DECIMAL);
            case "float" -> DataType.of(ValueType.FLOAT);
            case "double" -> DataType.of(ValueType.DOUBLE);
            case "date" -> DataType.of(ValueType.DATE);
            case "time" -> DataType.of(ValueType.TIME);
            case "dateTime" -> DataType.of(ValueType.TIMESTAMP);
            case "base64Binary" -> DataType.of(ValueType.BINARY);
            case "hexBinary" -> DataType.of(ValueType.BINARY).withForm(DataType.Form.HEX);
            case "QName", "NOTATION" -> TOKEN.withForm(DataType.Form.QNAME);
            case "string", "anySimpleType" -> DataType.STRING;
            case "normalizedString" -> DataType.STRING.withWhiteSpace(WhiteSpace.REPLACE);
            default -> TOKEN;
        };
    }

    private static WhiteSpace whiteSpace(XSSimpleType type, DataType base) {
        XSFacet facet = type.isRestriction() && base.valueType() == ValueType.STRING
                ? type.asRestriction().getDeclaredFacet("whiteSpace")
                : null;
        return switch (facet == null ? "" : facet.getValue().value.strip()) {
            case "replace" -> WhiteSpace.REPLACE;
            case "collapse" -> WhiteSpace.COLLAPSE;
            default -> base.whiteSpace();
        };
    }

    private static DataType integer(XSSimpleType type, DataType base) {
        int digits = size(type, "totalDigits", base.precision());
        int bits = Math.max(bits(type, "min", BigInteger.ONE), bits(type, "max", BigInteger.ONE.negate()));
        List<XSFacet> values = type.getFacets("enumeration");
        if (!values.isEmpty()) {
            bits = Math.min(
                    bits,
                    values.stream()
                            .mapToInt(value -> bits(value, BigInteger.ZERO))
                            .max()
                            .orElseThrow());
        }
        boolean counted = digits != UNBOUNDED;
        int rank = bits < Integer.SIZE || (counted && digits <= 9)
                ? 0
                : bits < Long.SIZE || (counted && digits <= 18) ? 1 : 2;
        ValueType narrowest = INTEGERS.get(Math.min(rank, INTEGERS.indexOf(base.valueType())));
        return new DataType(narrowest, base.form(), UNBOUNDED, digits, UNBOUNDED);
    }

    /** Returns how many bits the last value at one end of the range needs. */
    private static int bits(XSSimpleType type, String end, BigInteger inwards) {
        return Math.min(
                bits(type.getFacet(end + "Inclusive"), BigInteger.ZERO),
                bits(type.getFacet(end + "Exclusive"), inwards));
    }

    private static int bits(@Nullable XSFacet facet, BigInteger offset) {
        BigInteger bound = number(facet);
        return bound == null ? Integer.MAX_VALUE : bound.add(offset).bitLength();
    }

    private static int size(XSSimpleType type, String facet, int inherited) {
        BigInteger size = number(type.isRestriction() ? type.asRestriction().getDeclaredFacet(facet) : null);
        return size != null && size.signum() >= 0 && size.bitLength() < Integer.SIZE ? size.intValue() : inherited;
    }

    private static @Nullable BigInteger number(@Nullable XSFacet facet) {
        String text = facet == null ? "" : facet.getValue().value.strip();
        try {
            return text.isEmpty() || text.length() > LONGEST_NUMBER ? null : new BigInteger(text);
        } catch (NumberFormatException limitsNothing) {
            return null;
        }
    }
}
