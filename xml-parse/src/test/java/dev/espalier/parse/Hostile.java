package dev.espalier.parse;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.espalier.Source;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.Enumeration;
import java.util.Iterator;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Inputs too large to hold, made as they are read. */
final class Hostile {
    private Hostile() {}

    /** Returns a start, then piece after piece without end. */
    @SuppressWarnings("JdkObsolete") // SequenceInputStream takes nothing else.
    static Source endless(String start, LongFunction<String> piece) {
        Iterator<InputStream> pieces = Stream.concat(
                        Stream.of(start), LongStream.iterate(0, n -> n + 1).mapToObj(piece))
                .<InputStream>map(text -> new ByteArrayInputStream(text.getBytes(UTF_8)))
                .iterator();
        return Source.of(new SequenceInputStream(new Enumeration<>() {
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
