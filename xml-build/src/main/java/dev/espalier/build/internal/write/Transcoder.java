package dev.espalier.build.internal.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.util.Locale;

/** Passes a UTF-8 document on as characters, with a character reference for each that an encoding lacks. */
final class Transcoder extends OutputStream {
    private static final int BUFFER = 4_096;

    private final Writer out;
    private final Repertoire repertoire;
    private final CharsetDecoder decoder = UTF_8.newDecoder();
    private final ByteBuffer bytes = ByteBuffer.allocate(BUFFER);
    private final CharBuffer chars = CharBuffer.allocate(BUFFER);

    Transcoder(Writer out, Charset encoding) {
        this.out = out;
        this.repertoire = Repertoire.of(encoding);
    }

    @Override
    public void write(int b) throws IOException {
        write(new byte[] {(byte) b}, 0, 1);
    }

    @Override
    public void write(byte[] source, int offset, int length) throws IOException {
        for (int done = 0; done < length; ) {
            int count = Math.min(length - done, bytes.remaining());
            bytes.put(source, offset + done, count).flip();
            decoder.decode(bytes, chars.clear(), false);
            bytes.compact();
            pass(chars.array(), chars.position());
            done += count;
        }
    }

    private void pass(char[] text, int end) throws IOException {
        int start = 0;
        for (int lacking; (lacking = repertoire.firstLacking(text, start, end)) < end; ) {
            int codePoint = Character.codePointAt(text, lacking, end);
            out.write(text, start, lacking - start);
            out.write("&#x" + Integer.toHexString(codePoint).toUpperCase(Locale.ROOT) + ";");
            start = lacking + Character.charCount(codePoint);
        }
        out.write(text, start, end - start);
    }

    @Override
    public void flush() throws IOException {
        out.flush();
    }
}
