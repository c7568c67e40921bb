package dev.espalier.benchmarks;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.espalier.OutputOptions;
import dev.espalier.Source;
import dev.espalier.build.HierarchyBuilder;
import dev.espalier.parse.RecordReader;
import dev.espalier.schema.HierarchicalSchema;
import jakarta.xml.bind.JAXBContext;
import jakarta.xml.bind.Marshaller;
import jakarta.xml.bind.Unmarshaller;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.util.List;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.ObjectWriter;
import tools.jackson.dataformat.xml.XmlMapper;
import tools.jackson.module.jakarta.xmlbind.JakartaXmlBindAnnotationModule;

/**
 * Whole documents a second, read into generated classes and written from them without indentation: our records, beside
 * xjc's classes on JAXB and on Jackson. Both peers read with Aalto and keep their readers and writers.
 */
@State(Scope.Thread)
@Warmup(iterations = 8, time = 1)
@SuppressWarnings("NullAway.Init") // JMH and the set-up fill the fields.
public class GeneratedRecordsBenchmark extends Measured {
    private interface Binder {
        Object read(byte[] document) throws Exception;

        void write(Object objects, OutputStream out) throws Exception;
    }

    @Param
    public Standard standard;

    /** 0 is the published sample itself, of 4 to 20 KB. */
    @Param({"0", "8"})
    public int megabytes;

    @Param({"records", "jaxb", "jackson"})
    public String side;

    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private Binder binder;
    private byte[] document;
    private Object objects;

    /** Generates the classes, and checks that this side writes back every element that it was given. */
    @Setup
    public void setUp() throws Exception {
        binder = switch (side) {
            case "records" -> records(standard.schema());
            case "jaxb" -> jaxb(standard.xjcClass());
            default -> jackson(standard.xjcClass());
        };
        document = standard.document(megabytes);
        objects = read();
        write();
        if (elementsIn(out.toByteArray()) != elementsIn(document)) {
            throw new IllegalStateException(
                    side + " writes " + elementsIn(out.toByteArray()) + " of " + elementsIn(document) + " elements");
        }
    }

    @Benchmark
    public Object read() throws Exception {
        return binder.read(document);
    }

    @Benchmark
    public int write() throws Exception {
        out.reset();
        binder.write(objects, out);
        return out.size();
    }

    private Binder records(HierarchicalSchema schema) throws Exception {
        RecordReader<?> reader = RecordReader.of(standard.recordClass(schema), schema);
        HierarchyBuilder builder = HierarchyBuilder.builder(schema)
                .output(OutputOptions.DEFAULT.withIndent(0))
                .build();
        return new Binder() {
            @Override
            public Object read(byte[] document) {
                return reader.list(Source.of(document));
            }

            @Override
            public void write(Object objects, OutputStream out) {
                builder.fromRecords((List<?>) objects).writeTo(out);
            }
        };
    }

    private static Binder jaxb(Class<?> root) throws Exception {
        JAXBContext context = JAXBContext.newInstance(root);
        Unmarshaller unmarshaller = context.createUnmarshaller();
        Marshaller marshaller = context.createMarshaller();
        return new Binder() {
            @Override
            public Object read(byte[] document) throws Exception {
                XMLStreamReader events = Peers.aalto(document);
                Object read = unmarshaller.unmarshal(events, root);
                events.close();
                return read;
            }

            @Override
            public void write(Object objects, OutputStream out) throws Exception {
                marshaller.marshal(objects, out);
            }
        };
    }

    private static Binder jackson(Class<?> root) {
        XmlMapper mapper = Peers.jacksonOnAalto()
                .rebuild()
                .addModule(new JakartaXmlBindAnnotationModule())
                .changeDefaultPropertyInclusion(usual -> usual.withValueInclusion(JsonInclude.Include.NON_NULL))
                .build();
        ObjectReader reader = mapper.readerFor(root);
        ObjectWriter writer = mapper.writerFor(root);
        return new Binder() {
            @Override
            public Object read(byte[] document) {
                return reader.readValue(document);
            }

            @Override
            public void write(Object objects, OutputStream out) {
                writer.writeValue(out, objects);
            }
        };
    }

    private static long elementsIn(byte[] document) throws XMLStreamException {
        long count = 0;
        for (XMLStreamReader events = Peers.aalto(document); events.hasNext(); ) {
            count += events.next() == XMLStreamConstants.START_ELEMENT ? 1 : 0;
        }
        return count;
    }
}
