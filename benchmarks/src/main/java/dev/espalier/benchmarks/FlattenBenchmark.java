package dev.espalier.benchmarks;

import dev.espalier.Source;
import dev.espalier.parse.Flattener;
import dev.espalier.parse.report.Report;
import dev.espalier.schema.HierarchicalSchema;
import jakarta.xml.bind.JAXBContext;
import jakarta.xml.bind.JAXBException;
import javax.xml.stream.XMLStreamException;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;
import tools.jackson.databind.ObjectReader;

/** Flattens one large document in memory, beside its peers. An operation is a megabyte, so scores are MB/s. */
@State(Scope.Benchmark)
@OperationsPerInvocation(FlattenBenchmark.MEGABYTES)
@SuppressWarnings("NullAway.Init") // JMH sets the fields.
public class FlattenBenchmark extends Measured {
    static final int MEGABYTES = 24;

    @Param
    public Workload workload;

    @Param({"true", "false"})
    public boolean indented;

    private byte[] document;

    @Setup
    public void generate() {
        document = workload.document(MEGABYTES * 1_000_000, indented, 1);
    }

    /** Only the side being measured is set up, and it is checked on a smaller document of the same kind. */
    private void check(String peer, Binder binder) throws XMLStreamException, JAXBException {
        byte[] sample = workload.document(1 << 18, indented, 2);
        Digest.ofRows(Flattener.of(workload.schema()).flatten(Source.of(sample)))
                .requireSameAs(Digest.ofObjects(binder.bind(sample)), peer);
    }

    private interface Binder {
        Object bind(byte[] document) throws XMLStreamException, JAXBException;
    }

    @State(Scope.Benchmark)
    public static class Ours {
        Flattener oneThread;
        Flattener twoThreads;

        @Setup
        public void compile(FlattenBenchmark input) {
            HierarchicalSchema schema = input.workload.schema();
            oneThread = Flattener.of(schema);
            twoThreads = Flattener.builder(schema).threads(2).build();
        }
    }

    @State(Scope.Benchmark)
    public static class Shipped {
        ObjectReader reader;

        @Setup
        public void prepare(FlattenBenchmark input) throws XMLStreamException, JAXBException {
            reader = Peers.jacksonAsShipped().readerFor(input.workload.peerClass());
            input.check("Jackson", reader::readValue);
        }
    }

    @State(Scope.Benchmark)
    public static class OnAalto {
        ObjectReader reader;

        @Setup
        public void prepare(FlattenBenchmark input) throws XMLStreamException, JAXBException {
            reader = Peers.jacksonOnAalto().readerFor(input.workload.peerClass());
            input.check("Jackson on Aalto", reader::readValue);
        }
    }

    @State(Scope.Benchmark)
    public static class Jaxb {
        Binder binder;

        @Setup
        public void prepare(FlattenBenchmark input) throws XMLStreamException, JAXBException {
            if (input.workload == Workload.SPARSE) {
                throw new UnsupportedOperationException("JAXB cannot bind maps, so it has no score for this workload");
            }
            Class<?> root = input.workload.peerClass();
            var unmarshaller = JAXBContext.newInstance(root).createUnmarshaller();
            binder = bytes -> unmarshaller.unmarshal(Peers.aalto(bytes), root).getValue();
            input.check("JAXB", binder);
        }
    }

    @Benchmark
    public Report espalier(Ours ours, Blackhole hole) {
        return ours.oneThread.flatten(Source.of(document), Consumers.everyValue(hole));
    }

    @Benchmark
    public Report espalierBatches(Ours ours, Blackhole hole) {
        return ours.oneThread.flatten(Source.of(document), Consumers.batches(hole));
    }

    @Benchmark
    public Report espalierTwoThreads(Ours ours, Blackhole hole) {
        return ours.twoThreads.flatten(Source.of(document), Consumers.everyValue(hole));
    }

    @Benchmark
    public long bareAalto() throws XMLStreamException {
        return Peers.bareAaltoPass(document);
    }

    @Benchmark
    public Object jacksonAsShipped(Shipped jackson) {
        return jackson.reader.readValue(document);
    }

    @Benchmark
    public Object jacksonOnAalto(OnAalto jackson) {
        return jackson.reader.readValue(document);
    }

    @Benchmark
    public Object jaxbOnAalto(Jaxb jaxb) throws XMLStreamException, JAXBException {
        return jaxb.binder.bind(document);
    }
}
