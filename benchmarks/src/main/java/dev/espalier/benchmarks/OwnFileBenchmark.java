package dev.espalier.benchmarks;

import dev.espalier.Source;
import dev.espalier.build.HierarchyBuilder;
import dev.espalier.parse.Flattener;
import dev.espalier.parse.report.Report;
import dev.espalier.rows.RowGroups;
import dev.espalier.schema.HierarchicalSchema;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import javax.xml.stream.XMLStreamException;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;

/** Flattens a user's own file, from memory, beside a bare Aalto pass. {@link Baseline} runs it. */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init") // JMH sets the fields.
public class OwnFileBenchmark extends Measured {
    @Param("examples/orders.xml")
    public String file;

    /** An XSD, a DTD or a saved schema; empty to infer one. */
    @Param("")
    public String schema;

    private byte[] document;
    private HierarchicalSchema model;
    private Flattener oneThread;
    private Flattener allCores;
    private RowGroups rows;

    @Setup
    public void read() throws IOException {
        try (InputStream in = Source.of(Path.of(file)).open()) {
            document = in.readAllBytes();
        }
        model = readSchema(List.of(Source.of(document).named(file)));
        oneThread = Flattener.of(model);
        allCores = Flattener.builder(model)
                .threads(Runtime.getRuntime().availableProcessors())
                .build();
        rows = oneThread.flatten(Source.of(document).named(file));
    }

    private HierarchicalSchema readSchema(List<Source> documents) {
        if (schema.isEmpty()) {
            return HierarchicalSchema.fromSamples(documents).build();
        }
        return HierarchicalSchema.fromFile(Path.of(schema)).rootOf(documents).build();
    }

    @Benchmark
    public Report flatten(Blackhole hole) {
        return oneThread.flatten(Source.of(document), Consumers.everyValue(hole));
    }

    @Benchmark
    public Report flattenOnAllCores(Blackhole hole) {
        return allCores.flatten(Source.of(document), Consumers.everyValue(hole));
    }

    @Benchmark
    public void build() {
        HierarchyBuilder.of(model).from(rows).writeTo(OutputStream.nullOutputStream());
    }

    @Benchmark
    public long bareAalto() throws XMLStreamException {
        return Peers.bareAaltoPass(document);
    }
}
