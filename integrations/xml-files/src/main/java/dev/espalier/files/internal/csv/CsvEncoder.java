package dev.espalier.files.internal.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.espalier.Group;
import dev.espalier.files.internal.table.LineEncoder;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;

/** Writes RFC 4180, with null as an empty field and the empty string as {@code ""}. */
public final class CsvEncoder extends LineEncoder {
    private final byte[] separator;

    /** Whether the separator is one that only text can contain. */
    private final boolean isUsual;

    private byte[] separators = {};
    private int lastColumn;

    public CsvEncoder(OutputStream out, char separator) {
        this(out, String.valueOf(separator).getBytes(UTF_8));
    }

    private CsvEncoder(OutputStream out, byte[] separator) {
        super(out, unsigned -> (byte) unsigned == separator[0] || "\"\r\n".indexOf(unsigned) >= 0);
        this.separator = separator;
        this.isUsual = ",;|\t".indexOf(separator[0]) >= 0;
    }

    @Override
    public void header(Group group) throws IOException {
        names(group);
    }

    @Override
    protected void begin(Group group) {
        lastColumn = group.columns().size() - 1;
    }

    @Override
    protected boolean prepare(Group group, int column) {
        return !isUsual || !group.columns().get(column).type().valueType().isNumeric();
    }

    @Override
    protected void line(int first) throws IOException {
        byte[] bytes = cells.bytes();
        int previous = 0;
        for (int cell = first; cell != END; cell = after(cell)) {
            int column = column(cell);
            separate(column - previous);
            previous = column;
            int start = cells.start(cell);
            int end = cells.start(cell + 1);
            // Some readers take a line that starts with # for a comment.
            if (start == end || (column == 0 && bytes[start] == '#') || (hasSpecial(cell) && needsQuotes(start, end))) {
                quote(start, end);
            } else {
                put(bytes, start, end);
            }
        }
        separate(lastColumn - previous);
        put('\r');
        put('\n');
    }

    private void separate(int count) throws IOException {
        if (count == 1 && isUsual) {
            put((char) separator[0]);
        } else if (count > 0) {
            if (separators.length < count * separator.length) {
                separators = new String(separator, UTF_8).repeat(count).getBytes(UTF_8);
            }
            put(separators, 0, count * separator.length);
        }
    }

    /** Other characters can start with the same byte as a separator beyond ASCII. */
    private boolean needsQuotes(int start, int end) {
        byte[] bytes = cells.bytes();
        for (int at = start; separator.length > 1 && (at = nextSpecial(at, end)) < end; at++) {
            if (bytes[at] >= 0 || Arrays.equals(bytes, at, at + separator.length, separator, 0, separator.length)) {
                return true;
            }
        }
        return separator.length == 1;
    }

    private void quote(int start, int end) throws IOException {
        byte[] bytes = cells.bytes();
        put('"');
        int from = start;
        for (int at = start; at < end; at++) {
            if (bytes[at] == '"') {
                // The next piece starts with the same quote, which doubles it.
                put(bytes, from, at + 1);
                from = at;
            }
        }
        put(bytes, from, end);
        put('"');
    }
}
