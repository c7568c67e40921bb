package dev.espalier;

import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.zip.GZIPInputStream;

/**
 * Decompresses all members of a gzip file, or fails. The JDK's stream alone ends quietly where the header of a later
 * member is cut or damaged, and where a pipe is slow to deliver one.
 */
final class WholeGzip extends GZIPInputStream {
    private static final int BUFFER = 1 << 16;
    private static final int TRAILER = 8;

    /** The compressed bytes, counted. */
    private static final class Counted extends FilterInputStream {
        long count;
        /** The count without the zeros at the end, with which tapes and some tools pad a file. */
        long content;

        Counted(InputStream in) {
            super(in);
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
        }

        @Override
        public int read(byte[] bytes, int offset, int length) throws IOException {
            int read = in.read(bytes, offset, length);
            int end = read;
            while (end > 0 && bytes[offset + end - 1] == 0) {
                end--;
            }
            content = end > 0 ? count + end : content;
            count += Math.max(0, read);
            return read;
        }

        @Override
        public int available() {
            // The JDK looks for another member only if this is positive.
            return 1;
        }
    }

    private long filledTo;

    private WholeGzip(Counted compressed) throws IOException {
        super(compressed, BUFFER);
    }

    /** Returns the content of a stream, which is closed if it is no gzip file. */
    static InputStream open(InputStream compressed) throws IOException {
        try {
            return new WholeGzip(new Counted(compressed));
        } catch (IOException e) {
            compressed.close();
            throw new IOException("it is not a whole gzip file", e);
        }
    }

    @Override
    protected void fill() throws IOException {
        super.fill();
        filledTo = ((Counted) in).count;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
        int read;
        try {
            read = super.read(bytes, offset, length);
        } catch (EOFException e) {
            throw new IOException("it is not a whole gzip file: it is cut short", e);
        }
        if (read < 0) {
            in.transferTo(OutputStream.nullOutputStream());
            if (((Counted) in).content > filledTo - inf.getRemaining() + TRAILER) {
                throw new IOException(
                        "it is not a whole gzip file: its last part is cut short, damaged or no gzip data");
            }
        }
        return read;
    }
}
