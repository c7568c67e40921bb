package dev.espalier.assertj;

import dev.espalier.Column;
import dev.espalier.DataException;
import dev.espalier.Group;
import dev.espalier.rows.Row;
import dev.espalier.rows.RowBatch;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Prints cells so that two are equal exactly when their prints are. Null prints as nothing. */
final class Cells {
    private static final Pattern NEEDS_QUOTES = Pattern.compile("^$|^null$|^ | $|[|\"]");
    private static final Pattern INVISIBLE = Pattern.compile("[\\\\\\p{C}\\p{Z}&&[^ ]]");

    private Cells() {}

    static String actual(Column column, Row row) {
        return print(row.getString(column.name()));
    }

    static String expected(Column column, @Nullable Object value) {
        return print(value == null ? null : spell(column, value));
    }

    /** Returns a value as a cell of the column would spell it; one that does not fit stays as it is, and so differs. */
    static String spell(Column column, Object value) {
        try {
            RowBatch cell = RowBatch.builder(Group.of("value", List.of(column)))
                    .row()
                    .set(0, value)
                    .build();
            return Objects.toString(cell.getString(0, 0), "");
        } catch (DataException e) {
            return value.toString();
        }
    }

    static String print(@Nullable String text) {
        if (text == null) {
            return "";
        }
        String visible = INVISIBLE.matcher(text).replaceAll(match -> Matcher.quoteReplacement(escape(match.group())));
        return NEEDS_QUOTES.matcher(visible).find() ? '"' + visible + '"' : visible;
    }

    static String inSentence(String print) {
        return print.isEmpty() ? "null" : print;
    }

    private static String escape(String character) {
        return switch (character) {
            case "\\" -> "\\\\";
            case "\n" -> "\\n";
            case "\r" -> "\\r";
            case "\t" -> "\\t";
            default -> String.format(Locale.ROOT, "\\u{%X}", character.codePointAt(0));
        };
    }
}
