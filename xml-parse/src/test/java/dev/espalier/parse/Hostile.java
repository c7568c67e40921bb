package dev.espalier.parse;

import static java.nio.charset.StandardCharsets.UTF_8;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Iterator;
import java.util.stream.LongStream;
import java.io.SequenceInputStream;
import dev.espalier.Source;
import java.util.stream.Stream;
/** Inputs too large to hold, made as they are read. */
final class Hostile {
    private Hostile() {}

    /** Repeats a piece, and runs an action once so many bytes have been read. */
    static InputStream repeat(String piece, long bytes, long actAfter, Runnable action) {
        byte[] pattern = piece.getBytes(UTF_8);
        return new InputStream() {
            private long at;

            @Override
            public int read() {
                if (at == actAfter) {
                    action.run();
                }
                return at == bytes ? -1 : pattern[(int) (at++ % pattern.length)] & 0xFF;
            }

            @Override
            public int read(byte[] buffer, int offset, int length) throws IOException {
                return super.read(buffer, offset, length);
            }
        };
    }

    /** Returns a start, then piece after piece without end. */
    static Source endless(String start, java.util.function.LongFunction<String> piece) {
        Iterator<InputStream> pieces = Stream.concat(Stream.of(start), LongStream.iterate(0, n -> n + 1).mapToObj(piece))
                .<InputStream>map(text -> new ByteArrayInputStream(text.getBytes(UTF_8))).iterator();
        return Source.of(new SequenceInputStream(new java.util.Enumeration<>() {
            @Override
            public boolean hasMoreElements() {
                return true;
            }

            @Override
            public InputStream nextElement() {
                return pieces.next();
            }
        }));
    }
}
