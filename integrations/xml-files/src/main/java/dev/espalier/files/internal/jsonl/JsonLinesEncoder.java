package dev.espalier.files.internal.jsonl;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.espalier.Column;
import dev.espalier.ValueType;
import dev.espalier.files.internal.table.RowEncoder;
import dev.espalier.rows.RowBatch;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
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
    private final Map<String, SerializableString> names = new HashMap<>();

    public JsonLinesEncoder(OutputStream out) {
        // As in CSV, half a surrogate pair is refused: most readers of JSON would fail on it or replace it.
        json = JsonFactory.builder()
                .rootValueSeparator("")
                .build()
                .createGenerator(ObjectWriteContext.empty(), new OutputStreamWriter(out, UTF_8.newEncoder()));
    }

    private record Member(int column, SerializableString name, ValueType type) {}

    @Override
    public void rows(RowBatch batch) throws IOException {
        List<Column> columns = batch.group().columns();
        Member[] members = IntStream.range(0, columns.size())
                .filter(batch::mayHaveValues)
                .mapToObj(column -> new Member(
                        column,
                        names.computeIfAbsent(columns.get(column).name(), SerializedString::new),
                        columns.get(column).type().valueType()))
                .toArray(Member[]::new);
        try {
            for (int row = 0; row < batch.size(); row++) {
                json.writeStartObject();
                for (Member member : members) {
                    if (!batch.isNull(row, member.column())) {
                        write(batch, row, member);
                    }
                }
                json.writeEndObject().writeRaw('\n');
            }
            json.flush();
        } catch (JacksonIOException e) {
            throw e.getCause();
        }
    }

    private void write(RowBatch batch, int row, Member member) {
        json.writeName(member.name());
        int column = member.column();
        switch (member.type()) {
            case BOOLEAN -> json.writeBoolean(batch.getBoolean(row, column));
            case INT, LONG -> json.writeNumber(batch.getLong(row, column));
            case BIG_INTEGER, DECIMAL, FLOAT, DOUBLE -> writeNumber(requireNonNull(batch.getString(row, column)));
            default -> json.writeString(batch.getString(row, column));
        }
    }

    /** Keeps the digits as they were written. JSON has no INF or NaN, so those are strings. */
    private void writeNumber(String text) {
        if (number.reset(text.strip()).matches()) {
            json.writeNumber(part(1) + (part(2).isEmpty() ? "0" : part(2)) + part(3) + part(4));
        } else {
            json.writeString(text);
        }
    }

    private String part(int group) {
        return Objects.toString(number.group(group), "");
    }
}
