package dev.espalier.jdbc.internal.db;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.espalier.sql.SqlRows;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.SignStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;

/** Rows in the text format of PostgreSQL's {@code COPY}, as UTF-8. */
final class CopyText {
    /** PostgreSQL counts years within an era, and takes no sign before them. */
    private static final DateTimeFormatter DATE_AND_TIME = new DateTimeFormatterBuilder()
            .appendValue(ChronoField.YEAR_OF_ERA, 4, 9, SignStyle.NORMAL)
            .appendPattern("-MM-dd[ HH:mm:ss.SSSSSS]")
            .appendText(ChronoField.ERA, Map.of(0L, " BC", 1L, ""))
            .toFormatter(Locale.ROOT);

    private byte[] bytes = new byte[1 << 10];
    private int length;

    byte[] bytes() {
        return bytes;
    }

    int length() {
        return length;
    }

    /** Adds some columns of some rows, and after them the ordinal unless it is negative. */
    void add(SqlRows rows, int[] columns, int ordinal) {
        boolean[] asWritten = new boolean[columns.length];
        for (int i = 0; i < columns.length; i++) {
            asWritten[i] = switch (rows.table().columns().get(columns[i]).type().name()) {
                case "VARCHAR", "BOOLEAN", "INTEGER", "BIGINT", "NUMERIC" -> true;
                default -> false;
            };
        }
        for (int row = 0; row < rows.size(); row++) {
            for (int i = 0; i < columns.length; i++) {
                if (rows.isNull(row, columns[i])) {
                    putNull();
                } else {
                    put(
                            asWritten[i]
                                    ? rows.getText(row, columns[i])
                                    : spell(requireNonNull(rows.get(row, columns[i]))));
                }
            }
            if (ordinal >= 0) {
                put(Integer.toString(ordinal));
            }
            bytes[length - 1] = '\n';
        }
    }

    private static String spell(Object value) {
        if (value instanceof LocalDate || value instanceof LocalDateTime) {
            return DATE_AND_TIME.format((TemporalAccessor) value);
        }
        return value instanceof byte[] binary ? "\\x" + HexFormat.of().formatHex(binary) : value.toString();
    }

    private void putNull() {
        reserve(3);
        bytes[length++] = '\\';
        bytes[length++] = 'N';
        bytes[length++] = '\t';
    }

    /** Adds a cell and the tab after it. */
    private void put(CharSequence text) {
        int size = text.length();
        reserve(size + 1);
        byte[] out = bytes;
        int at = length;
        for (int i = 0; i < size; i++) {
            char c = text.charAt(i);
            if (c < ' ' || c > '~' || c == '\\') {
                length = at;
                putEscaped(text.subSequence(i, size).toString());
                return;
            }
            out[at++] = (byte) c;
        }
        out[at] = '\t';
        length = at + 1;
    }

    private void putEscaped(String text) {
        byte[] escaped = text.replace("\\", "\\\\")
                .replace("\t", "\\t")
                .replace("\n", "\\n")
                .replace("\r", "\\r")
                .getBytes(UTF_8);
        reserve(escaped.length + 1);
        System.arraycopy(escaped, 0, bytes, length, escaped.length);
        length += escaped.length;
        bytes[length++] = '\t';
    }

    private void reserve(int more) {
        if (more > bytes.length - length) {
            bytes = Arrays.copyOf(bytes, Math.max(Math.addExact(length, more), bytes.length * 2));
        }
    }
}
