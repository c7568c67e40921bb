package dev.espalier.parse.internal.wide;

import dev.espalier.DataType;
import dev.espalier.EspalierException;
import dev.espalier.ReadLimits;
import dev.espalier.ValueType;
import dev.espalier.internal.cells.CellTable;
import dev.espalier.internal.cells.Footprint;
import dev.espalier.internal.cells.Printer;
import dev.espalier.internal.cells.Scalar;
import dev.espalier.internal.scratch.RecordPacker;
import dev.espalier.internal.scratch.RecordUnpacker;
import dev.espalier.internal.text.Chars;
import java.util.function.Function;

/** Writes the tables of one group into blocks, and reads them back. */
final class TablePacker {
    private final DataType[] types;
    private final Scalar scalar;
    private final Printer printer = new Printer();
    private final Chars chars = new Chars();

    TablePacker(DataType[] types, ReadLimits limits) {
        this.types = types;
        this.scalar = new Scalar(limits.maxDigits());
    }

    /** Writes each column as its values, each after the distance from the one before, and then a zero. */
    Function<RecordUnpacker, CellTable> pack(CellTable table, RecordPacker block) {
        block.number(table.rowCount());
        for (int column = 0; column < types.length; column++) {
            int before = -1;
            for (int row = table.nextValue(0, column); row >= 0; row = table.nextValue(row + 1, column)) {
                block.number((long) row - before);
                if (isNumber(column)) {
                    block.number(table.getLong(row, column));
                } else {
                    block.text(table.getChars(row, column, printer));
                }
                before = row;
            }
            block.number(0);
        }
        return this::unpack;
    }

    private boolean isNumber(int column) {
        return types[column].valueType() == ValueType.LONG || types[column].valueType() == ValueType.INT;
    }

    private CellTable unpack(RecordUnpacker block) {
        CellTable table = new CellTable(types, new Footprint());
        for (long rows = block.number(); rows > 0; rows--) {
            table.addRow();
        }
        for (int column = 0; column < types.length; column++) {
            int row = -1;
            for (long distance = block.number(); distance > 0; distance = block.number()) {
                row += (int) distance;
                if (isNumber(column)) {
                    table.setLong(row, column, block.number());
                } else {
                    set(table, row, column, block.characters());
                }
            }
        }
        return table;
    }

    private void set(CellTable table, int row, int column, char[] text) {
        if (!table.set(row, column, chars.set(text, 0, text.length), scalar)) {
            throw new EspalierException("The temporary file for waiting rows was changed by someone else");
        }
    }
}
