package dev.espalier.jdbc.internal.db;

import dev.espalier.ScratchSpace;
import dev.espalier.rows.Utf8Cells;
import dev.espalier.sql.SqlRows;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.HexFormat;
import java.util.List;
import java.util.StringJoiner;

/**
 * {@code read_csv} of a temporary file. The appender takes a call for every null and plans a statement for every 2,048 rows,
 * on one thread.
 */
record DuckDbInput(DuckDb database, Path temporaryFolder) implements BulkInput {
    private static final HexFormat BLOB = HexFormat.of().withPrefix("\\x");

    /** Threads take a buffer at a time, which must have room for several lines. */
    private static final int USUAL_BUFFER = 8 << 20;

    private static final int LINES_IN_A_BUFFER = 4;

    /** DuckDB compresses rows as they come only if a statement has a whole row group of them. */
    @Override
    public int chunkBytes() {
        return 32 << 20;
    }

    @Override
    public void spell(SqlRows rows, int column, Utf8Cells into) {
        if (rows.table().columns().get(column).type().name().equals("BYTEA")) {
            // Without the quotes, no bytes would be a null.
            BulkInput.spellEach(rows, column, into, value -> '"' + BLOB.formatHex((byte[]) value) + '"');
        } else {
            rows.spell(column, into);
        }
    }

    @Override
    public void copy(Target target, int[] columns, List<CsvLines> rows) throws SQLException {
        try (ScratchSpace scratch = ScratchSpace.in(temporaryFolder)) {
            Path file;
            try {
                file = scratch.newFile();
                try (OutputStream out = Files.newOutputStream(file)) {
                    for (CsvLines lines : rows) {
                        out.write(lines.bytes());
                    }
                }
            } catch (IOException e) {
                throw scratch.failure(e);
            }
            Sql sql = database.sql();
            sql.execute("INSERT INTO " + sql.quote(target.name()) + " (" + sql.quote(target.names(columns))
                    + ") SELECT * FROM read_csv("
                    + database.literal(file.toAbsolutePath().toString())
                    + ", columns = " + typesOf(target, columns) + ", " + optionsFor(rows) + ")");
        }
    }

    private String typesOf(Target target, int[] columns) {
        StringJoiner types = new StringJoiner(", ", "{", "}");
        for (int column : columns) {
            types.add("c" + column + ": '"
                    + database.spell(target.table().columns().get(column).type()) + "'");
        }
        return (target.hasOrdinal() ? types.add("ordinal: 'INTEGER'") : types).toString();
    }

    /** Leaves DuckDB nothing to guess, not even where a line starts. */
    private static String optionsFor(List<CsvLines> rows) {
        long longest = rows.stream().mapToInt(CsvLines::longest).max().orElseThrow() + 1L;
        long all = rows.stream().mapToLong(lines -> lines.bytes().length).sum();
        return "auto_detect = false, header = false, delim = ',', quote = '\"', escape = '\"', new_line = '\\n',"
                + " allow_quoted_nulls = false, compression = 'none', hive_partitioning = false, max_line_size = "
                + longest
                + ", buffer_size = " + Math.max(Math.min(all + 1, USUAL_BUFFER), longest * LINES_IN_A_BUFFER)
                + ", parallel = " + rows.stream().noneMatch(CsvLines::hasLineBreaks);
    }
}
