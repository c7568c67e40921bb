package dev.espalier.benchmarks;

import dev.espalier.Source;
import dev.espalier.schema.HierarchicalSchema;
import javax.xml.stream.XMLStreamException;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Infers and lays out the schema of one large document, beside only tokenizing it. Scores are MB/s. */
@State(Scope.Benchmark)
@OperationsPerInvocation(FlattenBenchmark.MEGABYTES)
@SuppressWarnings("NullAway.Init") // JMH sets the fields.
public class InferenceBenchmark extends Measured {
    @Param
    public Workload workload;

    private byte[] document;

    @Setup
    public void generate() {
        document = workload.document(FlattenBenchmark.MEGABYTES * 1_000_000, true, 1);
    }

    @Benchmark
    public HierarchicalSchema espalier() {
        return HierarchicalSchema.fromSamples(Source.of(document)).build();
    }

    @Benchmark
    public long bareAalto() throws XMLStreamException {
        return Peers.bareAaltoPass(document);
    }
}
