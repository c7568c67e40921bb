package dev.espalier.internal.input;

import dev.espalier.DataException;
import dev.espalier.Location;
import dev.espalier.internal.text.Messages;
import org.jspecify.annotations.Nullable;

/** The latest value that an envelope has had for one column. */
final class EnvelopeColumn {
    final String name;
    private String value = "";
    private @Nullable EnvelopeElement holder;

    /** Whether a document has had the value. */
    private boolean used;

    /** The last document, if it got no value. */
    private @Nullable EnvelopeElement lacking;

    EnvelopeColumn(String name) {
        this.name = name.intern();
    }

    /**
     * Takes the next value.
     *
     * @throws DataException if it is too late for a document, or if it is unclear which value the next one should get
     */
    void take(String next, EnvelopeElement element, Location where) {
        if (lacking != null && element.appliesTo(lacking)) {
            throw new DataException(
                    where,
                    "The value of the envelope column " + name
                            + " stands after its document, whose row is written by then. Take it with a view of the envelope.");
        }
        if (!used
                && holder != null
                && holder.parent != null
                && holder.parent.equals(element.parent)
                && !value.equals(next)) {
            throw new DataException(
                    where,
                    "The envelope column " + name + " has two values, " + Messages.quote(value) + " and "
                            + Messages.quote(next) + ". Give it a path that matches once for each document.");
        }
        value = next;
        holder = element;
        used = false;
    }

    /** Returns the value for the next document, if it has one. */
    @Nullable
    String valueFor(EnvelopeElement document) {
        used = holder != null && holder.appliesTo(document);
        lacking = used ? null : document;
        return used ? value : null;
    }
}
