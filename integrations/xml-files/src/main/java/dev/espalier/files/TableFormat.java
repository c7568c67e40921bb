package dev.espalier.files;

import dev.espalier.Group;
import dev.espalier.files.internal.csv.CsvEncoder;
import dev.espalier.files.internal.jsonl.JsonLinesEncoder;
import dev.espalier.files.internal.parquet.ParquetFiles;
import dev.espalier.files.internal.table.GroupFiles;
import dev.espalier.files.internal.table.TableOutput;
import dev.espalier.files.internal.xlsx.WorkbookFile;
import dev.espalier.sql.SqlTable;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** The formats of table files. A format's library is loaded only when it is used. */
public enum TableFormat {
    /** RFC 4180 with a header. Null is an empty field, and the empty string is {@code ""}. */
    CSV,
    /** A JSON object on each line, without its null cells. */
    JSONL,
    /** Apache Parquet, with the columns and types of the group's {@link dev.espalier.sql.SqlTable}. */
    PARQUET,
    /** One Excel workbook, with a sheet for each group. */
    XLSX;

    String extension() {
        return "." + name().toLowerCase(Locale.ROOT);
    }

    /** Returns what writes this format into working files, of which Parquet's start with the given types. */
    TableOutput output(Path scratch, TableOptions options, List<Group> groups, Function<Group, SqlTable> types) {
        return switch (this) {
            case CSV -> new GroupFiles(scratch, out -> new CsvEncoder(out, options.separatorToWrite()));
            case JSONL -> new GroupFiles(scratch, JsonLinesEncoder::new);
            case PARQUET -> new ParquetFiles(scratch, types);
            case XLSX -> new WorkbookFile(scratch, groups);
        };
    }

    /** Returns the format that a file's name shows, which is CSV unless it shows another. */
    static TableFormat ofFile(String name) {
        String plain = name.toLowerCase(Locale.ROOT);
        return switch (plain.substring(plain.lastIndexOf('.') + 1)) {
            case "jsonl", "ndjson", "json" -> JSONL;
            case "parquet" -> PARQUET;
            case "xlsx" -> XLSX;
            default -> CSV;
        };
    }
}
