package dev.espalier.internal.graph;

import java.util.List;
import javax.xml.namespace.QName;

/** What an XSD says of elements beyond the graph. Each is named by its path of names from the root. Thread-safe. */
public interface ContentRules {
    /** Returns the fewest children that an element can have, taking the first branch of each choice. */
    List<QName> leastChildren(List<QName> element);

    /** Returns whether two children of an element are in different branches of a choice that does not repeat. */
    boolean excludeEachOther(List<QName> element, QName child, QName other);

    /** Returns whether the text of an element is fixed, and does not just have a default. */
    boolean isFixed(List<QName> element);
}
