package dev.espalier.internal.validation;

import dev.espalier.internal.xml.DocumentValidator.Attribute;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Optional attributes that the JDK's validator has accepted on elements of one declaration, so that it need not see them
 * again. Its patterns take a microsecond for each value, and codes and identifiers recur all the time. Not thread-safe.
 */
final class AcceptedValues {
    private static final int MOST = 1 << 14;
    private static final int LONGEST = 100;

    private final Map<Declaration, Set<Attribute>> known = new HashMap<>();
    private final List<Attribute> unknown = new ArrayList<>();
    private int count;

    /** Lends those of some attributes that are still to be judged, until the next call. */
    List<Attribute> without(Declaration element, List<Attribute> attributes) {
        Set<Attribute> accepted = known.get(element);
        unknown.clear();
        for (Attribute attribute : attributes) {
            if (accepted == null || !accepted.contains(attribute)) {
                unknown.add(attribute);
            }
        }
        return unknown;
    }

    void add(Declaration element, List<Attribute> accepted) {
        if (count > MOST) {
            known.clear();
            count = 0;
        }
        for (Attribute attribute : accepted) {
            if (attribute.value().length() <= LONGEST && element.standsAlone(attribute.name())) {
                known.computeIfAbsent(element, any -> new HashSet<>()).add(attribute);
                count++;
            }
        }
    }
}
