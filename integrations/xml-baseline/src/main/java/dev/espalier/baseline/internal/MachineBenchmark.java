package dev.espalier.baseline.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** Work that never changes, so that its score tells how fast the machine is: the JDK's parser reads a fixed document. */
@State(Scope.Benchmark)
public class MachineBenchmark {
    private final byte[] document = ("<a>" + "<b c='12'><d>some text</d></b>".repeat(1_000) + "</a>").getBytes(UTF_8);
    private final XMLInputFactory factory = XMLInputFactory.newDefaultFactory();

    @Benchmark
    public long speed() throws XMLStreamException {
        XMLStreamReader reader = factory.createXMLStreamReader(new ByteArrayInputStream(document));
        long events = 0;
        while (reader.hasNext()) {
            events += reader.next();
        }
        return events;
    }
}
