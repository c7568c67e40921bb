package dev.espalier.files.internal.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.espalier.Column;
import dev.espalier.Group;
import dev.espalier.ValueType;
import dev.espalier.files.internal.table.BatchCells;
import dev.espalier.files.internal.table.RowEncoder;
import dev.espalier.rows.RowBatch;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import tools.jackson.core.io.NumberOutput;

/**
 * Writes RFC 4180 in UTF-8, with null as an empty field and the empty string as {@code ""}. CSV libraries take a row
 * field by field, which is too slow where a thousand columns have ten values. Here a run of nulls is one copy.
 */
public final class CsvEncoder implements RowEncoder {
    private static final byte[] LINE_END = {'\r', '\n'};
    private static final int LONGEST_LONG = 20;

    private final OutputStream out;
    private final char separator;
    private final int separatorBytes;

    /** Whether an integer can be written without looking for the separator in it. */
    private final boolean plainIntegers;

    private final BatchCells cells = new BatchCells();
    private final byte[] buffer = new byte[1 << 16];
    private int length;
    private byte[] separators = {};

    public CsvEncoder(OutputStream out, char separator) {
        this.out = out;
        this.separator = separator;
        this.separatorBytes = String.valueOf(separator).getBytes(UTF_8).length;
        this.plainIntegers = separator != '-' && !Character.isDigit(separator);
    }

    @Override
    public void header(Group group) throws IOException {
        for (int column = 0; column < group.columns().size(); column++) {
            separate(Math.min(column, 1));
            field(group.columns().get(column).name(), column);
        }
        put(LINE_END, LINE_END.length);
        flush();
    }

    @Override
    public void rows(RowBatch batch) throws IOException {
        List<Column> columns = batch.group().columns();
        cells.index(batch);
        for (int row = 0; row < batch.size(); row++) {
            int previous = 0;
            for (int cell = cells.first(row); cell != BatchCells.END; cell = cells.after(cell)) {
                int column = cells.column(cell);
                separate(column - previous);
                previous = column;
                ValueType type = columns.get(column).type().valueType();
                if ((type == ValueType.LONG || type == ValueType.INT) && plainIntegers) {
                    integer(batch.getLong(row, column));
                } else {
                    field(cells.text(batch, row, column), column);
                }
            }
            separate(columns.size() - 1 - previous);
            put(LINE_END, LINE_END.length);
        }
        flush();
        cells.requireNoneRefused();
    }

    private void separate(int count) throws IOException {
        if (separators.length < count * separatorBytes) {
            separators = String.valueOf(separator).repeat(count).getBytes(UTF_8);
        }
        put(separators, count * separatorBytes);
    }

    private void integer(long value) throws IOException {
        if (buffer.length - length < LONGEST_LONG) {
            flush();
        }
        length = NumberOutput.outputLong(value, buffer, length);
    }

    private void field(String text, int column) throws IOException {
        // Some readers take a line that starts with # for a comment.
        boolean quoted = text.isEmpty() || (column == 0 && text.charAt(0) == '#') || needsQuotes(text);
        byte[] bytes = (quoted ? '"' + text.replace("\"", "\"\"") + '"' : text).getBytes(UTF_8);
        put(bytes, bytes.length);
    }

    private boolean needsQuotes(String text) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == separator || c == '"' || c == '\n' || c == '\r') {
                return true;
            }
        }
        return false;
    }

    private void put(byte[] bytes, int count) throws IOException {
        if (count > buffer.length - length) {
            flush();
        }
        if (count > buffer.length) {
            out.write(bytes, 0, count);
        } else {
            System.arraycopy(bytes, 0, buffer, length, count);
            length += count;
        }
    }

    private void flush() throws IOException {
        out.write(buffer, 0, length);
        length = 0;
        out.flush();
    }
}
