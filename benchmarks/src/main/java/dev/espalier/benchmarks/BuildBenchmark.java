package dev.espalier.benchmarks;

import dev.espalier.Source;
import dev.espalier.build.Documents;
import dev.espalier.build.HierarchyBuilder;
import dev.espalier.parse.Flattener;
import dev.espalier.rows.RowBatch;
import dev.espalier.rows.RowSource;
import dev.espalier.schema.HierarchicalSchema;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.Blackhole;
import tools.jackson.databind.ObjectWriter;
import tools.jackson.dataformat.xml.XmlMapper;

/**
 * Builds one large document from rows in memory, beside Jackson writing objects that are already nested. An operation
 * is a megabyte of output, so scores are MB/s.
 */
@State(Scope.Benchmark)
@OperationsPerInvocation(BuildBenchmark.MEGABYTES)
@SuppressWarnings("NullAway.Init") // JMH sets the fields.
@Warmup(iterations = 5, time = 1) // On two threads the compiler has to share a core.
public class BuildBenchmark extends Measured {
    static final int MEGABYTES = 16;

    @Param
    public Workload workload;

    private byte[] document;
    private HierarchicalSchema schema;

    @Setup
    public void generate() {
        document = workload.document(MEGABYTES * 1_000_000, false, 1);
        schema = workload.schema();
    }

    /** Checks that what one side has written holds the data of the generated document. */
    private void check(String side, byte[] written) {
        Flattener flattener = Flattener.of(schema);
        Digest.ofRows(flattener.flatten(Source.of(document)))
                .requireSameAs(Digest.ofRows(flattener.flatten(Source.of(written))), side);
    }

    @State(Scope.Benchmark)
    public static class Rows {
        Documents documents;

        @Param({"1", "2"})
        public int threads;

        /** Rows that are not in key order go through the index. */
        @Param({"true", "false"})
        public boolean inKeyOrder;

        @Setup
        public void flatten(BuildBenchmark input) {
            List<RowBatch> batches = new ArrayList<>();
            Flattener.of(input.schema).flatten(Source.of(input.document), batches::add);
            if (!inKeyOrder) {
                Collections.shuffle(batches, new Random(1));
            }
            documents = HierarchyBuilder.builder(input.schema)
                    .threads(threads)
                    .build()
                    .from(RowSource.of(batches));
            ByteArrayOutputStream written = new ByteArrayOutputStream();
            documents.writeTo(written);
            input.check("Espalier", written.toByteArray());
        }
    }

    @State(Scope.Benchmark)
    public static class Bound {
        Object root;
        ObjectWriter writer;

        @Param({"aalto", "woodstox"})
        public String stax;

        @Setup
        public void bind(BuildBenchmark input) {
            XmlMapper mapper = stax.equals("aalto") ? Peers.jacksonOnAalto() : Peers.jacksonAsShipped();
            root = mapper.readValue(input.document, input.workload.peerClass());
            writer = mapper.writer().withRootName(input.schema.root().getLocalPart());
            input.check("Jackson", writer.writeValueAsBytes(root));
        }
    }

    private static OutputStream into(Blackhole hole) {
        return new OutputStream() {
            @Override
            public void write(int b) {
                hole.consume(b);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) {
                hole.consume(bytes);
            }
        };
    }

    @Benchmark
    public void espalier(Rows rows, Blackhole hole) {
        rows.documents.writeTo(into(hole));
    }

    @Benchmark
    public void jackson(Bound objects, Blackhole hole) {
        objects.writer.writeValue(into(hole), objects.root);
    }
}
