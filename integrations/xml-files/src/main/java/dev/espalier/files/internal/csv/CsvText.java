package dev.espalier.files.internal.csv;

import dev.espalier.EspalierException;
import dev.espalier.Source;
import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.StringReader;
import java.nio.charset.Charset;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/**
 * A CSV file's characters, and a last line that no decoded text can hold, because FastCSV takes a quote that is never
 * closed for a long value.
 */
final class CsvText extends Reader {
    /** Half of a surrogate pair, which follows the file twice. */
    private static final char MARK = '\uDFFE';

    /** How far the header is looked at for its separator. */
    private static final int HEAD = 1 << 16;

    private final String name;
    private final BufferedReader file;
    private final Reader end = new StringReader("\n" + MARK + MARK);

    CsvText(Source source, Charset encoding) {
        name = source.name();

        try {
            file = new BufferedReader(
                    new InputStreamReader(new BufferedInputStream(source.open(), HEAD / 2), encoding.newDecoder()));
        } catch (IOException e) {
            throw EspalierException.io("read", name, e);
        }
    }

    /** Returns whether a field ends in the line that follows the file. */
    static boolean endsFile(char[] field, int start, int end) {
        return end - start > 1 && field[end - 1] == MARK && field[end - 2] == MARK;
    }

    /** Looks at the start of the file, and moves past a byte order mark and the text of a line such as {@code sep=;}. */
    CsvDialect dialect(@Nullable Character delimiter) throws IOException {
        file.mark(HEAD);
        char[] chars = new char[HEAD];
        int length = 0;
        for (int count; length < HEAD && (count = file.read(chars, length, HEAD - length)) > 0; ) {
            length += count;
        }
        file.reset();
        int start = chars[0] == '\uFEFF' ? 1 : 0;
        String head = new String(chars, start, length - start);
        Matcher named = CsvDialect.SEPARATOR_LINE.matcher(head);
        boolean isNamed = named.lookingAt();
        int skipped = (int) file.skip((long) start + (isNamed ? named.end() : 0)) - start;
        String header = head.substring(skipped)
                .lines()
                .filter(line -> !line.isBlank())
                .findFirst()
                .orElse("");
        return CsvDialect.of(
                header,
                delimiter == null && isNamed ? Character.valueOf(named.group(1).charAt(0)) : delimiter);
    }

    @Override
    public int read(char[] buffer, int offset, int length) throws IOException {
        int count = file.read(buffer, offset, length);
        return count >= 0 ? count : end.read(buffer, offset, length);
    }

    @Override
    public void close() {
        try {
            file.close();
        } catch (IOException e) {
            throw EspalierException.io("read", name, e);
        }
    }
}
