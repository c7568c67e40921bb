package dev.espalier.benchmarks;

import static java.util.Objects.requireNonNull;

import dev.espalier.OutputOptions;
import dev.espalier.build.Documents;
import dev.espalier.build.HierarchyBuilder;
import dev.espalier.build.Mapping;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import tools.jackson.databind.ObjectWriter;

/**
 * Writes a payment file of a million transfers from two flat tables, beside Jackson writing the same bytes. Scores are
 * milliseconds. Jackson is timed twice: from objects that are already nested, and with nesting the same tables first.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 4)
@Measurement(iterations = 5)
@SuppressWarnings("NullAway.Init") // JMH sets the fields.
public class MappingBenchmark extends Measured {
    private static final int TRANSFERS = 1_000_000;
    private static final int PAYMENTS = 10_000;
    private static final String CREATED = "2025-03-28T09:00:00Z";

    private static final Mapping MAPPING = Mapping.parse("""
            espalier-mapping 2
            at /payments/grpHdr
                msgId = "M-1"
                creDtTm = "%s"
                initgPty/nm = "Example Orchards"
            at /payments/pmtInf from payments
                pmtInfId = id
                btchBookg = "true"
                nbOfTxs = count(transfers)
                reqdExctnDt = due
                dbtr/nm = name
                dbtrAcct/id/iban = iban
            at /payments/pmtInf/cdtTrfTxInf from transfers on payment = id
                pmtId/endToEndId = id
                instdAmt = amount
                instdAmt/@ccy = "EUR"
                cdtrAgt/finInstnId/bic = bic
                cdtr/nm = name
                cdtrAcct/id/iban = iban
            """.formatted(CREATED));

    /** A row of the table of payments. */
    public record PaymentRow(String id, LocalDate due, String name, String iban) {}

    /** A row of the table of transfers. */
    public record TransferRow(String payment, String id, BigDecimal amount, String bic, String name, String iban) {}

    /** Whether the transfers of a payment stand together, as from a query that orders them. */
    @Param({"true", "false"})
    public boolean together;

    private final List<PaymentRow> payments = new ArrayList<>();
    private final List<TransferRow> transfers = new ArrayList<>();
    private Documents documents;
    private Peers.Payments nested;
    private ObjectWriter writer;

    @Setup
    public void generate() throws NoSuchAlgorithmException {
        Random random = new Random(1);
        for (int i = 0; i < PAYMENTS; i++) {
            payments.add(
                    new PaymentRow("P" + i, LocalDate.of(2025, 4, 1).plusDays(i % 30), "Debtor " + i, iban(random)));
        }
        for (int i = 0; i < TRANSFERS; i++) {
            int payment = together ? i / (TRANSFERS / PAYMENTS) : random.nextInt(PAYMENTS);
            transfers.add(new TransferRow(
                    "P" + payment,
                    "E2E-" + i,
                    BigDecimal.valueOf(random.nextInt(1_000_000), 2),
                    "TESTDE" + (10 + i % 90),
                    "Creditor " + random.nextInt(100_000),
                    iban(random)));
        }
        documents = HierarchyBuilder.builder(Workload.PAYMENTS.schema())
                .output(OutputOptions.DEFAULT.withDeclaration(false))
                .build()
                .from(MAPPING, Map.of("payments", payments, "transfers", transfers));
        nested = nest();
        writer = Peers.jacksonOnAalto().writer().withRootName("payments");
        if (!Arrays.equals(digestOf(documents::writeTo), digestOf(out -> writer.writeValue(out, nested)))) {
            throw new IllegalStateException("Espalier and Jackson have written different documents");
        }
    }

    private static String iban(Random random) {
        return "DE00" + (100_000_000_000_000_000L + random.nextInt(Integer.MAX_VALUE));
    }

    private static byte[] digestOf(Consumer<OutputStream> side) throws NoSuchAlgorithmException {
        MessageDigest digest = MessageDigest.getInstance("SHA-256");
        side.accept(new DigestOutputStream(OutputStream.nullOutputStream(), digest));
        return digest.digest();
    }

    private Peers.Payments nest() {
        Peers.Payments root = new Peers.Payments();
        root.grpHdr = new Peers.Header();
        root.grpHdr.msgId = "M-1";
        root.grpHdr.creDtTm = Instant.parse(CREATED);
        root.grpHdr.initgPty = party("Example Orchards");
        Map<String, Peers.Payment> byId = new LinkedHashMap<>();
        for (PaymentRow row : payments) {
            Peers.Payment payment = new Peers.Payment();
            payment.pmtInfId = row.id;
            payment.btchBookg = true;
            payment.reqdExctnDt = row.due;
            payment.dbtr = party(row.name);
            payment.dbtrAcct = account(row.iban);
            payment.cdtTrfTxInf = new ArrayList<>();
            byId.put(row.id, payment);
        }
        for (TransferRow row : transfers) {
            Peers.Payment payment = requireNonNull(byId.get(row.payment));
            payment.nbOfTxs++;
            payment.cdtTrfTxInf.add(transfer(row));
        }
        root.pmtInf = List.copyOf(byId.values());
        return root;
    }

    private static Peers.Transfer transfer(TransferRow row) {
        Peers.Transfer transfer = new Peers.Transfer();
        transfer.pmtId = new Peers.Reference();
        transfer.pmtId.endToEndId = row.id;
        transfer.instdAmt = new Peers.Amount();
        transfer.instdAmt.ccy = "EUR";
        transfer.instdAmt.value = row.amount;
        transfer.cdtrAgt = new Peers.Agent();
        transfer.cdtrAgt.finInstnId = new Peers.Institution();
        transfer.cdtrAgt.finInstnId.bic = row.bic;
        transfer.cdtr = party(row.name);
        transfer.cdtrAcct = account(row.iban);
        return transfer;
    }

    private static Peers.Party party(String name) {
        Peers.Party party = new Peers.Party();
        party.nm = name;
        return party;
    }

    private static Peers.Account account(String iban) {
        Peers.Account account = new Peers.Account();
        account.id = new Peers.AccountId();
        account.id.iban = iban;
        return account;
    }

    @Benchmark
    public void espalier() {
        documents.writeTo(OutputStream.nullOutputStream());
    }

    @Benchmark
    public void jacksonFromTheTables() {
        writer.writeValue(OutputStream.nullOutputStream(), nest());
    }

    @Benchmark
    public void jacksonFromNestedObjects() {
        writer.writeValue(OutputStream.nullOutputStream(), nested);
    }
}
