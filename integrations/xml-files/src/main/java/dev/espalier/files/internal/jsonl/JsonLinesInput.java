package dev.espalier.files.internal.jsonl;

import dev.espalier.DataException;
import dev.espalier.EspalierException;
import dev.espalier.LimitException;
import dev.espalier.Location;
import dev.espalier.ReadLimits;
import dev.espalier.Source;
import dev.espalier.SyntaxException;
import dev.espalier.files.internal.table.RowValues;
import dev.espalier.files.internal.table.TableHeader;
import dev.espalier.files.internal.table.TableInput;
import java.io.IOException;
import java.io.StringWriter;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.json.JsonFactory;

/**
 * Reads JSON objects as rows, one after another or in one array. A member that is missing or null is a null cell, a
 * number keeps its digits, and an object or array is its JSON text.
 */
public final class JsonLinesInput implements TableInput {
    private final String name;
    private final JsonFactory factory;
    private final JsonParser json;
    private final TableHeader header;
    private final RowValues row = new RowValues();
    private final BitSet skipped = new BitSet();
    private final BitSet seen = new BitSet();

    /** The header's column for each member that has occurred. */
    private final Map<String, Integer> columns = new LinkedHashMap<>();

    private final boolean collectsNames;
    private boolean isBlank = true;
    private long line;

    private JsonLinesInput(Source source, ReadLimits limits, @Nullable List<String> names) {
        name = source.name();
        collectsNames = names == null;
        header = new TableHeader(Location.of(name), names == null ? List.of() : names);
        factory = JsonFactory.builder()
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxStringLength(limits.maxValueSize())
                        .maxNumberLength(limits.maxValueSize())
                        .maxNestingDepth(limits.maxNesting())
                        .build())
                .build();
        try {
            json = factory.createParser(ObjectReadContext.empty(), source.open());
        } catch (IOException e) {
            throw EspalierException.io("read", name, e);
        } catch (JacksonException e) {
            throw failure(e);
        }
    }

    /** Opens a file whose columns are known. A member with a value and another name is an error. */
    public static JsonLinesInput open(Source source, ReadLimits limits, List<String> columns) {
        return new JsonLinesInput(source, limits, columns);
    }

    /** Reads a whole file for the names of its members, since no one row need have them all. */
    public static List<String> columnsOf(Source source, ReadLimits limits) {
        try (JsonLinesInput input = new JsonLinesInput(source, limits, null)) {
            while (input.next() != null) {
                if (input.columns.size() > limits.maxNames()) {
                    throw new LimitException(
                            input.location(), "The rows have more than " + limits.maxNames() + " different members.");
                }
            }
            if (input.isBlank) {
                // A failed export leaves such a file too.
                throw new DataException(
                        Location.of(source.name()), "The file is empty. For a table without rows, write [].");
            }
            return List.copyOf(input.columns.keySet());
        }
    }

    @Override
    public TableHeader header() {
        return header;
    }

    @Override
    public void skip(int column) {
        skipped.set(column);
    }

    @Override
    public @Nullable RowValues next() {
        try {
            JsonToken token = json.nextToken();
            isBlank &= token == null;
            if (token == JsonToken.END_ARRAY || (token == JsonToken.START_ARRAY && line == 0)) {
                token = json.nextToken();
                token = token == JsonToken.END_ARRAY ? json.nextToken() : token;
            }
            if (token == null) {
                return null;
            }
            line = json.currentTokenLocation().getLineNr();
            if (token != JsonToken.START_OBJECT) {
                throw new DataException(location(), "A row must be a JSON object, such as {\"id\":1}.");
            }
            readMembers();
            return row;
        } catch (JacksonException e) {
            throw failure(e);
        }
    }

    private void readMembers() {
        row.clear();
        seen.clear();
        for (String member; (member = json.nextName()) != null; ) {
            JsonToken token = json.nextToken();
            if (collectsNames) {
                columns.putIfAbsent(member, columns.size());
            } else if (token != JsonToken.VALUE_NULL) {
                int column = columns.computeIfAbsent(member, this::columnOf);
                if (seen.get(column)) {
                    throw new DataException(location(), "The row has \"" + member + "\" twice. Remove one of them.");
                }
                seen.set(column);
                if (!skipped.get(column) && token.isStructStart()) {
                    char[] nested = nestedText().toCharArray();
                    row.addText(column, nested, 0, nested.length);
                } else if (!skipped.get(column)) {
                    row.addText(column, json.getStringCharacters(), json.getStringOffset(), json.getStringLength());
                }
            }
            json.skipChildren();
        }
    }

    private int columnOf(String member) {
        int column = header.find(member);
        if (column < 0) {
            throw new DataException(
                    location(),
                    "The table has no column \"" + member
                            + "\", so its value would be lost. Correct the name, or delete the member.");
        }
        return column;
    }

    private String nestedText() {
        StringWriter text = new StringWriter();
        try (JsonGenerator copy = factory.createGenerator(ObjectWriteContext.empty(), text)) {
            copy.copyCurrentStructureExact(json);
        }
        return text.toString();
    }

    private EspalierException failure(JacksonException e) {
        if (e.getCause() instanceof IOException io) {
            return EspalierException.io("read", name, io);
        }
        Location place = e.getLocation() == null
                ? location()
                : new Location(
                        name, e.getLocation().getLineNr(), e.getLocation().getColumnNr(), "");
        return e instanceof StreamConstraintsException
                ? new LimitException(place, "A value is larger or deeper than the read limits allow.")
                : new SyntaxException(
                        place, "This is not JSON in UTF-8, or it is cut short: " + e.getOriginalMessage(), e);
    }

    @Override
    public Location location() {
        return new Location(name, line, 0, "");
    }

    @Override
    public void close() {
        json.close();
    }
}
