package dev.espalier.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.espalier.Source;
import dev.espalier.parse.BatchReader;
import dev.espalier.parse.Flattener;
import dev.espalier.parse.report.OnProblem;
import dev.espalier.rows.Row;
import dev.espalier.schema.HierarchicalSchema;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringReader;
import javax.xml.transform.stream.StreamSource;
import javax.xml.validation.Schema;
import javax.xml.validation.SchemaFactory;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;
import org.xml.sax.SAXException;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.json.JsonMapper;

/** The other ways to flatten the same payments, some beside a peer. Scores are MB/s of the indented XML. */
@State(Scope.Benchmark)
@OperationsPerInvocation(FeatureBenchmark.MEGABYTES)
@SuppressWarnings("NullAway.Init") // JMH calls the set-up.
public class FeatureBenchmark extends Measured {
    static final int MEGABYTES = 8;

    private final byte[] document = Workload.PAYMENTS.document(MEGABYTES * 1_000_000, true, 1);
    private final HierarchicalSchema schema = Workload.PAYMENTS.schema();
    private final Flattener flattener = Flattener.of(schema);

    private void flatten(Flattener with, byte[] input, Blackhole hole) {
        with.flatten(Source.of(input), Consumers.everyValue(hole));
    }

    @Benchmark
    public void push(Blackhole hole) {
        flatten(flattener, document, hole);
    }

    @Benchmark
    public void pull(Blackhole hole) {
        try (BatchReader batches = flattener.open(Source.of(document))) {
            batches.forEach(Consumers.everyValue(hole)::accept);
        }
    }

    @Benchmark
    public void inMemoryWithRowGetters(Blackhole hole) {
        for (Row transfer : flattener.flatten(Source.of(document)).at("/payments/pmtInf/cdtTrfTxInf")) {
            hole.consume(transfer.getString("pmtId/endToEndId"));
            hole.consume(transfer.getDecimal("instdAmt"));
            hole.consume(transfer.getString("instdAmt/@ccy"));
            hole.consume(transfer.getString("cdtr_nm"));
            hole.consume(transfer.getString("cdtr_acct_iban"));
        }
    }

    /** Each row repeats the values of its ancestors, so there are several times as many cells to make and to read. */
    @Benchmark
    public void denormalized(Variants variants, Blackhole hole) {
        flatten(variants.denormalizing, document, hole);
    }

    @Benchmark
    public void denormalizedBatches(Variants variants, Blackhole hole) {
        variants.denormalizing.flatten(Source.of(document), Consumers.batches(hole));
    }

    @Benchmark
    public void batches(Blackhole hole) {
        flattener.flatten(Source.of(document), Consumers.batches(hole));
    }

    @Benchmark
    public void withDoctype(Variants variants, Blackhole hole) {
        flatten(flattener, variants.withDoctype, hole);
    }

    @Benchmark
    public void rejectingOnePerTransfer(Variants variants, Blackhole hole) {
        flatten(variants.rejecting, variants.withUnknowns, hole);
    }

    @Benchmark
    public void validating(Variants variants, Blackhole hole) {
        flatten(variants.validating, document, hole);
    }

    @Benchmark
    public void validatingWithTheJdkAlone(Variants variants) throws IOException, SAXException {
        variants.xsd.newValidator().validate(new StreamSource(new ByteArrayInputStream(document)));
    }

    @Benchmark
    public void json(Json json, Blackhole hole) {
        flatten(json.flattener, json.document, hole);
    }

    @Benchmark
    public Object jsonWithJacksonDatabind(Json json) {
        return json.reader.readValue(json.document);
    }

    @State(Scope.Benchmark)
    public static class Variants {
        byte[] withDoctype;
        byte[] withUnknowns;
        Flattener denormalizing;
        Flattener rejecting;
        Flattener validating;
        Schema xsd;

        @Setup
        public void prepare(FeatureBenchmark input) throws SAXException {
            String xml = new String(input.document, UTF_8);
            withDoctype = xml.replace("<payments>", "<!DOCTYPE payments [<!ENTITY uuml '&#252;'>]><payments>")
                    .getBytes(UTF_8);
            withUnknowns = xml.replace("bic>", "bik>").getBytes(UTF_8);
            denormalizing = Flattener.denormalizing(input.schema).build();
            rejecting = Flattener.builder(input.schema)
                    .unknownContent(OnProblem.REJECT)
                    .build();
            validating = Flattener.builder(input.schema).validating().build();
            xsd = SchemaFactory.newDefaultInstance()
                    .newSchema(new StreamSource(new StringReader(Workload.paymentsXsd())));
        }
    }

    @State(Scope.Benchmark)
    public static class Json {
        byte[] document;
        Flattener flattener;
        ObjectReader reader;

        @Setup
        public void prepare(FeatureBenchmark input) {
            JsonMapper mapper = JsonMapper.builder()
                    .changeDefaultPropertyInclusion(usual -> usual.withValueInclusion(JsonInclude.Include.NON_NULL))
                    .build();
            document = mapper.writeValueAsBytes(Peers.jacksonOnAalto().readValue(input.document, Peers.Payments.class));
            flattener = Flattener.of(
                    HierarchicalSchema.fromSamples(Source.of(document)).build());
            reader = mapper.readerFor(Peers.Payments.class);
            Digest.ofRows(flattener.flatten(Source.of(document)))
                    .requireSameAs(Digest.ofObjects(reader.readValue(document)), "Jackson");
        }
    }
}
