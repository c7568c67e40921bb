package dev.espalier.jms;

import dev.espalier.EspalierException;
import dev.espalier.jms.Receipt.Outcome;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.JMSRuntimeException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Session;
import jakarta.jms.Topic;
import java.lang.System.Logger;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One consumer of an {@link Inbox}, with a connection of its own. One thread receives, and any thread may close it.
 *
 * <p>A bad message never ends receiving. A failure of the sink or the broker does: the receiver closes, which leaves
 * the message with the broker, and the failure reaches the caller. Open another receiver to go on.
 */
public final class Receiver implements AutoCloseable {
    /** Where a bad message is kept if the inbox has no reject queue. */
    private static final String DEFAULT_REJECTS = "espalier.rejects";

    /** More than the usual brokers try before they take a message for a dead letter. */
    private static final int MOST_DELIVERIES = 25;

    /** Fewer than the usual brokers try. */
    private static final int MOST_DELIVERIES_TO_A_FAILING_SINK = 3;

    /** How long closing may have to wait for a receiver that is idle. */
    private static final long POLL_MILLIS = 100;

    private static final Logger LOG = System.getLogger(Receiver.class.getName());

    private final Link link;
    private final MessageConsumer consumer;
    private final Deliveries deliveries;
    private final @Nullable Destination rejectQueue;
    private final RecentMessages copied;
    private final Runnable afterClosing;
    private final Object receiving = new Object();
    private volatile boolean closed;

    Receiver(
            Link link,
            MessageConsumer consumer,
            Deliveries deliveries,
            @Nullable Destination rejectQueue,
            RecentMessages copied,
            Runnable afterClosing) {
        this.copied = copied;
        this.afterClosing = afterClosing;
        this.link = link;
        this.consumer = consumer;
        this.deliveries = deliveries;
        this.rejectQueue = rejectQueue;
    }

    /** Receives until the receiver is closed. */
    public void run() {
        run(receipt -> {});
    }

    /** Receives until the receiver is closed, and tells a listener what became of each message. */
    public void run(Consumer<Receipt> listener) {
        while (!closed) {
            poll(POLL_MILLIS).ifPresent(listener);
        }
    }

    /**
     * Deals with the next message. Returns nothing if none comes in time, or if the receiver is closed.
     *
     * @throws EspalierException if the broker fails or the thread is interrupted; what a sink throws passes unchanged
     */
    public Optional<Receipt> receive(Duration timeout) {
        long start = System.nanoTime();
        long left = TimeUnit.MILLISECONDS.convert(timeout);
        for (long allowed = left; ; ) {
            // To a provider, zero means forever.
            Optional<Receipt> receipt = poll(Math.max(1, Math.min(left, POLL_MILLIS)));
            left = allowed - TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start);
            if (receipt.isPresent() || closed || left <= 0) {
                return receipt;
            }
        }
    }

    private Optional<Receipt> poll(long millis) {
        synchronized (receiving) {
            try {
                return closed ? Optional.empty() : next(millis);
            } catch (RuntimeException | Error e) {
                closed = true;
                Link.closeAfter(e, link.connection());
                throw e;
            }
        }
    }

    private Optional<Receipt> next(long millis) {
        try {
            if (Thread.currentThread().isInterrupted()) {
                throw new EspalierException(null, "Interrupted", new InterruptedException());
            }
            Message message = consumer.receive(millis);
            return message == null ? Optional.empty() : Optional.of(settle(message, take(message)));
        } catch (JMSException | JMSRuntimeException e) {
            throw Link.failure("receive from", link.destination(), e);
        }
    }

    private Receipt take(Message message) throws JMSException {
        try {
            return deliveries.take(message);
        } catch (RuntimeException sinkFailure) {
            try {
                keepFromBeingDropped(message);
            } catch (JMSException | JMSRuntimeException also) {
                sinkFailure.addSuppressed(also);
            }
            throw sinkFailure;
        }
    }

    /**
     * A broker counts each delivery against the message, even if the sink was to blame, and some then discard it. Sent
     * anew, it starts from one. A topic cannot take it again without its other subscribers getting it twice.
     */
    private void keepFromBeingDropped(Message message) throws JMSException {
        if (deliveriesOf(message) >= MOST_DELIVERIES_TO_A_FAILING_SINK) {
            Destination target = link.destination() instanceof Topic ? rejects() : link.destination();
            Resending.send(message, link.session(), target);
            LOG.log(Logger.Level.WARNING, "The sink keeps failing, so a message was sent anew to " + target);
        }
    }

    private Destination rejects() throws JMSException {
        return rejectQueue != null ? rejectQueue : link.session().createQueue(DEFAULT_REJECTS);
    }

    private Receipt settle(Message message, Receipt receipt) throws JMSException {
        Session session = link.session();
        if (receipt.problem().isEmpty()) {
            session.commit();
            return receipt;
        }
        String problem = String.valueOf(receipt.problem().get().getMessage());
        // Sending gives it another ID.
        if (message.getJMSCorrelationID() == null) {
            message.setJMSCorrelationID(receipt.messageId());
        }
        boolean mayComeAgain = rejectQueue == null && deliveriesOf(message) < MOST_DELIVERIES;
        boolean isKept = rejectQueue == null && keepCopy(message, receipt.messageId(), problem);
        if (mayComeAgain) {
            session.rollback();
            return receipt;
        }
        if (isKept) {
            session.commit();
        } else {
            Resending.send(message, session, rejects());
            LOG.log(Logger.Level.WARNING, "Moved a bad message to " + rejects() + ". " + problem);
        }
        return new Receipt(receipt.messageId(), Outcome.MOVED, 0, receipt.problem());
    }

    /**
     * A broker without a dead-letter queue discards a message that it gives up on, and nothing tells when it will. So a
     * bad message is copied at once, in a transaction of its own. Returns whether there is a copy.
     */
    private boolean keepCopy(Message message, String id, String problem) throws JMSException {
        if (!copied.claim(id)) {
            return true;
        }
        boolean sent = false;
        try (Session own = link.connection().createSession(true, Session.SESSION_TRANSACTED)) {
            Resending.send(message, own, rejects());
            sent = true;
            LOG.log(Logger.Level.WARNING, "Kept a copy of a bad message in " + DEFAULT_REJECTS + ". " + problem);
        } catch (JMSException | JMSRuntimeException refused) {
            LOG.log(
                    Logger.Level.WARNING,
                    "Cannot keep a copy of a bad message in " + DEFAULT_REJECTS + ". " + problem,
                    refused);
        } finally {
            copied.release(id, sent);
        }
        return sent;
    }

    private static int deliveriesOf(Message message) throws JMSException {
        return message.propertyExists("JMSXDeliveryCount") ? message.getIntProperty("JMSXDeliveryCount") : 1;
    }

    /** Waits for the message under way, if any, and disconnects. A sink that the caller opened is left open. */
    @Override
    public void close() {
        closed = true;
        synchronized (receiving) {
            try {
                link.close();
            } finally {
                afterClosing.run();
            }
        }
    }
}
