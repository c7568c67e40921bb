package dev.espalier.files.internal.xlsx;

import static java.util.Objects.requireNonNull;

import dev.espalier.Group;
import dev.espalier.Source;
import dev.espalier.files.internal.table.GroupFiles;
import dev.espalier.files.internal.table.TableOutput;
import dev.espalier.rows.RefusedRowsException;
import dev.espalier.rows.RowBatch;
import dev.espalier.sql.SqlColumn;
import dev.espalier.sql.SqlTable;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.zip.Deflater;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;

/** Drafts one Excel workbook, with a sheet for each group with rows. */
public final class WorkbookFile implements TableOutput {
    private static final int MOST_ROWS = Worksheet.MAX_ROWS - 1;
    private static final int WIDEST_COLUMN = 60;

    private final Path file;
    private final List<Group> groups;
    private final GroupFiles spools;
    private final Map<String, Long> rows = new HashMap<>();
    private final Map<String, Long> rowsOfSource = new HashMap<>();

    public WorkbookFile(Path scratch, List<Group> groups) {
        this.file = scratch.resolve("workbook");
        this.groups = groups;
        this.spools = new GroupFiles(scratch, SheetSpool::new);
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation is not on the class path.
    private static RefusedRowsException pastLimit(String what, Object... details) {
        return new RefusedRowsException(
                String.format(Locale.ROOT, what, details) + " Write CSV or Parquet, or exclude its path.", null);
    }

    @Override
    public void begin(Source source, int ordinal) {
        rowsOfSource.clear();
        spools.begin(source, ordinal);
    }

    @Override
    public void accept(RowBatch batch) {
        String group = batch.group().name();
        if (!rows.containsKey(group)) {
            checkWidth(SheetSpool.tableOf(batch.group()));
        }
        if (rows.getOrDefault(group, 0L) + batch.size() > MOST_ROWS) {
            throw pastLimit(
                    "\"%s\" has more than the %,d rows that a sheet in Excel holds below its header.",
                    group, MOST_ROWS);
        }
        spools.accept(batch);
        rows.merge(group, (long) batch.size(), Long::sum);
        rowsOfSource.merge(group, (long) batch.size(), Long::sum);
    }

    private static void checkWidth(SqlTable table) {
        if (table.columns().size() > Worksheet.MAX_COLS) {
            throw pastLimit(
                    "\"%s\" has %,d columns, and a sheet in Excel holds %,d.",
                    table.group().name(), table.columns().size(), Worksheet.MAX_COLS);
        }
    }

    @Override
    public void abort(Source source) {
        rowsOfSource.forEach((group, count) -> rows.merge(group, -count, Long::sum));
        spools.abort(source);
    }

    @Override
    public Map<Group, Path> finish() throws IOException {
        Map<Group, Path> spooled = spools.finish();
        List<Group> filled = groups.stream()
                .filter(group -> rows.getOrDefault(group.name(), 0L) > 0)
                .toList();
        if (filled.isEmpty()) {
            return Map.of();
        }
        Map<String, String> sheets = SheetNames.of(groups);
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file), 1 << 16)) {
            Workbook workbook = new Workbook(out, "Espalier", null);
            workbook.setCompressionLevel(Deflater.BEST_SPEED);
            for (Group group : filled) {
                write(group, requireNonNull(spooled.get(group)), workbook.newWorksheet(sheets.get(group.name())));
            }
            if (filled.stream().anyMatch(group -> !group.name().equals(sheets.get(group.name())))) {
                writeIndex(filled, sheets, workbook.newWorksheet(SheetNames.INDEX));
            }
            workbook.finish();
        }
        return Map.of(groups.get(0), file);
    }

    private void write(Group group, Path spool, Worksheet sheet) throws IOException {
        List<SqlColumn> columns = SheetSpool.tableOf(group).columns();
        for (int column = 0; column < columns.size(); column++) {
            head(sheet, column, columns.get(column).name(), widthOf(columns.get(column)));
        }
        SheetSpool.copy(spool, requireNonNull(rows.get(group.name())), sheet);
        sheet.finish();
        Files.delete(spool);
    }

    /** Excel shows #### for a number or date that is wider than its column. */
    private static int widthOf(SqlColumn column) {
        return column.holdsOffset()
                ? 0
                : switch (column.source().type().valueType()) {
                    case BOOLEAN, INT, DATE, TIME -> 13;
                    case TIMESTAMP -> 24;
                    default -> 19;
                };
    }

    private static void head(Worksheet sheet, int column, String title, int width) {
        sheet.inlineString(0, column, SheetCell.escape(title));
        sheet.style(0, column).bold().set();
        sheet.width(column, Math.min(Math.max(width, title.length() + 2), WIDEST_COLUMN));
        sheet.freezePane(0, 1);
    }

    private static void writeIndex(List<Group> filled, Map<String, String> sheets, Worksheet index) {
        head(index, 0, "sheet", 33);
        head(index, 1, "group", WIDEST_COLUMN);
        head(index, 2, "path", WIDEST_COLUMN);
        for (int row = 1; row <= filled.size(); row++) {
            Group group = filled.get(row - 1);
            index.inlineString(row, 0, sheets.get(group.name()));
            index.inlineString(row, 1, SheetCell.escape(group.name()));
            index.inlineString(row, 2, SheetCell.escape(group.path()));
        }
    }
}
