package dev.espalier.internal.cells;

import dev.espalier.DataType;
import dev.espalier.internal.text.Chars;
import dev.espalier.internal.text.Messages;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads values that people, spreadsheets and databases have spelled their own way, where only one meaning is possible. */
public final class Retyped {
    private static final Pattern TIMESTAMP =
            Pattern.compile("(\\d{4}-\\d\\d-\\d\\d)[ T](\\d\\d:\\d\\d)(:\\d\\d.*|[Z+-].*)?");
    private static final Pattern MINUTES = Pattern.compile("\\d\\d:\\d\\d");
    private static final Pattern EXPONENT = Pattern.compile("-?\\d([.,]\\d+)?[eE][+-]?\\d+");

    /** An exponent as programs write it. A spreadsheet writes {@code E+15} or {@code E-05}, and drops digits when it does. */
    private static final Pattern FULL_EXPONENT = Pattern.compile("-?\\d(\\.\\d{1,40})?(e[+-]?\\d{1,3}|E-?\\d|E\\d\\d)");

    /** From here on a floating-point number may have lost digits before its point. */
    private static final BigDecimal INEXACT = BigDecimal.TEN.pow(15);

    private static final Pattern COMMA = Pattern.compile("-?[\\d.]+,[\\d.,]+");
    private static final Pattern LOCAL_DATE = Pattern.compile("\\d{1,4}[./]\\d{1,2}[./]\\d{1,4}.*");

    private Retyped() {}

    /** Sets a cell from its XML spelling or one like {@code TRUE}, and returns whether the text fits the column's type. */
    public static boolean set(CellTable cells, int row, int column, Chars text, Scalar scalar) {
        return cells.set(row, column, text, scalar)
                || cells.set(
                        row, column, new Chars().set(respell(text.toString().strip(), cells.type(column))), scalar);
    }

    /** Returns the XML spelling of stripped text such as {@code TRUE}, and any other text as it is. */
    public static String respell(String text, DataType type) {
        return switch (type.valueType()) {
            case BOOLEAN -> text.toLowerCase(Locale.ROOT);
            case INT, LONG, BIG_INTEGER, DECIMAL -> withoutExponent(text);
            case FLOAT, DOUBLE -> text.replace("Infinity", "INF");
            case TIME -> MINUTES.matcher(text).matches() ? text + ":00" : text;
            case TIMESTAMP -> timestamp(text);
            default -> text;
        };
    }

    private static String withoutExponent(String text) {
        BigDecimal number = FULL_EXPONENT.matcher(text).matches() ? new BigDecimal(text) : INEXACT;
        return number.abs().compareTo(INEXACT) < 0 ? number.stripTrailingZeros().toPlainString() : text;
    }

    private static String timestamp(String text) {
        Matcher parts = TIMESTAMP.matcher(text);
        if (!parts.matches()) {
            return text;
        }
        String rest = Objects.toString(parts.group(3), "");
        return parts.group(1) + "T" + parts.group(2) + (rest.startsWith(":") ? "" : ":00") + rest;
    }

    /** Says what a type needs and what came instead, with the likely cause if a spreadsheet has changed the value. */
    public static String complaint(DataType type, String text) {
        String complaint = "needs " + Spelling.describe(type) + ", found " + Messages.quote(text);
        if (type.valueType().isNumeric() && EXPONENT.matcher(text).matches()) {
            return complaint
                    + ". A spreadsheet or a floating-point type shortens numbers so, and loses digits: keep the column as text.";
        }
        if (type.valueType().isNumeric() && COMMA.matcher(text).matches()) {
            return complaint + ". Write a decimal point rather than a comma, and nothing between thousands.";
        }
        return type.valueType().isTemporal() && LOCAL_DATE.matcher(text).matches()
                ? complaint + ". A spreadsheet may have changed the date's format: import the column as text."
                : complaint;
    }
}
