package dev.espalier.internal.graph;

import dev.espalier.DataType;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/**
 * An attribute or an element's text: what becomes a column.
 *
 * @param name an attribute's name; {@link #TEXT} for text, {@link Wildcard#NAME} for an attribute wildcard
 * @param type the type of its values; markup for a wildcard
 * @param required whether every variant that has the attribute demands it
 * @param defaults an attribute's default or fixed value in each variant that has one
 * @param variants see {@link Node}
 * @param wildcard the attributes that a wildcard takes, which share one cell
 * @param description the source's documentation, or empty
 * @param shaping what the user did to it
 */
public record Field(
        QName name,
        DataType type,
        boolean required,
        Map<Integer, String> defaults,
        Set<Integer> variants,
        @Nullable Wildcard wildcard,
        String description,
        Shaping shaping) {
    public static final QName TEXT = new QName("text()");

    /** The attribute that holds the name of a {@link Child.Kind#ENTRY}. */
    public static final QName KEY = new QName("key");

    /** The same in XML, where an entry can have a real attribute of any other name. */
    public static final QName ENTRY_NAME = new QName("urn:espalier:entry", "name");

    /** Beside {@link #ENTRY_NAME}, if the entries are in namespaces. */
    public static final QName ENTRY_NAMESPACE = new QName("urn:espalier:entry", "namespace");

    public Field {
        defaults = defaults.isEmpty() ? Map.of() : Collections.unmodifiableMap(new TreeMap<>(defaults));
        variants = variants.isEmpty() ? Set.of() : Collections.unmodifiableSet(new TreeSet<>(variants));
    }

    public static Field attribute(QName name, DataType type) {
        return new Field(name, type, false, Map.of(), Set.of(), null, "", Shaping.NONE);
    }

    public static Field text(DataType type) {
        return attribute(TEXT, type);
    }

    public static Field anyAttribute(Wildcard wildcard) {
        return new Field(Wildcard.NAME, DataType.MARKUP, false, Map.of(), Set.of(), wildcard, "", Shaping.NONE);
    }

    public Field withType(DataType type) {
        return new Field(name, type, required, defaults, variants, wildcard, description, shaping);
    }

    public Field withShaping(Shaping shaping) {
        return new Field(name, type, required, defaults, variants, wildcard, description, shaping);
    }

    /** Returns whether an attribute only stands for a part of an XML entry's name. */
    public static boolean namesEntry(QName attribute) {
        return attribute.equals(ENTRY_NAME) || attribute.equals(ENTRY_NAMESPACE);
    }
}
