package dev.espalier.files;

import static java.util.Objects.requireNonNull;

import dev.espalier.EspalierException;
import dev.espalier.ReadLimits;
import dev.espalier.Source;
import dev.espalier.files.internal.csv.CsvInput;
import dev.espalier.files.internal.jsonl.JsonLinesInput;
import dev.espalier.files.internal.parquet.ParquetInput;
import dev.espalier.files.internal.table.RowValues;
import dev.espalier.files.internal.table.TableInput;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One table in a file, as rows for a mapping or a join. They are read anew on each pass, so that none stay in memory.
 * A name that ends in {@code .parquet}, {@code .jsonl}, {@code .ndjson} or {@code .json} shows the format, and any
 * other file is CSV. People retype column names, so case, spaces, {@code _} and {@code -} count only to tell two apart. Immutable.
 */
public final class TableFile implements Iterable<TableRow> {
    private final Source source;
    private final TableOptions options;

    private TableFile(Source source, TableOptions options) {
        this.source = source;
        this.options = options;
    }

    /** Returns the table in a file. */
    public static TableFile of(Path file) {
        return of(Source.of(file));
    }

    /** Returns the table in any source. */
    public static TableFile of(Source source) {
        return new TableFile(source, TableOptions.DEFAULT);
    }

    /** Returns this table, read with other options. */
    public TableFile with(TableOptions options) {
        return new TableFile(source, options);
    }

    /** Starts a pass, which closes itself after the last row. */
    @Override
    public Pass iterator() {
        return new Pass(open(() -> JsonLinesInput.columnsOf(source, options.readLimits())));
    }

    /** @param columns gives the names for JSON Lines, which has no header */
    TableInput open(Supplier<List<String>> columns) {
        ReadLimits limits = options.readLimits();
        return switch (TableFormat.ofFile(source.plainName())) {
            case CSV -> new CsvInput(source, options.encoding(), options.separator(), limits.maxValueSize());
            case JSONL -> JsonLinesInput.open(source, limits, columns.get());
            case PARQUET -> new ParquetInput(source, limits);
            case XLSX ->
                throw new EspalierException(
                        source + " is a workbook, which is written but not read. Save its sheet as CSV.");
        };
    }

    /** One pass over the rows. Not thread-safe. */
    public static final class Pass implements Iterator<TableRow>, AutoCloseable {
        private final TableInput input;
        private @Nullable TableRow waiting;
        private boolean closed;

        private Pass(TableInput input) {
            this.input = input;
        }

        /** Returns the names of the columns, as the file spells them. */
        public List<String> columns() {
            return input.header().names();
        }

        /** Returns how the file spells a column's name, if it has that column. */
        public Optional<String> findColumn(String name) {
            return input.header().find(name) < 0 ? Optional.empty() : Optional.of(column(name));
        }

        /**
         * Returns how the file spells a column's name.
         *
         * @throws dev.espalier.DataException if it has no such column
         */
        public String column(String name) {
            return columns().get(input.header().indexOf(name));
        }

        @Override
        public boolean hasNext() {
            if (waiting == null && !closed) {
                RowValues cells = input.next();
                if (cells == null) {
                    close();
                } else {
                    waiting = new TableRow(input.header(), input.location(), cells);
                }
            }
            return waiting != null;
        }

        @Override
        public TableRow next() {
            if (!hasNext()) {
                throw new NoSuchElementException();
            }
            TableRow row = requireNonNull(waiting);
            waiting = null;
            return row;
        }

        @Override
        public void close() {
            closed = true;
            input.close();
        }
    }
}
