/** Flattens messages from queues and topics with an {@link dev.espalier.jms.Inbox}, and sends built documents with an {@link dev.espalier.jms.Outbox}. */
@NullMarked
package dev.espalier.jms;

import org.jspecify.annotations.NullMarked;
