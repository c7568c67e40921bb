package dev.espalier.cli.options;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.espalier.ReadLimits;
import dev.espalier.files.TableOptions;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** How the user's CSV files are read. */
public final class CsvOptions {
    @Option(
            names = "--delimiter",
            paramLabel = "CHAR",
            description = "What separates CSV fields, or 'tab' (by default the , ; | or tab in the header).",
            converter = Delimiter.class)
    private @Nullable Character delimiter;

    @Option(names = "--csv-encoding", paramLabel = "NAME", description = "The encoding of CSV files (UTF-8).")
    private Charset encoding = UTF_8;

    public TableOptions options(ReadLimits limits) {
        return new TableOptions(delimiter, encoding, limits);
    }

    /** Reads the separator of CSV fields. */
    public static final class Delimiter implements ITypeConverter<Character> {
        @Override
        public Character convert(String value) {
            if (value.equalsIgnoreCase("tab") || value.equals("\\t")) {
                return '\t';
            }
            if (value.length() != 1 || "\"#\r\n".contains(value)) {
                throw new TypeConversionException("expected 'tab' or one character other than \" and #");
            }
            return value.charAt(0);
        }
    }
}
