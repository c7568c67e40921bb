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
import dev.espalier.files.internal.table.RowValues;
import dev.espalier.files.internal.table.TableHeader;
import dev.espalier.files.internal.table.TableInput;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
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

    private final Source source;
    private final String name;
    private final Charset encoding;
    private final int maxValueSize;
    private final CsvText text;
    private final Fields fields = new Fields();
    private final CsvDialect dialect;
    private final Iterator<Fields> records;

    /** The header's column for each field, or -1: spreadsheets pad a table with fields that have no name. */
    private int[] columnOfField = {};

    private final TableHeader header;
    private long headerLine;

    /** Whether {@code ""} stands for null, which is unknown until a file with a quoted header has one. */
    private @Nullable Boolean emptyIsNull;

    public CsvInput(Source source, Charset encoding, @Nullable Character delimiter, int maxValueSize) {
        this.source = source;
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
        emptyIsNull = fields.quoted == fields.count ? null : false;
        List<String> names = new ArrayList<>();
        int[] columns = new int[fields.count];
        Arrays.fill(columns, -1);
        int width = 0;
        for (int i = 0; i < fields.values.size(); i++) {
            String column = fields.values.value(i).toString().strip();
            if (column.indexOf(0) >= 0) {
                throw notText();
            }
            if (!column.isEmpty()) {
                width = fields.values.column(i) + 1;
                columns[width - 1] = names.size();
                names.add(column);
            }
        }
        columnOfField = Arrays.copyOf(columns, width);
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

    @Override
    public @Nullable RowValues next() {
        if (!advance()) {
            return null;
        }
        if (fields.count < columnOfField.length) {
            throw fault("The row has " + fields.count + " of the header's " + columnOfField.length
                    + " fields, separated by '" + dialect.separator()
                    + "'. Complete it, or remove it if it is a note. If it is the last, the file may be cut short.");
        }
        emptyIsNull = hasGap() ? Boolean.FALSE : emptyIsNull;
        RowValues row = fields.values;
        int kept = 0;
        for (int i = 0; i < row.size(); i++) {
            int field = row.column(i);
            if (field < columnOfField.length && columnOfField[field] >= 0) {
                if (!row.isEmpty(i) || !emptyIsNull()) {
                    row.move(i, kept++, columnOfField[field]);
                }
            } else if (!row.isEmpty(i)) {
                throw fault("Field " + (field + 1) + " has a value, but the header on line " + headerLine
                        + " names no such column. Put a value that holds '" + dialect.separator()
                        + "' in double quotes, name the column, or remove any title above the header.");
            }
        }
        row.truncate(kept);
        return row;
    }

    /** A file that was saved with quotes around every field has no other way to write null. One unquoted gap shows that it has. */
    private boolean emptyIsNull() {
        if (emptyIsNull == null) {
            emptyIsNull = !(source.isRepeatable() && anyRowHasGap());
        }
        return emptyIsNull;
    }

    private boolean hasGap() {
        return fields.values.size() < header.names().size();
    }

    private boolean anyRowHasGap() {
        try (CsvInput again = new CsvInput(source, encoding, dialect.separator(), maxValueSize)) {
            while (again.advance()) {
                if (again.hasGap()) {
                    return true;
                }
            }
            return false;
        }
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
        final RowValues values = new RowValues();
        int count;
        boolean hasValue;
        int quoted;
        long line;

        @Override
        protected void handleBegin(long startingLine) {
            values.clear();
            quoted = 0;
            hasValue = false;
            line = startingLine;
        }

        // Most fields of a wide group are empty, so those get as little work as can be.
        @Override
        protected void handleField(int index, char[] buffer, int offset, int length, boolean isQuoted) {
            if (length > 0 || isQuoted) {
                take(index, buffer, offset, offset + length, isQuoted);
            }
        }

        private void take(int index, char[] buffer, int from, int to, boolean isQuoted) {
            requireFew(index + 1);
            if (to - from > maxValueSize) {
                throw tooLarge();
            } else if (CsvText.endsFile(buffer, from, to)) {
                if (isQuoted) {
                    throw fault("A quote is never closed. Inside quotes, write a quote twice (\"\").");
                }
                return;
            }
            quoted += isQuoted ? 1 : 0;
            if (isQuoted || !dialect.padded()) {
                values.addText(index, buffer, from, to - from);
            } else {
                char[] stripped = new String(buffer, from, to - from).strip().toCharArray();
                if (stripped.length == 0) {
                    return;
                }
                values.addText(index, stripped, 0, stripped.length);
            }
            hasValue = hasValue
                    || !values.isBlank(values.size() - 1)
                    || (isQuoted && index == 0 && columnOfField.length == 1);
        }

        private void requireFew(int fields) {
            if (fields > MAX_FIELDS) {
                throw fault("The row has more than " + MAX_FIELDS + " fields. Check that this is a CSV file.");
            }
        }

        @Override
        protected Fields buildRecord() {
            count = getFieldCount();
            requireFew(count);
            return this;
        }
    }
}
