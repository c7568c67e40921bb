package dev.espalier.jdbc.internal.db;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.espalier.rows.Utf8Cells;
import dev.espalier.sql.SqlRows;
import java.util.Arrays;

/**
 * Some rows as the CSV that databases copy from: text is always quoted, and a null is nothing. The cells are spelled column
 * by column and then dropped into lines that have their commas already, so a null costs no more than its comma.
 *
 * @param longest the bytes of the longest line
 * @param hasLineBreaks whether any is inside a value
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record CsvLines(byte[] bytes, int longest, boolean hasLineBreaks) {
    /** Keeps its memory from one batch to the next. */
    static final class Encoder {
        private final BulkInput database;
        private final Utf8Cells cells = new Utf8Cells();
        private boolean hasLineBreaks;

        Encoder(BulkInput database) {
            this.database = database;
        }

        /** Encodes some columns, and after them the ordinal unless it is negative. */
        CsvLines encode(SqlRows rows, int[] columns, int ordinal) {
            byte[] ending = (ordinal < 0 ? "\n" : (columns.length == 0 ? "" : ",") + ordinal + "\n").getBytes(US_ASCII);
            int commas = Math.max(0, columns.length - 1);
            int[] firstCells = new int[columns.length + 1];
            int[] sizes = new int[rows.size()];
            cells.clear();
            hasLineBreaks = false;
            for (int i = 0; i < columns.length; i++) {
                database.spell(rows, columns[i], cells);
                firstCells[i + 1] = cells.size();
            }
            boolean[] hasQuotes = new boolean[cells.size()];
            for (int i = 0; i < columns.length; i++) {
                measure(firstCells[i], firstCells[i + 1], isText(rows, columns[i]), sizes, hasQuotes);
            }

            int[] cursors = new int[sizes.length];
            int length = 0;
            int longest = 0;
            for (int row = 0; row < sizes.length; row++) {
                cursors[row] = length;
                int line = sizes[row] + commas + ending.length;
                length = Math.addExact(length, line);
                longest = Math.max(longest, line);
            }
            byte[] out = new byte[length];
            Arrays.fill(out, (byte) ',');
            for (int i = 0; i < columns.length; i++) {
                boolean text = isText(rows, columns[i]);
                for (int cell = firstCells[i]; cell < firstCells[i + 1]; cell++) {
                    int row = cells.row(cell);
                    int at = cursors[row] + i;
                    cursors[row] = (text ? putQuoted(cell, hasQuotes[cell], out, at) : put(cell, out, at)) - i;
                }
            }
            for (int cursor : cursors) {
                System.arraycopy(ending, 0, out, cursor + commas, ending.length);
            }
            return new CsvLines(out, longest, hasLineBreaks);
        }

        private static boolean isText(SqlRows rows, int column) {
            return rows.table().columns().get(column).type().isText();
        }

        /** Adds what some cells take to the sizes of their rows. */
        private void measure(int first, int last, boolean text, int[] sizes, boolean[] hasQuotes) {
            for (int cell = first; cell < last; cell++) {
                int start = cells.start(cell);
                int end = cells.start(cell + 1);
                int quotes = text ? quotesIn(start, end) : 0;
                hasQuotes[cell] = quotes > 0;
                sizes[cells.row(cell)] += end - start + (text ? quotes + 2 : 0);
            }
        }

        private int quotesIn(int start, int end) {
            byte[] bytes = cells.bytes();
            int quotes = 0;
            for (int at = start; at < end; at++) {
                if (bytes[at] == '"') {
                    quotes++;
                } else if (bytes[at] == '\n' || bytes[at] == '\r') {
                    hasLineBreaks = true;
                }
            }
            return quotes;
        }

        /** Returns where the cell ends. */
        private int put(int cell, byte[] out, int at) {
            int length = cells.start(cell + 1) - cells.start(cell);
            System.arraycopy(cells.bytes(), cells.start(cell), out, at, length);
            return at + length;
        }

        private int putQuoted(int cell, boolean hasQuotes, byte[] out, int start) {
            out[start] = '"';
            int end = hasQuotes ? putDoublingQuotes(cell, out, start + 1) : put(cell, out, start + 1);
            out[end] = '"';
            return end + 1;
        }

        private int putDoublingQuotes(int cell, byte[] out, int start) {
            byte[] bytes = cells.bytes();
            int at = start;
            for (int from = cells.start(cell), end = cells.start(cell + 1); from < end; from++) {
                out[at++] = bytes[from];
                if (bytes[from] == '"') {
                    out[at++] = '"';
                }
            }
            return at;
        }
    }
}
