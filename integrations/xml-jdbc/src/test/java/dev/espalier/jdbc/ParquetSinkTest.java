package dev.espalier.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.Column;
import dev.espalier.Group;
import dev.espalier.ValueType;
import dev.espalier.rows.RowBatch;
import dev.espalier.rows.RowBatchBuilder;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ParquetSinkTest {
    @Test
    void longValuesMakeShortRowGroupsInTheSameOrder(@TempDir Path folder) throws SQLException {
        Group notes = Group.of("notes", List.of(Column.of("n", ValueType.INT), Column.of("text", ValueType.STRING)));
        String text = "x".repeat(8_000);
        Path file = folder.resolve("notes.parquet");
        try (ParquetSink sink = ParquetSink.open(folder)) {
            for (int first = 0; first < 20_000; first += 100) {
                RowBatchBuilder rows = RowBatch.builder(notes);
                IntStream.range(first, first + 100).forEach(n -> rows.row(n, text));
                sink.accept(rows.build());
            }
            sink.write(notes, file);
        }

        try (TestDatabase db = Engine.DUCKDB.create(folder)) {
            assertThat(db.query("SELECT MAX(row_group_num_rows) < 20000 FROM parquet_metadata('" + file + "')"))
                    .containsExactly("true");
            assertThat(db.query("SELECT COUNT(*) FROM read_parquet('" + file + "', file_row_number = true)"
                            + " WHERE n = file_row_number AND length(text) = 8000"))
                    .containsExactly("20000");
        }
    }
}
