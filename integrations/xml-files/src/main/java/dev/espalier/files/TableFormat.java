package dev.espalier.files;

import java.util.Locale;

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
