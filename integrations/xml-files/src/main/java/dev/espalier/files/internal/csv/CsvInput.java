package dev.espalier.files.internal.csv;

import static java.util.Objects.requireNonNull;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import dev.espalier.DataException;
import dev.espalier.EspalierException;
import dev.espalier.LimitException;
import dev.espalier.Location;
import dev.espalier.Source;
import dev.espalier.SyntaxException;
import dev.espalier.files.internal.table.TableHeader;
import dev.espalier.files.internal.table.TableInput;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Reads a CSV file with a header, row by row. Null is an unquoted empty field and {@code ""} is the empty string. Rows
 * without a value are passed over. Errors name the file and, unless its encoding is wrong, the line.
 */
public final class CsvInput implements TableInput {
    private static final int MAX_FIELDS = 100_000;
    /** Room in FastCSV's buffer for what it reads ahead. */
    private static final int READ_AHEAD = 1 << 16;

    private final String name;
    private final Charset encoding;
    private final int maxValueSize;
    private final CsvText text;
    private final Fields fields = new Fields();
    private final CsvDialect dialect;
    private final Iterator<Fields> records;
    /** Which fields have a name; spreadsheets pad a table with columns that have none. */
    private final BitSet named = new BitSet();

    private final TableHeader header;
    private long headerLine;
    private boolean quotedHeader;

    public CsvInput(Source source, Charset encoding, @Nullable Character delimiter, int maxValueSize) {
        this.name = source.name();
        this.encoding = encoding;
        this.maxValueSize = maxValueSize;
        text = new CsvText(source, encoding);
        try {
            dialect = text.dialect(delimiter);
            records = CsvReader.builder()
                    .fieldSeparator(dialect.separator())
                    .trimWhitespacesAroundQuotes(dialect.padded())
                    .allowExtraFields(true)
                    .allowMissingFields(true)
                    .maxBufferSize(maxValueSize + READ_AHEAD)
                    .build(fields, text)
                    .iterator();
            header = readHeader();
        } catch (IOException e) {
            text.close();
            throw unreadable(e);
        } catch (EspalierException e) {
            text.close();
            throw e;
        }
    }

    private TableHeader readHeader() {
        if (!advance()) {
            throw new DataException(Location.of(name), "The file is empty. Its first line must name the columns.");
        }
        headerLine = line();
        quotedHeader = fields.allQuoted;
        List<String> names = new ArrayList<>();
        for (int i = 0; i < fields.values.size(); i++) {
            String column = Objects.requireNonNullElse(fields.values.get(i), "").strip();
            if (column.indexOf(0) >= 0) {
                throw notText();
            }
            if (!column.isEmpty()) {
                named.set(i);
                names.add(column);
            }
        }
        return new TableHeader(location(), names);
    }

    @Override
    public TableHeader header() {
        return header;
    }

    /** Returns the line on which the last row starts. */
    private long line() {
        return fields.line;
    }

    @Override
    public Location location() {
        return new Location(name, line(), 0, "");
    }

    /**
     * Returns the next row's cells in the order of the header's names, or null at the end. If the file was saved with
     * quotes around every field, {@code ""} is null.
     */
    @Override
    public @Nullable String @Nullable [] next() {
        if (!advance()) {
            return null;
        }
        List<@Nullable String> values = fields.values;
        if (values.size() < named.length()) {
            throw fault(
                    "The row has " + values.size() + " of the header's " + named.length() + " fields, separated by '"
                            + dialect.separator() + "'. Complete it, or remove it if it is a note.");
        }
        @Nullable String[] cells = new String[header.names().size()];
        int column = 0;
        for (int i = 0; i < values.size(); i++) {
            String value = values.get(i);
            if (named.get(i)) {
                cells[column++] = value;
            } else if (value != null && !value.isEmpty()) {
                throw fault("Field " + (i + 1) + " has a value, but the header on line " + headerLine
                        + " names no such column. Put a value that holds '" + dialect.separator()
                        + "' in double quotes, name the column, or remove any title above the header.");
            }
        }
        if (quotedHeader && !Arrays.asList(cells).contains(null)) {
            Collections.replaceAll(Arrays.asList(cells), "", null);
        }
        return cells;
    }

    private boolean advance() {
        try {
            while (records.hasNext()) {
                records.next();
                if (fields.hasValue) {
                    return true;
                }
            }
            return false;
        } catch (UncheckedIOException e) {
            throw unreadable(requireNonNull(e.getCause()));
        } catch (CsvParseException e) {
            if (e.getCause() instanceof EspalierException ours) {
                throw ours;
            }
            String complaint =
                    String.valueOf(Objects.requireNonNullElse(e.getCause(), e).getMessage());
            // FastCSV may also overrun a buffer that is at its limit.
            throw complaint.contains("buffer size") || e.getCause() instanceof IndexOutOfBoundsException
                    ? tooLarge()
                    : fault(
                            "There is text after a closing quote, or a quote is never closed. Inside quotes, write a quote twice (\"\").");
        }
    }

    private LimitException tooLarge() {
        return new LimitException(
                location(),
                "A field is longer than " + maxValueSize
                        + " characters. Close its quote if it has none, or raise --max-value-size.");
    }

    private EspalierException unreadable(IOException cause) {
        return cause instanceof CharacterCodingException ? notText() : EspalierException.io("read", name, cause);
    }

    private EspalierException notText() {
        return new SyntaxException(
                Location.of(name),
                "The bytes are not " + encoding + " text. Save the file as CSV in UTF-8, or name its encoding,"
                        + " as in --csv-encoding windows-1252 or --csv-encoding UTF-16.",
                null);
    }

    private EspalierException fault(String reason) {
        return new SyntaxException(location(), reason, null);
    }

    @Override
    public void close() {
        text.close();
    }

    /** The current record, which is reused. */
    private final class Fields extends AbstractBaseCsvCallbackHandler<Fields> {
        final List<@Nullable String> values = new ArrayList<>();
        boolean hasValue;
        boolean allQuoted;
        long line;

        @Override
        protected void handleBegin(long startingLine) {
            values.clear();
            hasValue = false;
            line = startingLine;
        }

        @Override
        protected void handleField(int index, char[] buffer, int offset, int length, boolean quoted) {
            allQuoted = quoted && (index == 0 || allQuoted);
            if (index >= MAX_FIELDS) {
                throw fault("The row has more than " + MAX_FIELDS + " fields. Check that this is a CSV file.");
            }
            if (length > maxValueSize) {
                throw tooLarge();
            }
            if (length == 0 && !quoted) {
                values.add(null);
                return;
            }
            String value = new String(buffer, offset, length);
            if (quoted && value.endsWith(CsvText.END)) {
                throw fault("A quote is never closed. Inside quotes, write a quote twice (\"\").");
            }
            if (CsvText.END.endsWith(value) && value.length() > 1) {
                return;
            }

            value = dialect.padded() && !quoted ? value.strip() : value;
            values.add(quoted || !value.isEmpty() ? value : null);
            hasValue = hasValue || !value.isBlank() || (quoted && index == 0 && named.length() == 1);
        }

        @Override
        protected Fields buildRecord() {
            return this;
        }
    }
}
