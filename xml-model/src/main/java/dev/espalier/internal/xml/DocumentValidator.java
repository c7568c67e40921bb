package dev.espalier.internal.xml;

import dev.espalier.Fault;
import dev.espalier.Location;
import dev.espalier.ValidationException;
import java.util.List;
import java.util.Map;
import javax.xml.namespace.QName;

/**
 * Checks the events of one document after another against an XSD, for reading and for building, and collects the
 * faults. Any call throws a {@link ValidationException} once there are too many. Not thread-safe.
 */
public interface DocumentValidator {
    /** A compiled XSD. Thread-safe. */
    @FunctionalInterface
    interface Factory {
        /** Returns a validator. The opening starts the reason of each fault, and has a {@code %s} for its path. */
        DocumentValidator create(int maxFaults, String opening);
    }

    /** Tells where an element is. It is asked only while the element is the innermost open one. */
    @FunctionalInterface
    interface Place {
        /** Returns the location of the attribute with a local name, or of the element if that is empty. */
        Location of(String attribute);
    }

    /** An attribute of a start tag. */
    record Attribute(QName name, String value) {}

    /**
     * A start tag.
     *
     * @param declarations the namespaces that it declares, by prefix
     */
    record Tag(QName name, List<Attribute> attributes, Map<String, String> declarations, Place place) {}

    /** Keeps the values that are excluded, from above the root down, out of the faults. */
    void withhold(Exclusions excluded);

    void start(Tag tag);

    /** Takes a piece of text, unless it stands between documents. */
    void text(char[] text, int start, int length);

    void end();

    /** Returns how many elements are open. */
    int depth();

    /**
     * Adds a fault that the caller has found and worded better. It stands for any other at its location, and
     * for what is wrong with the order and number of the children of the element at a depth, unless that is 0.
     */
    void add(Fault fault, int depth);

    boolean hasFaults();

    /** Throws a {@link ValidationException} if there have been faults. */
    void requireValid();
}
