package dev.espalier.build.internal.write;

import dev.espalier.internal.tokenizer.XmlName;
import dev.espalier.internal.tokenizer.XmlNames;
import dev.espalier.internal.xml.ValuePrefixes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The prefixes that a receiver demands, in place of those that names come with. Not thread-safe. */
final class DemandedPrefixes {
    private final Map<String, String> namespaces;
    private final Map<String, String> prefixes = new HashMap<>();
    private final XmlNames names = new XmlNames();

    /** The declarations that were left out, by prefix, in case a value needs one. */
    private final Map<String, String> displaced = new HashMap<>();

    /** The default namespace that was declared last, if that was left out. */
    private String formerDefault = "";

    private DemandedPrefixes(Map<String, String> namespaces) {
        this.namespaces = namespaces;
        namespaces.forEach((prefix, namespace) -> prefixes.put(namespace, prefix));
    }

    /** Takes the namespace of each prefix, and returns null if there are none. */
    static @Nullable DemandedPrefixes of(Map<String, String> namespaces) {
        return namespaces.isEmpty() ? null : new DemandedPrefixes(namespaces);
    }

    DemandedPrefixes copy() {
        DemandedPrefixes copy = new DemandedPrefixes(namespaces);
        copy.displaced.putAll(displaced);
        copy.formerDefault = formerDefault;
        return copy;
    }

    XmlName rename(XmlName name) {
        String prefix = prefixes.get(name.namespace());
        return prefix == null || prefix.equals(name.prefix())
                ? name
                : names.get(name.namespace(), prefix, name.localName());
    }

    /** Returns whether a declaration goes against the demanded ones, and if so remembers it. */
    boolean displaces(String prefix, String namespace) {
        boolean against = !namespaces.getOrDefault(prefix, namespace).equals(namespace)
                || !prefixes.getOrDefault(namespace, prefix).equals(prefix);
        if (prefix.isEmpty()) {
            formerDefault = against ? namespace : "";
        } else if (against) {
            displaced.put(prefix, namespace);
        }
        return against;
    }

    /** Returns a qualified name with a prefix, if it had none and so relied on a default namespace that is left out. */
    String requalify(String value) {
        String prefix = prefixes.getOrDefault(formerDefault, "");
        return value.contains(":") || value.isBlank() ? value : XmlName.qualified(prefix, value.strip());
    }

    /** Shows the displaced declarations whose prefixes a value may use. */
    void forEachUsedBy(CharSequence value, BiConsumer<String, String> declaration) {
        for (String prefix : displaced.isEmpty() ? List.<String>of() : ValuePrefixes.in(value)) {
            String namespace = displaced.get(prefix);
            if (namespace != null) {
                declaration.accept(prefix, namespace);
            }
        }
    }
}
