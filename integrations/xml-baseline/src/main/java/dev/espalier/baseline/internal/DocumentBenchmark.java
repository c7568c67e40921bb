package dev.espalier.baseline.internal;

import dev.espalier.EspalierException;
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
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;

/** Flattens a user's own document from memory, and builds it back. */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init") // JMH sets the fields.
public class DocumentBenchmark {
    @Param("")
    public String file;

    /** An XSD, a DTD or a saved schema; empty to infer one. */
    @Param("")
    public String schema;

    private Source document;
    private Flattener oneThread;
    private Flattener allCores;
    private HierarchyBuilder builder;
    private RowGroups rows;

    @Setup
    public void read() {
        try (InputStream in = Source.of(Path.of(file)).open()) {
            document = Source.of(in.readAllBytes()).named(file);
        } catch (IOException e) {
            throw EspalierException.io("read", file, e);
        }
        HierarchicalSchema model = schema.isEmpty()
                ? HierarchicalSchema.fromSamples(document).build()
                : HierarchicalSchema.fromFile(Path.of(schema))
                        .documents(List.of(document))
                        .build();
        oneThread = Flattener.of(model);
        allCores = Flattener.builder(model)
                .threads(Runtime.getRuntime().availableProcessors())
                .build();
        builder = HierarchyBuilder.of(model);
        rows = oneThread.flatten(document);
    }

    @Benchmark
    public Report flatten(Blackhole hole) {
        return oneThread.flatten(document, hole::consume);
    }

    @Benchmark
    public Report flattenOnAllCores(Blackhole hole) {
        return allCores.flatten(document, hole::consume);
    }

    @Benchmark
    public void build() {
        builder.from(rows).writeTo(OutputStream.nullOutputStream());
    }
}
