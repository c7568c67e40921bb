package dev.espalier.files.internal.jsonl;

import static java.util.Objects.requireNonNull;

import dev.espalier.Column;
import dev.espalier.Group;
import dev.espalier.ValueType;
import dev.espalier.files.internal.table.BatchCells;
import dev.espalier.files.internal.table.RowEncoder;
import dev.espalier.rows.RowBatch;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.SerializableString;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.io.SerializedString;
import tools.jackson.core.json.JsonFactory;

/** Writes each row as a JSON object on a line of its own. Null cells are left out, as most of a wide group's are. */
public final class JsonLinesEncoder implements RowEncoder {
    /** A number as XML Schema spells it, in the parts that JSON allows: sign, whole, fraction and exponent. */
    private static final Pattern NUMBER = Pattern.compile("(?:\\+|(-))?0*(\\d*)(?:(\\.\\d+)|\\.)?([eE][-+]?\\d+)?");

    private final JsonGenerator json;
    private final Matcher number = NUMBER.matcher("");
    private final BatchCells cells = new BatchCells();
    private final Map<Group, SerializableString[]> names = new HashMap<>();

    public JsonLinesEncoder(OutputStream out) {
        json = JsonFactory.builder().rootValueSeparator("").build().createGenerator(ObjectWriteContext.empty(), out);
    }

    @Override
    public void rows(RowBatch batch) throws IOException {
        List<Column> columns = batch.group().columns();
        SerializableString[] members = names.computeIfAbsent(
                batch.group(),
                group -> columns.stream()
                        .map(column -> new SerializedString(column.name()))
                        .toArray(SerializableString[]::new));
        cells.index(batch);
        try {
            for (int row = 0; row < batch.size(); row++) {
                json.writeStartObject();
                for (int cell = cells.first(row); cell != BatchCells.END; cell = cells.after(cell)) {
                    int column = cells.column(cell);
                    json.writeName(members[column]);
                    write(batch, row, column, columns.get(column).type().valueType());
                }
                json.writeEndObject().writeRaw('\n');
            }
            json.flush();
        } catch (JacksonIOException e) {
            throw e.getCause();
        }
        cells.requireNoneRefused();
    }

    private void write(RowBatch batch, int row, int column, ValueType type) {
        switch (type) {
            case BOOLEAN -> json.writeBoolean(batch.getBoolean(row, column));
            case INT, LONG -> json.writeNumber(batch.getLong(row, column));
            case BIG_INTEGER, DECIMAL, FLOAT, DOUBLE -> writeNumber(requireNonNull(batch.getString(row, column)));
            default -> json.writeString(cells.text(batch, row, column));
        }
    }

    /** Keeps the digits as they were written. JSON has no INF or NaN, so those are strings. */
    private void writeNumber(String text) {
        if (isPlain(text)) {
            json.writeNumber(text);
        } else if (number.reset(text).matches()) {
            json.writeNumber(part(1) + (part(2).isEmpty() ? "0" : part(2)) + part(3) + part(4));
        } else {
            json.writeString(text);
        }
    }

    /** Returns true for most numbers that JSON spells as XML does, without the cost of the pattern. */
    private static boolean isPlain(String number) {
        int start = number.charAt(0) == '-' ? 1 : 0;
        int point = number.indexOf('.');
        return (isDigit(number, start) && (number.charAt(start) != '0' || point == start + 1))
                && (point < 0 || isDigit(number, point + 1));
    }

    private static boolean isDigit(String text, int index) {
        return index < text.length() && Character.isDigit(text.charAt(index));
    }

    private String part(int group) {
        return Objects.toString(number.group(group), "");
    }
}
