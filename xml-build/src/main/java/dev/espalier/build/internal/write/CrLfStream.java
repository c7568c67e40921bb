package dev.espalier.build.internal.write;

import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** Puts a carriage return before each line feed of a UTF-8 document. Attributes are safe: they escape theirs. */
final class CrLfStream extends FilterOutputStream {
    CrLfStream(OutputStream out) {
        super(out);
    }

    @Override
    public void write(int b) throws IOException {
        write(new byte[] {(byte) b}, 0, 1);
    }

    @Override
    public void write(byte[] source, int offset, int length) throws IOException {
        byte[] longer = new byte[length * 2];
        int end = 0;
        for (int i = offset; i < offset + length; i++) {
            if (source[i] == '\n') {
                longer[end++] = '\r';
            }
            longer[end++] = source[i];
        }
        out.write(longer, 0, end);
    }
}
