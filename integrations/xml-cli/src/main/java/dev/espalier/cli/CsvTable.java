package dev.espalier.cli;

import static java.util.Objects.requireNonNull;

import dev.espalier.Source;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A CSV file whose rows are read anew on each pass, so that none stay in memory. */
record CsvTable(Path file, Function<Source, CsvInput> opener) implements Iterable<CsvRow> {

    @Override
    public Iterator<CsvRow> iterator() {
        return new Pass(opener.apply(Source.of(file)));
    }

    private static final class Pass implements Iterator<CsvRow>, AutoCloseable {
        private final CsvInput input;
        private @Nullable CsvRow waiting;

        Pass(CsvInput input) {
            this.input = input;
        }

        @Override
        public boolean hasNext() {
            if (waiting == null) {
                @Nullable String[] cells = input.next();
                waiting = cells == null ? null : new CsvRow(input.header(), input.line(), cells);
            }
            return waiting != null;
        }

        @Override
        public CsvRow next() {
            if (!hasNext()) {
                throw new NoSuchElementException();
            }
            CsvRow row = requireNonNull(waiting);
            waiting = null;
            return row;
        }

        @Override
        public void close() {
            input.close();
        }
    }
}
