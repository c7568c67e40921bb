package dev.espalier.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.espalier.ReadLimits;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/**
 * How table files are read and written.
 *
 * @param separator what separates CSV fields; if null, commas are written, and a header that is read shows which of
 *     {@code , ; |} and tab it has
 * @param encoding of the CSV files that are read; files are always written in UTF-8
 * @param readLimits whose {@link ReadLimits#maxValueSize()} bounds a cell that is read
 */
public record TableOptions(@Nullable Character separator, Charset encoding, ReadLimits readLimits) {
    /** No separator chosen, UTF-8 and the default limits. */
    public static final TableOptions DEFAULT = new TableOptions(null, UTF_8, ReadLimits.DEFAULT);

    /** Refuses a separator that CSV uses otherwise. */
    public TableOptions {
        if (separator != null && "\"#\r\n".indexOf(separator) >= 0) {
            throw new IllegalArgumentException("A separator cannot be \", # or a line break");
        }
    }

    /** Returns these options with a separator for CSV. */
    public TableOptions withSeparator(char separator) {
        return new TableOptions(separator, encoding, readLimits);
    }

    /** Returns these options with the encoding of CSV files that are read. */
    public TableOptions withEncoding(Charset encoding) {
        return new TableOptions(separator, encoding, readLimits);
    }

    /** Returns these options with other limits. */
    public TableOptions withReadLimits(ReadLimits readLimits) {
        return new TableOptions(separator, encoding, readLimits);
    }

    char separatorToWrite() {
        return separator == null ? ',' : separator;
    }
}
