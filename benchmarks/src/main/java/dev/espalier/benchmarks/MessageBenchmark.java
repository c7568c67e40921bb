package dev.espalier.benchmarks;

import dev.espalier.Source;
import dev.espalier.parse.Flattener;
import dev.espalier.rows.RowGroup;
import dev.espalier.rows.RowSink;
import java.util.List;
import java.util.stream.IntStream;
import javax.xml.stream.XMLStreamException;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;
import tools.jackson.databind.ObjectReader;

/** Flattens payment messages of 2 to 10 KB, each in a run of its own. Scores are messages a second. */
@State(Scope.Benchmark)
@OperationsPerInvocation(MessageBenchmark.MESSAGES)
@SuppressWarnings("NullAway.Init") // JMH sets the fields.
public class MessageBenchmark extends Measured {
    static final int MESSAGES = 200;

    private final List<byte[]> messages = IntStream.range(0, MESSAGES)
            .mapToObj(i -> Workload.PAYMENTS.document(2_000 + i * 30, true, i))
            .toList();

    @State(Scope.Benchmark)
    public static class Ours {
        @Param({"20", "200"})
        public int groups;

        Flattener flattener;

        @Setup
        public void compile() {
            flattener = Flattener.of(Workload.paymentsSchema(groups));
        }
    }

    @State(Scope.Benchmark)
    public static class Jackson {
        @Param({"Woodstox", "Aalto"})
        public String tokenizer;

        ObjectReader reader;

        @Setup
        public void prepare(MessageBenchmark input) {
            reader = (tokenizer.equals("Aalto") ? Peers.jacksonOnAalto() : Peers.jacksonAsShipped())
                    .readerFor(Peers.Payments.class);
            byte[] message = input.messages.get(0);
            Digest.ofRows(Flattener.of(Workload.PAYMENTS.schema()).flatten(Source.of(message)))
                    .requireSameAs(Digest.ofObjects(reader.readValue(message)), "Jackson");
        }
    }

    @Benchmark
    public void espalier(Ours ours, Blackhole hole) {
        RowSink sink = Consumers.everyValue(hole);
        for (byte[] message : messages) {
            hole.consume(ours.flattener.flatten(Source.of(message), sink));
        }
    }

    @Benchmark
    public void espalierInMemory(Ours ours, Blackhole hole) {
        RowSink sink = Consumers.everyValue(hole);
        for (byte[] message : messages) {
            for (RowGroup rows : ours.flattener.flatten(Source.of(message))) {
                sink.accept(rows.row(0).batch());
            }
        }
    }

    @Benchmark
    public void bareAalto(Blackhole hole) throws XMLStreamException {
        for (byte[] message : messages) {
            hole.consume(Peers.bareAaltoPass(message));
        }
    }

    @Benchmark
    public void jackson(Jackson jackson, Blackhole hole) {
        for (byte[] message : messages) {
            hole.consume(jackson.reader.<Object>readValue(message));
        }
    }
}
