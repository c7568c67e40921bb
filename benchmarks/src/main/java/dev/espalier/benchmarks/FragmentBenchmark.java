package dev.espalier.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.aalto.stax.InputFactoryImpl;
import com.fasterxml.aalto.stax.OutputFactoryImpl;
import dev.espalier.build.Fragment;
import java.io.ByteArrayInputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import org.codehaus.stax2.XMLStreamReader2;
import org.codehaus.stax2.XMLStreamWriter2;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** 100,000 fragments from XML text and from objects under 10,000 parents, beside code written for this one shape. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(1)
@Warmup(iterations = 4, time = 1)
@Measurement(iterations = 3, time = 1)
public class FragmentBenchmark {
    record Piece(String kit, String xml) {}

    private final Kits data = Kits.generate(10_000, 100_000);
    private final List<Piece> pieces = data.parts().stream()
            .map(part -> new Piece(part.kit(), Kits.JACKSON.writeValueAsString(part)))
            .toList();
    private final XMLInputFactory readers = new InputFactoryImpl();
    private final XMLOutputFactory writers = new OutputFactoryImpl();

    @Setup
    public void check() throws Exception {
        Kits.requireSame(data::groupByHandForJackson, this::composeText, this::composeObjects, this::copyWithStax);
    }

    @Benchmark
    public void textEspalier() {
        composeText(Kits.nowhere());
    }

    /** Like Espalier, this parses each piece, so a broken one cannot break the document. */
    @Benchmark
    public void textHashMapAndAalto() throws XMLStreamException {
        copyWithStax(Kits.nowhere());
    }

    @Benchmark
    public void objectsEspalier() {
        composeObjects(Kits.nowhere());
    }

    @Benchmark
    public void objectsHashMapAndJackson() {
        data.groupByHandForJackson(Kits.nowhere());
    }

    private void composeText(OutputStream out) {
        data.compose(pieces, Fragment.xml("xml"), out);
    }

    private void composeObjects(OutputStream out) {
        data.compose(data.parts(), Fragment.object(), out);
    }

    private void copyWithStax(OutputStream out) throws XMLStreamException {
        Map<String, List<Piece>> byKit = pieces.stream().collect(Collectors.groupingBy(Piece::kit));
        XMLStreamWriter2 writer = (XMLStreamWriter2) writers.createXMLStreamWriter(out, "UTF-8");
        writer.writeStartElement("kits");
        for (Kits.Kit kit : data.kits()) {
            writer.writeStartElement("kit");
            writer.writeAttribute("id", kit.id());
            for (Piece piece : byKit.getOrDefault(kit.id(), List.of())) {
                var reader = (XMLStreamReader2) readers.createXMLStreamReader(
                        new ByteArrayInputStream(piece.xml().getBytes(UTF_8)));
                while (reader.next() != XMLStreamConstants.END_DOCUMENT) {
                    writer.copyEventFromReader(reader, false);
                }
                reader.close();
            }
            writer.writeEndElement();
        }
        writer.writeEndDocument();
        writer.close();
    }
}
