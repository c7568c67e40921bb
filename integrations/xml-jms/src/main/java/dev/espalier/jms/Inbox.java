package dev.espalier.jms;

import static java.util.Objects.requireNonNull;

import dev.espalier.EspalierException;
import dev.espalier.Settings;
import dev.espalier.Source;
import dev.espalier.parse.Flattener;
import dev.espalier.rows.LedgerSink;
import dev.espalier.rows.RowSink;
import dev.espalier.schema.DocumentKinds;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import jakarta.jms.Topic;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A queue or topic whose text and bytes messages are flattened into row sinks. Thread-safe: make one and keep it, and
 * open a {@link Receiver} for each thread.
 *
 * <pre>{@code
 * try (Receiver receiver = Inbox.of(flattener, queue).open(connectionFactory, sink)) {
 *     receiver.run();
 * }
 * }</pre>
 *
 * <p>Each message is one source, named by its message ID, and is acknowledged only after the sink has committed it.
 * A {@link LedgerSink} gets each message once, with keys of its own, across processes and restarts. For any other sink
 * that holds within this process: the inbox remembers the latest IDs, and ordinals come from one counter.
 */
public final class Inbox {
    private static final int REMEMBERED_COPIES = 10_000;

    /** One for all inboxes, since their sinks may well write to the same place. */
    private static final AtomicInteger ORDINALS = new AtomicInteger();

    private final Function<Source, Flattener> flatteners;
    private final Destination destination;
    private final @Nullable String subscription;
    private final @Nullable String selector;
    private final @Nullable Destination rejectQueue;

    /** The bad messages of which a receiver has kept a copy. */
    private final RecentMessages copied = new RecentMessages(REMEMBERED_COPIES);

    private final IntSupplier ordinals;
    private final int remembered;
    private final RecentMessages recent;

    private Inbox(Builder builder) {
        this.flatteners = builder.flatteners;
        this.destination = builder.destination;
        this.subscription = builder.subscription;
        this.selector = builder.selector;
        this.rejectQueue = builder.rejectQueue;
        this.ordinals = builder.ordinals;
        this.remembered = builder.remembered;
        this.recent = new RecentMessages(remembered);
    }

    /** Returns an inbox with the default options. */
    public static Inbox of(Flattener flattener, Destination destination) {
        return builder(flattener, destination).build();
    }

    /** Starts an inbox with other options. */
    public static Builder builder(Flattener flattener, Destination destination) {
        requireNonNull(flattener, "flattener");
        return new Builder(message -> flattener, requireNonNull(destination, "destination"));
    }

    /**
     * Starts an inbox that sorts messages by their root element, as {@link DocumentKinds} does. Without a given schema,
     * that of a kind is inferred from its first message. A message of no kind is a bad one.
     *
     * @throws EspalierException if a schema that the settings name cannot be read
     */
    public static Builder builderOfKinds(Settings settings, Destination destination) {
        return new Builder(new KindFlatteners(settings)::of, requireNonNull(destination, "destination"));
    }

    /**
     * Connects a receiver that feeds a sink. The caller closes the receiver, and after it the sink.
     *
     * @throws EspalierException if the broker refuses
     */
    public Receiver open(ConnectionFactory factory, RowSink sink) {
        requireNonNull(sink, "sink");
        return open(factory, flattener -> sink, () -> {});
    }

    /**
     * Connects a receiver that opens a sink for each kind of message when the first arrives. Closing the receiver closes
     * those sinks.
     *
     * @throws EspalierException if the broker refuses
     */
    public Receiver openForKinds(ConnectionFactory factory, Function<Flattener, RowSink> opener) {
        Map<Flattener, RowSink> sinks = new HashMap<>();
        return open(factory, flattener -> sinks.computeIfAbsent(flattener, opener), () -> closeAll(sinks.values()));
    }

    private static void closeAll(Collection<RowSink> sinks) {
        EspalierException failure = null;
        for (RowSink sink : sinks) {
            try {
                if (sink instanceof AutoCloseable closeable) {
                    closeable.close();
                }
            } catch (Exception e) {
                failure = failure != null
                        ? failure
                        : new EspalierException(null, "Cannot close a sink: " + e.getMessage(), e);
            }
        }
        sinks.clear();
        if (failure != null) {
            throw failure;
        }
    }

    private Receiver open(ConnectionFactory factory, Function<Flattener, RowSink> sinks, Runnable afterClosing) {
        // Each plain subscriber of a topic is owed its own copy of a message.
        boolean shared = subscription != null || !(destination instanceof Topic);
        Deliveries deliveries =
                new Deliveries(flatteners, sinks, ordinals, shared ? recent : new RecentMessages(remembered));
        return Link.open(
                factory,
                destination,
                link -> new Receiver(link, consumerOn(link.session()), deliveries, rejectQueue, copied, afterClosing));
    }

    private MessageConsumer consumerOn(Session session) throws JMSException {
        return subscription != null
                ? session.createSharedDurableConsumer((Topic) destination, subscription, selector)
                : session.createConsumer(destination, selector);
    }

    /** The options of an {@link Inbox}. Not thread-safe. */
    public static final class Builder {
        private final Function<Source, Flattener> flatteners;
        private final Destination destination;
        private @Nullable String subscription;
        private @Nullable String selector;
        private @Nullable Destination rejectQueue;
        private IntSupplier ordinals = () -> ORDINALS.getAndUpdate(last -> last < 0 ? last : last + 1);
        private int remembered = 100_000;

        private Builder(Function<Source, Flattener> flatteners, Destination destination) {
            this.flatteners = flatteners;
            this.destination = destination;
        }

        /**
         * Reads a topic through a shared durable subscription, which keeps messages while no receiver is open and
         * divides them among those that are. Without one, a receiver gets only what is published while it is open.
         */
        public Builder subscription(String name) {
            if (!(destination instanceof Topic)) {
                throw new IllegalArgumentException("Only a topic has subscriptions, and " + destination + " is none");
            }
            this.subscription = requireNonNull(name, "name");
            return this;
        }

        /** Takes only the messages that match a message selector, such as {@code JMSType = 'order'}. */
        public Builder selector(String selector) {
            this.selector = requireNonNull(selector, "selector");
            return this;
        }

        /** Moves each bad message to a queue at once, instead of handing it back to the broker. */
        public Builder rejectQueue(Queue queue) {
            if (queue.equals(destination)) {
                throw new IllegalArgumentException("Bad messages cannot be moved to the queue that they come from");
            }
            this.rejectQueue = queue;
            return this;
        }

        /**
         * Takes source ordinals from elsewhere, such as a database sequence, so that keys differ between processes and
         * after a restart. It is called by every receiver's thread and must never repeat itself. A {@link LedgerSink}
         * gives its own.
         */
        public Builder ordinals(IntSupplier ordinals) {
            this.ordinals = requireNonNull(ordinals, "ordinals");
            return this;
        }

        /** Sets how many message IDs are kept to recognise redeliveries without a ledger; 100,000 by default. */
        public Builder remember(int messages) {
            if (messages < 1) {
                throw new IllegalArgumentException("At least one message must be remembered");
            }
            this.remembered = messages;
            return this;
        }

        /** Returns the inbox. */
        public Inbox build() {
            return new Inbox(this);
        }
    }
}
