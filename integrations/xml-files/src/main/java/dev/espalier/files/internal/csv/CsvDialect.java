package dev.espalier.files.internal.csv;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How a CSV file separates its fields, as its header shows.
 *
 * @param padded whether a space follows every separator, as in a file typed by hand, so that it is not data
 */
record CsvDialect(char separator, boolean padded) {
    /** The line by which Excel names the separator. */
    static final Pattern SEPARATOR_LINE = Pattern.compile("(?i)\"?sep=([,;|\t])\"?");

    private static final Pattern QUOTED = Pattern.compile("\"[^\"]*+\"");

    /** The start of a header that a flattener wrote, which shows its separator whatever that is. */
    private static final Pattern GENERATED = Pattern.compile("_id(.)_");

    /** Takes the separator that the header has most of, unless one is given; a comma wins a tie. */
    static CsvDialect of(String header, @Nullable Character given) {
        String bare = QUOTED.matcher(header).replaceAll("q");
        Matcher generated = GENERATED.matcher(header);
        char separator = given != null
                ? given
                : generated.lookingAt() ? generated.group(1).charAt(0) : ',';
        for (char candidate : given != null ? new char[0] : new char[] {';', '\t', '|'}) {
            separator = count(bare, String.valueOf(candidate)) > count(bare, String.valueOf(separator))
                    ? candidate
                    : separator;
        }
        int separators = count(bare, String.valueOf(separator));
        return new CsvDialect(separator, separators > 0 && count(bare, separator + " ") == separators);
    }

    private static int count(String text, String part) {
        return (text.length() - text.replace(part, "").length()) / part.length();
    }
}
