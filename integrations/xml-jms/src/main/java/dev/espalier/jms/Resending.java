package dev.espalier.jms;

import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import java.util.Enumeration;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Sends a received message on, so that it is still known as the same one. */
final class Resending {
    /** Sending gives a message another ID, so this property has the one that it came with. */
    private static final String FIRST_ID = "EspalierMessageID";

    private Resending() {}

    /** Returns the ID that a message had when it was first sent, unless its sender turned IDs off. */
    static @Nullable String idOf(Message message) throws JMSException {
        return message.propertyExists(FIRST_ID) ? message.getStringProperty(FIRST_ID) : message.getJMSMessageID();
    }

    /** Sends a message and acknowledges it, in one transaction. */
    static void send(Message message, Session session, Destination target) throws JMSException {
        Map<String, Object> properties = new HashMap<>();
        for (Enumeration<?> names = message.getPropertyNames(); names.hasMoreElements(); ) {
            String name = names.nextElement().toString();
            // The others are the broker's own, such as the one by which Artemis would drop it as a duplicate.
            if (name.equals("JMSXGroupID") || !(name.startsWith("JMS") || name.startsWith("_AMQ"))) {
                properties.put(name, message.getObjectProperty(name));
            }
        }
        String id = idOf(message);
        if (id != null) {
            properties.put(FIRST_ID, id);
        }
        // That makes them writable.
        message.clearProperties();
        for (Map.Entry<String, Object> property : properties.entrySet()) {
            message.setObjectProperty(property.getKey(), property.getValue());
        }
        try (MessageProducer producer = session.createProducer(target)) {
            producer.setPriority(message.getJMSPriority());
            producer.send(message);
            session.commit();
        }
    }
}
