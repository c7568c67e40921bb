package dev.espalier.benchmarks;

import dev.espalier.Source;
import dev.espalier.ValueType;
import dev.espalier.parse.Flattener;
import dev.espalier.parse.RecordReader;
import dev.espalier.parse.View;
import dev.espalier.parse.report.Report;
import java.math.BigDecimal;
import java.util.List;
import javax.xml.stream.XMLStreamException;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.ObjectReader;
import tools.jackson.dataformat.xml.XmlMapper;

/**
 * Five values of each credit transfer, as a view and as records, and the whole document as objects. Jackson gets
 * classes with just the same values. An operation is a megabyte, so scores are MB/s.
 */
@State(Scope.Benchmark)
@OperationsPerInvocation(FlattenBenchmark.MEGABYTES)
@SuppressWarnings("NullAway.Init") // JMH and Jackson set the fields.
public class ViewBenchmark extends Measured {
    static final View TRANSFERS = View.rows("/payments/pmtInf/cdtTrfTxInf")
            .column("reference", "pmtId/endToEndId")
            .column("amount", "instdAmt")
            .as(ValueType.DECIMAL)
            .column("currency", "instdAmt/@ccy")
            .column("creditor", "cdtr/nm")
            .column("debtor", "../dbtr/nm");

    public record Transfer(String reference, BigDecimal amount, String currency, String creditor, String debtor) {}

    public static final class Payments {
        public List<Payment> pmtInf;
    }

    public static final class Payment {
        public Party dbtr;
        public List<Credit> cdtTrfTxInf;
    }

    public static final class Credit {
        public Reference pmtId;
        public Peers.Amount instdAmt;
        public Party cdtr;
    }

    public static final class Reference {
        public String endToEndId;
    }

    public static final class Party {
        public String nm;
    }

    @Param({"true", "false"})
    public boolean indented;

    private byte[] document;
    private Flattener view;
    private Flattener viewOnTwoThreads;
    private RecordReader<Transfer> records;
    private RecordReader<Peers.Payments> whole;
    private ObjectReader shipped;
    private ObjectReader onAalto;
    private ObjectReader wholeShipped;

    @Setup
    public void prepare() {
        document = Workload.PAYMENTS.document(FlattenBenchmark.MEGABYTES * 1_000_000, indented, 1);
        view = Flattener.of(TRANSFERS);
        viewOnTwoThreads = Flattener.builder(TRANSFERS).threads(2).build();
        records = RecordReader.of(Transfer.class, TRANSFERS);
        whole = RecordReader.of(Peers.Payments.class, Workload.PAYMENTS.schema());
        shipped = selective(Peers.jacksonAsShipped());
        onAalto = selective(Peers.jacksonOnAalto());
        wholeShipped = Peers.jacksonAsShipped().readerFor(Peers.Payments.class);

        byte[] sample = Workload.PAYMENTS.document(1 << 14, indented, 2);
        if (!records.list(Source.of(sample)).equals(transfers(onAalto.readValue(sample)))) {
            throw new IllegalStateException("Jackson and Espalier read different transfers");
        }
    }

    private static ObjectReader selective(XmlMapper mapper) {
        return mapper.readerFor(Payments.class).without(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);
    }

    private static List<Transfer> transfers(Payments payments) {
        return payments.pmtInf.stream()
                .flatMap(payment -> payment.cdtTrfTxInf.stream()
                        .map(credit -> new Transfer(
                                credit.pmtId.endToEndId,
                                credit.instdAmt.value,
                                credit.instdAmt.ccy,
                                credit.cdtr.nm,
                                payment.dbtr.nm)))
                .toList();
    }

    @Benchmark
    public Report view(Blackhole hole) {
        return view.flatten(Source.of(document), Consumers.batches(hole));
    }

    @Benchmark
    public Report viewTwoThreads(Blackhole hole) {
        return viewOnTwoThreads.flatten(Source.of(document), Consumers.batches(hole));
    }

    @Benchmark
    public long viewBareAalto() throws XMLStreamException {
        return Peers.bareAaltoPass(document);
    }

    @Benchmark
    public List<Transfer> records() {
        return records.list(Source.of(document));
    }

    @Benchmark
    public Object recordsJacksonAsShipped() {
        return shipped.readValue(document);
    }

    @Benchmark
    public Object recordsJacksonOnAalto() {
        return onAalto.readValue(document);
    }

    @Benchmark
    public Object whole() {
        return whole.list(Source.of(document));
    }

    @Benchmark
    public Object wholeJacksonAsShipped() {
        return wholeShipped.readValue(document);
    }
}
