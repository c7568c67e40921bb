package dev.espalier.schema;

import dev.espalier.internal.layout.Planner;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import javax.xml.namespace.QName;

/** Names kinds of document after their root, and where that tells too little, after the end of its namespace. */
final class KindNames {
    private KindNames() {}

    /** Every ISO 20022 message has the root {@code Document}, so that name alone would change from night to night. */
    static String of(QName root) {
        boolean generic = root.getLocalPart().equalsIgnoreCase("document");
        return generic && !root.getNamespaceURI().isEmpty()
                ? Planner.spell(endOf(root))
                : Planner.spell(root.getLocalPart());
    }

    /** Returns a name that also tells a root from others of its local name. */
    static String qualified(QName root) {
        String plain = of(root);
        String end = Planner.spell(endOf(root));
        if (root.getNamespaceURI().isEmpty()) {
            return plain;
        }
        return end.contains(plain) ? end : Planner.spell(root.getLocalPart() + " " + endOf(root));
    }

    private static String endOf(QName root) {
        return root.getNamespaceURI().replaceFirst("(\\.xsd|[:/#]+)$", "").replaceFirst("^.*[:/]", "");
    }

    static Map<Survey.Kind, String> apart(Collection<Survey.Kind> kinds) {
        Map<Survey.Kind, String> names = new HashMap<>();
        Set<String> taken = new HashSet<>();
        for (Survey.Kind kind : kinds.stream()
                .sorted(Comparator.comparing(Survey.Kind::toString))
                .toList()) {
            String plain = of(kind.root());
            boolean clashes = kinds.stream()
                    .anyMatch(other -> !other.equals(kind) && of(other.root()).equals(plain));
            String wanted = clashes ? qualified(kind.root()) : plain;
            String name = wanted;
            for (int number = 2; !taken.add(name); number++) {
                name = wanted + "_" + number;
            }
            names.put(kind, name);
        }
        return names;
    }
}
