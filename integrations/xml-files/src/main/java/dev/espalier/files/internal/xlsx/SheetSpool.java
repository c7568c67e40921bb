package dev.espalier.files.internal.xlsx;

import dev.espalier.DataType;
import dev.espalier.Group;
import dev.espalier.files.internal.table.RowEncoder;
import dev.espalier.rows.RefusedRowsException;
import dev.espalier.rows.RefusedRowsException.RefusedValue;
import dev.espalier.rows.RowBatch;
import dev.espalier.sql.SqlRows;
import dev.espalier.sql.SqlTable;
import dev.espalier.sql.SqlType;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.dhatim.fastexcel.Worksheet;

/** Keeps the cells of sheets in files, because rows arrive mixed and a workbook is written one sheet after another. */
final class SheetSpool implements RowEncoder {
    private static final int END_OF_ROW = -1;
    private static final int BUFFER_BYTES = 1 << 16;

    /** About how much memory the cells of a sheet may take before they are written. */
    private static final int HELD_BYTES = 1 << 20;

    private static final int CELL_BYTES = 48;
    private static final int NANO_DIGITS = 9;
    private static final int ANY_DIGITS = 1 << 24;

    private final OutputStream out;
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    private final DataOutputStream data = new DataOutputStream(bytes);
    private final Map<String, SqlTable> tables = new HashMap<>();

    SheetSpool(OutputStream out) {
        this.out = out;
    }

    /** Returns the columns of a group's sheet. They have no sizes, since a cell can hold any value as text. */
    static SqlTable tableOf(Group group) {
        return SqlTable.of(group).retyped(type -> switch (type.name()) {
            case "NUMERIC" -> new SqlType(type.name(), 2 * ANY_DIGITS, ANY_DIGITS);
            case "TIME", "TIMESTAMP" -> new SqlType(type.name(), DataType.UNBOUNDED, NANO_DIGITS);
            default -> new SqlType(type.name(), DataType.UNBOUNDED, DataType.UNBOUNDED);
        });
    }

    @Override
    public void rows(RowBatch batch) throws IOException {
        SqlTable table = tables.computeIfAbsent(batch.group().name(), name -> tableOf(batch.group()));
        SqlRows rows = table.rowsOf(batch);
        int[] used = IntStream.range(0, table.columns().size())
                .filter(rows::mayHaveValues)
                .toArray();
        List<RefusedValue> refused = new ArrayList<>();
        for (int row = 0; row < rows.size(); row++) {
            for (int column : used) {
                if (!rows.isNull(row, column)) {
                    SheetCell cell = SheetCell.of(rows, row, column);
                    if (cell.text().length() > SheetCell.MOST_CHARACTERS) {
                        refused.add(rows.refusal(row, column, tooLong(cell)));
                    }
                    data.writeShort(column);
                    cell.write(data);
                }
            }
            data.writeShort(END_OF_ROW);
        }
        bytes.writeTo(out);
        bytes.reset();
        if (!refused.isEmpty()) {
            throw new RefusedRowsException(refused);
        }
    }

    private static String tooLong(SheetCell cell) {
        return String.format(
                Locale.ROOT,
                "it has %,d characters, and a cell in Excel holds %,d (CSV and Parquet have no such limit)",
                cell.text().length(),
                SheetCell.MOST_CHARACTERS);
    }

    /** Writes the rows of a spooled file below a sheet's header. */
    static void copy(Path file, long rows, Worksheet sheet) throws IOException {
        try (DataInputStream in =
                new DataInputStream(new BufferedInputStream(Files.newInputStream(file), BUFFER_BYTES))) {
            long held = 0;
            for (int row = 1; row <= rows; row++) {
                for (int column = in.readShort(); column != END_OF_ROW; column = in.readShort()) {
                    SheetCell cell = SheetCell.read(in);
                    cell.put(sheet, row, column);
                    held += CELL_BYTES + cell.text().length() + column;
                }
                if (held > HELD_BYTES) {
                    sheet.flush();
                    held = 0;
                }
            }
        }
    }
}
