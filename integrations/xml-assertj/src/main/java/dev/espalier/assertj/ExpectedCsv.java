package dev.espalier.assertj;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table as a test writes it. Each row is as wide as the header. */
record ExpectedCsv(List<String> header, List<List<@Nullable String>> rows) {
    static ExpectedCsv parse(String csv) {
        List<List<@Nullable String>> lines = lines(csv);
        if (lines.isEmpty() || lines.get(0).contains(null)) {
            throw new IllegalArgumentException("The expected CSV needs a header that names each of its columns");
        }
        List<String> header = lines.get(0).stream().map(String::valueOf).toList();
        return new ExpectedCsv(
                header,
                lines.stream().skip(1).filter(line -> isRow(line, header)).toList());
    }

    /** An empty line is a row only in a table of one column, where it is the one way to write null. */
    private static boolean isRow(List<@Nullable String> line, List<String> header) {
        if (line.size() != header.size() && (line.size() > 1 || line.get(0) != null)) {
            throw new IllegalArgumentException("The expected CSV has " + header.size() + " columns, but the row " + line
                    + " has " + line.size() + ". Put a value with a comma in double quotes.");
        }
        return line.size() == header.size();
    }

    private static List<List<@Nullable String>> lines(String csv) {
        try (CsvReader<List<@Nullable String>> reader = CsvReader.builder()
                .skipEmptyLines(false)
                .allowExtraFields(true)
                .allowMissingFields(true)
                .trimWhitespacesAroundQuotes(true)
                .build(new Fields(), csv.stripLeading())) {
            return reader.stream().toList();
        } catch (IOException | CsvParseException e) {
            throw new IllegalArgumentException("The expected CSV cannot be read: " + e.getMessage(), e);
        }
    }

    private static final class Fields extends AbstractBaseCsvCallbackHandler<List<@Nullable String>> {
        private List<@Nullable String> values = new ArrayList<>();

        @Override
        protected void handleField(int index, char[] buffer, int offset, int length, boolean quoted) {
            String text = new String(buffer, offset, length);
            values.add(quoted ? text : text.isBlank() ? null : text.strip());
        }

        @Override
        protected List<@Nullable String> buildRecord() {
            List<@Nullable String> line = values;
            values = new ArrayList<>();
            if (line.isEmpty()) {
                line.add(null);
            }
            return line;
        }
    }
}
