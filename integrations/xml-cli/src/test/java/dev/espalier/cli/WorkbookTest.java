package dev.espalier.cli;

import static org.apache.poi.ss.usermodel.CellType.STRING;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.DataFormatter;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.json.JsonMapper;

/** Workbooks are read back by Apache POI. */
class WorkbookTest {
    private static final DataFormatter SHOWN = new DataFormatter(Locale.ROOT);

    @TempDir
    Path folder;

    static XSSFWorkbook read(Path file) throws IOException {
        return new XSSFWorkbook(new ByteArrayInputStream(Files.readAllBytes(file)));
    }

    /** Returns the cells of a column that are not empty, without the header. */
    static List<Cell> column(Sheet sheet, String name) {
        int index = StreamSupport.stream(sheet.getRow(0).spliterator(), false)
                .filter(cell -> cell.getStringCellValue().equals(name))
                .findFirst()
                .orElseThrow()
                .getColumnIndex();
        return IntStream.rangeClosed(1, sheet.getLastRowNum())
                .mapToObj(row -> sheet.getRow(row).getCell(index))
                .filter(Objects::nonNull)
                .toList();
    }

    private Cli flatten(String document, Object... more) throws IOException {
        Path input = Files.writeString(folder.resolve("in"), document);
        return Cli.run(Stream.concat(
                        Stream.of("flatten", input, "--out", folder.resolve("out"), "--to", "xlsx"), Stream.of(more))
                .toArray());
    }

    private XSSFWorkbook workbook() throws IOException {
        try (Stream<Path> files = Files.list(folder.resolve("out"))) {
            return read(files.filter(file -> file.toString().endsWith(".xlsx"))
                    .findFirst()
                    .orElseThrow());
        }
    }

    private Sheet typed(String rows) throws IOException {
        flatten("<r>" + rows + "</r>", "--schema", Files.writeString(folder.resolve("r.xsd"), FileFormatsTest.XSD))
                .succeeded();
        return workbook().getSheet("v");
    }

    private static List<String> shown(Sheet sheet, String name) {
        return column(sheet, name).stream()
                .map(cell -> cell.getCellType() + " " + SHOWN.formatCellValue(cell))
                .toList();
    }

    @Test
    void textStaysText() throws IOException {
        List<String> texts = List.of(
                "=1+1",
                "007",
                "+1",
                "@SUM(A1)",
                "TRUE",
                "2024-01-01",
                "",
                " padded ",
                "a\r\nb\tc",
                "<&>\"'",
                "_x0041_",
                "_x005F_x0041_",
                "_x0041\u0001",
                "\u0000\u001f\uffff",
                "😀é",
                "x".repeat(32_767));
        String json = JsonMapper.shared()
                .writeValueAsString(Map.of(
                        "v", texts.stream().map(text -> Map.of("s", text)).toList()));

        flatten(json).succeeded();

        List<Cell> cells = column(workbook().getSheet("v"), "s");
        assertThat(cells).map(Cell::getCellType).containsOnly(STRING);
        assertThat(cells).map(Cell::getStringCellValue).isEqualTo(texts);
        assertThat(cells.get(1).getCellStyle().getDataFormatString()).isEqualTo("@");
    }

    @Test
    void numbersThatExcelWouldRoundAreText() throws IOException {
        Sheet sheet = typed("""
                <v l="999999999999999" n="12.50" d="0.1" f="0.1" b="true"/>
                <v l="9007199254740993" n="1234567890123456.78" d="0.30000000000000004" f="-INF"/>
                <v l="-5" n="0.1234567890123456789012345678901234567890123" d="1e-320"/>
                <v n="2.500000000000000000"/>""");

        assertThat(shown(sheet, "l"))
                .containsExactly("NUMERIC 999999999999999", "STRING 9007199254740993", "NUMERIC -5");
        assertThat(shown(sheet, "n"))
                .containsExactly(
                        "NUMERIC 12.50",
                        "STRING 1234567890123456.78",
                        "STRING 0.1234567890123456789012345678901234567890123",
                        "NUMERIC 2.5");
        assertThat(shown(sheet, "d")).containsExactly("NUMERIC 0.1", "STRING 0.30000000000000004", "STRING 1e-320");
        assertThat(shown(sheet, "f")).containsExactly("NUMERIC 0.1", "STRING -INF");
        assertThat(shown(sheet, "b")).containsExactly("BOOLEAN TRUE");
    }

