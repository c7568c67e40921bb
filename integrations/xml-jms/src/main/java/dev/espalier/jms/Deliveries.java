package dev.espalier.jms;

import dev.espalier.EspalierException;
import dev.espalier.LimitException;
import dev.espalier.Location;
import dev.espalier.SchemaException;
import dev.espalier.Source;
import dev.espalier.jms.Receipt.Outcome;
import dev.espalier.ledger.EvolvingSink;
import dev.espalier.ledger.StoreException;
import dev.espalier.parse.Flattener;
import dev.espalier.parse.report.Report;
import dev.espalier.rows.LedgerSink;
import dev.espalier.rows.RowSink;
import jakarta.jms.BytesMessage;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.TextMessage;
import java.io.IOException;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.IntSupplier;

/** Takes each message into the sink of its kind, once, and tells a bad message from a failing sink. */
final class Deliveries {
    private final Function<Source, Flattener> flatteners;
    private final Function<Flattener, RowSink> sinks;
    private final IntSupplier ordinals;
    private final RecentMessages recent;

    Deliveries(
            Function<Source, Flattener> flatteners,
            Function<Flattener, RowSink> sinks,
            IntSupplier ordinals,
            RecentMessages recent) {
        this.flatteners = flatteners;
        this.sinks = sinks;
        this.ordinals = ordinals;
        this.recent = recent;
    }

    /** Returns {@link Outcome#RETURNED} for a message that is bad, and throws for a failure that is not its fault. */
    Receipt take(Message message) throws JMSException {
        Source source = sourceOf(message);
        Flattener flattener;
        try {
            flattener = flatteners.apply(source);
        } catch (EspalierException e) {
            if (Thread.currentThread().isInterrupted()) {
                throw e;
            }
            return new Receipt(source.name(), Outcome.RETURNED, 0, Optional.of(e));
        }
        RowSink sink = sinks.apply(flattener);
        if (sink instanceof EvolvingSink evolving) {
            return load(source, flattener, evolving);
        }
        if (sink instanceof LedgerSink ledger) {
            return ledger.contains(source) ? duplicate(source) : flatten(source, flattener, sink, ledger.nextOrdinal());
        }
        if (!recent.claim(source.name())) {
            return duplicate(source);
        }
        boolean dealtWith = false;
        try {
            Receipt receipt = flatten(source, flattener, sink, ordinals.getAsInt());
            dealtWith = receipt.problem().isEmpty();
            return receipt;
        } finally {
            recent.release(source.name(), dealtWith);
        }
    }

    private static Source sourceOf(Message message) throws JMSException {
        // A sender can turn IDs off. Two such messages with one body are still two messages.
        String id = Objects.requireNonNullElseGet(Resending.idOf(message), () -> "no-id:" + UUID.randomUUID());
        if (message instanceof TextMessage text) {
            return Source.ofString(Objects.toString(text.getText(), "")).named(id);
        }
        if (message instanceof BytesMessage bytes) {
            return Source.of(bytes.getBodyLength() == 0 ? new byte[0] : bytes.getBody(byte[].class))
                    .named(id);
        }
        return Source.of(id, () -> {
            throw new IOException("it is neither a text message nor a bytes message");
        });
    }

    private static Receipt duplicate(Source source) {
        return new Receipt(source.name(), Outcome.DUPLICATE, 0, Optional.empty());
    }

    private static Receipt receiptOf(Source source, Report report) {
        Outcome outcome = report.skippedSources() > 0 ? Outcome.SKIPPED : Outcome.LOADED;
        return new Receipt(source.name(), outcome, report.totalRows(), Optional.empty());
    }

    private static Receipt load(Source source, Flattener flattener, EvolvingSink evolving) {
        try {
            return evolving.load(source, flattener)
                    .map(report -> receiptOf(source, report))
                    .orElseGet(() -> duplicate(source));
        } catch (EspalierException e) {
            // An error about a schema is the message's only if it names the message.
            boolean ofTheTables = e instanceof SchemaException
                    && e.location()
                            .filter(where -> where.source().equals(source.name()))
                            .isEmpty();
            if (e instanceof StoreException
                    || ofTheTables
                    || Thread.currentThread().isInterrupted()) {
                throw e;
            }
            return new Receipt(source.name(), Outcome.RETURNED, 0, Optional.of(e));
        }
    }

    private static Receipt flatten(Source source, Flattener flattener, RowSink sink, int ordinal) {
        if (ordinal < 0) {
            throw new LimitException(
                    Location.of(source.name()),
                    "The source ordinals, 0 to " + Integer.MAX_VALUE
                            + ", are used up, so keys would repeat. Start anew with an empty target.");
        }
        WatchedSink watched = new WatchedSink(sink);
        try {
            return receiptOf(source, flattener.startingAt(ordinal).flatten(source, watched));
        } catch (EspalierException e) {
            if (watched.isBroken() || Thread.currentThread().isInterrupted()) {
                throw e;
            }
            return new Receipt(source.name(), Outcome.RETURNED, 0, Optional.of(e));
        }
    }
}
