package dev.espalier.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.Column;
import dev.espalier.Group;
import dev.espalier.Source;
import dev.espalier.ValueType;
import dev.espalier.parse.Flattener;
import dev.espalier.parse.report.OnProblem;
import dev.espalier.rows.RowBatch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ParquetTest {
    @TempDir
    Path folder;

    private TableFolder tables() {
        return TableFolder.at(folder).format(TableFormat.PARQUET);
    }

    @Test
    void columnsHaveExactTypes() {
        Values.write(tables(), """
                <r><v s="é😀" b="1" i="-7" l="9007199254740993" big="-12345678901234567890123" cents="-1234.5" f="0.1"
                      d="1E300" day="1500-02-28" t="23:59:59.5Z" ts="1924-03-31T02:30:00.123456789+05:30" bin="00FF"/>
                   <v s=""/></r>""");
        String columns = "SELECT s, b, i, l, big, cents, f, d, day, t, t_offset, ts, ts_offset, bin FROM '%s'";
        Path file = folder.resolve("v.parquet");

        assertThat(Duck.query("SELECT string_agg(column_type, ' ') FROM (DESCRIBE " + columns + ")", file))
                .containsExactly(
                        "VARCHAR BOOLEAN INTEGER BIGINT DECIMAL(38,0) DECIMAL(8,2) FLOAT DOUBLE DATE TIME VARCHAR"
                                + " TIMESTAMP VARCHAR BLOB");
        assertThat(Duck.query("SELECT COLUMNS(*)::VARCHAR FROM (" + columns + ")", file))
                .containsExactly(
                        "é😀|true|-7|9007199254740993|-12345678901234567890123|-1234.50|0.1|1e+300|1500-02-28|23:59:59.5|Z"
                                + "|1924-03-31 02:30:00.123456|+05:30|\\x00\\xFF",
                        "|null".repeat(13));
    }

    @Test
    void sparseColumnsKeepTheirRowsAcrossPagesAndCanBeFiltered() {
        String document = IntStream.range(0, 70_000)
                .mapToObj(n -> "<v" + (n > 45_000 ? " s=\"s" + (n < 60_000 ? n % 3 : n) + "\"" : "")
                        + (n % 1000 == 0 ? " b=\"true\" cents=\"" + (n / 1000 - 30) + "\"" : "") + "/>")
                .collect(Collectors.joining("", "<r>", "</r>"));

        Values.write(tables(), document);

        Path file = folder.resolve("v.parquet");
        assertThat(Duck.query("SELECT count(*), count(s), count(b), count(i), min(cents), max(s) FROM '%s'", file))
                .containsExactly("70000|24999|70|0|-30.00|s69999");
        assertThat(Duck.query("SELECT _order FROM '%s' WHERE s = 's65432' OR cents = -29", file))
                .containsExactly("1001", "65433");
        assertThat(Values.build(tables())).containsExactly(document);
    }

    @Test
    void decimalsCanBeMultipliedAndGrowWithTheirValues() {
        Path file = folder.resolve("v.parquet");
        TableFolder tables = tables().overwrite(true);
        Flattener skipping = Flattener.builder(Values.SCHEMA)
                .badSources(OnProblem.IGNORE)
                .batchRows(1)
                .build();
        String usual = "<r><v n=\"2.5\"/><v n=\"40.00\"/></r>";
        String fine = "<r><v n=\"1\"/><v n=\"0.1234567890123456789\"/></r>";
        String huge = "<r><v n=\"" + "9".repeat(38) + "\"/></r>";

        Values.write(tables, usual);
        assertThat(Duck.query("SELECT min(n) * max(n) * min(n) = 250 FROM '%s'", file))
                .containsExactly("true");

        Values.write(tables, Values.SCHEMA, skipping, usual, "<r><v n='7'/><v n='0.0000007'/><broken", fine);
        assertThat(Duck.query("SELECT any_value(typeof(n)), sum(n) FROM '%s'", file))
                .containsExactly("DECIMAL(38,19)|43.6234567890123456789");
        assertThat(Values.build(tables)).containsExactly(usual, fine);

        Values.write(tables, usual, fine, huge);
        assertThat(Values.build(tables)).containsExactly(usual, fine, huge);
    }

    @Test
    void aSourceIsTakenBackThoughItsRowGroupsWereWritten() {
        Group notes = Group.of("notes", List.of(Column.of("n", ValueType.INT), Column.of("text", ValueType.STRING)));
        String text = "x".repeat(100_000);
        int[] rowsOfSources = {3, 600, 5, 600, 700, 2};
        try (FolderSink sink = tables().sink(List.of(notes))) {
            for (int ordinal = 0; ordinal < rowsOfSources.length; ordinal++) {
                Source source = Source.ofString("");
                sink.begin(source, ordinal);
                for (int row = 0; row < rowsOfSources[ordinal]; row++) {
                    sink.accept(RowBatch.builder(notes).row(ordinal, text).build());
                }
                if (ordinal == 1 || ordinal == 4) {
                    sink.abort(source);
                } else {
                    sink.commit(source);
                }
            }
            sink.finish();
        }

        Path file = folder.resolve("notes.parquet");
        assertThat(Duck.query("SELECT n, count(*), min(length(text)) FROM '%s' GROUP BY n ORDER BY n", file))
                .containsExactly("0|3|100000", "2|5|100000", "3|600|100000", "5|2|100000");
        assertThat(Duck.query("SELECT max(row_group_num_rows) < 600 FROM parquet_metadata('%s')", file))
                .containsExactly("true");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "CODEC snappy",
                "CODEC zstd, PARQUET_VERSION v2",
                "CODEC gzip",
                "CODEC lz4_raw",
                "CODEC uncompressed"
            })
    void theFilesOfOthersAreRead(String options) {
        Path file = folder.resolve("theirs.parquet");
        Duck.query("""
                COPY (SELECT n, 'é' || n AS name, 12.50::DECIMAL(6,2) AS price, 0.5::DECIMAL(38,18) AS rate,
                        DATE '2024-02-29' AS day, TIME '10:00' AS at, TIMESTAMP '2024-02-29 10:00' AS local,
                        TIMESTAMPTZ '2024-02-29 10:00+01' AS instant, 4000000000::UINTEGER AS wide, n = 4999 AS last,
                        '123e4567-e89b-12d3-a456-426614174000'::UUID AS id, NULL::INT AS nothing
                      FROM range(5000) t(n)) TO '%s' (ROW_GROUP_SIZE 2048, %s)""", file, options);

        List<TableRow> rows = new ArrayList<>();
        TableFile.of(file).forEach(rows::add);

        assertThat(rows).hasSize(5000);
        assertThat(rows.get(4999).values())
                .containsExactly(
                        "4999",
                        "é4999",
                        "12.50",
                        "0.5",
                        "2024-02-29",
                        "10:00:00",
                        "2024-02-29T10:00:00",
                        "2024-02-29T09:00:00Z",
                        "4000000000",
                        "true",
                        "123e4567-e89b-12d3-a456-426614174000",
                        null);
    }

    @Test
    void damageIsAnErrorThatNamesTheFile() throws IOException {
        Values.write(tables(), "<r><w>some text</w></r>");
        Path file = folder.resolve("w.parquet");
        Files.writeString(file, Files.readString(file, ISO_8859_1).replaceFirst("some", "same"), ISO_8859_1);

        assertThatThrownBy(() -> Values.build(tables())).hasMessageContainingAll("w.parquet", "damaged");
    }
}