    @Test
    void datesAreNeitherShiftedNorCut() throws IOException {
        Sheet sheet = typed("""
                <v day="2024-02-29" t="23:59:59.5" ts="2024-03-31T02:30:00+05:30"/>
                <v day="1899-12-31" t="00:00:00.000001" ts="2024-03-31T02:30:00.123456789Z"/>""");

        assertThat(shown(sheet, "day")).containsExactly("NUMERIC 2024-02-29", "STRING 1899-12-31");
        assertThat(shown(sheet, "t")).containsExactly("NUMERIC 23:59:59.500", "STRING 00:00:00.000001");
        assertThat(shown(sheet, "ts"))
                .containsExactly("NUMERIC 2024-03-31 02:30:00", "STRING 2024-03-31T02:30:00.123456789");
        assertThat(shown(sheet, "ts_offset")).containsExactly("STRING +05:30", "STRING Z");
    }

    @Test
    void everyRowOfALongSheetIsThere() throws IOException {
        Sheet sheet = typed(
                IntStream.range(0, 9_000).mapToObj(n -> "<v i='" + n + "'/>").collect(Collectors.joining()));

        assertThat(column(sheet, "i"))
                .map(cell -> (int) cell.getNumericCellValue())
                .isEqualTo(IntStream.range(0, 9_000).boxed().toList());
    }

    @Test
    void sheetsThatNeedOtherNamesAreListed() throws IOException {
        String stem = "a_name_that_is_too_long_for_excel";
        flatten(Stream.of(stem + "_one", stem + "_two", "history")
                        .map(name -> ("<" + name + " s='" + name + "'/>").repeat(2))
                        .collect(Collectors.joining("", "<r>", "</r>")))
                .succeeded();

        XSSFWorkbook workbook = workbook();
        Sheet index = workbook.getSheet("_sheets");
        assertThat(column(index, "sheet"))
                .map(Cell::getStringCellValue)
                .containsExactly(
                        "r", "a_name_that_is_too_long_for_e~1", "a_name_that_is_too_long_for_e~2", "history~1");
        assertThat(column(index, "group"))
                .map(Cell::getStringCellValue)
                .containsExactly("r", stem + "_one", stem + "_two", "history");
        assertThat(shown(workbook.getSheet("a_name_that_is_too_long_for_e~2"), "s"))
                .containsOnly("STRING " + stem + "_two");
    }

    @Test
    void longCellIsRefused() throws IOException {
        assertThat(flatten("<r s='" + "x".repeat(32_768) + "'/>").refusal())
                .contains("Column \"s\" of \"r\"", "32,768 characters", "32,767", "CSV and Parquet");
        assertThat(folder.resolve("out")).doesNotExist();
    }

    @Test
    void tooManyRowsAreRefused() throws IOException {
        assertThat(flatten("<r>" + "<v/>".repeat(1_048_576) + "</r>").refusal())
                .contains("\"v\" has more than the 1,048,575 rows");
        assertThat(folder.resolve("out")).doesNotExist();
    }

    @Test
    void tooManyColumnsAreRefused() throws IOException {
        // Each date has a second column, for its offset.
        String dates = IntStream.range(0, 8_200)
                .mapToObj(n -> " a" + n + "='2024-01-01'")
                .collect(Collectors.joining());

        assertThat(flatten("<r" + dates + "/>").refusal()).contains("columns, and a sheet in Excel holds 16,384");
    }
}
