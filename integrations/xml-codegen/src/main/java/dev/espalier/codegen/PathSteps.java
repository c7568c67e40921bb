package dev.espalier.codegen;

import dev.espalier.schema.Outline;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import javax.xml.XMLConstants;
import javax.xml.namespace.QName;

/** Spells the names of a schema as steps of paths, and keeps the prefixes that those need. */
final class PathSteps {
    private static final Pattern NAME = Pattern.compile("[A-Za-z_][\\w.-]*");

    private final Map<String, String> preferred;
    private final Set<String> taken;
    private final Map<String, String> prefixes = new LinkedHashMap<>();

    PathSteps(Outline outline) {
        this.preferred = outline.prefixes();
        this.taken = new HashSet<>(preferred.values());
        boolean anyUnqualified = outline.types().stream()
                .flatMap(type -> type.variants().stream())
                .flatMap(variant -> variant.children().stream())
                .flatMap(particle -> particle.elements().stream())
                .map(Outline.Element::name)
                .anyMatch(name ->
                        !name.equals(Outline.ANY) && name.getNamespaceURI().isEmpty());
        prefixes.put(anyUnqualified ? "" : outline.root().name().getNamespaceURI(), "");
    }

    String ofElement(QName name) {
        if (name.equals(Outline.ANY)) {
            return "*";
        }
        String prefix = prefixes.computeIfAbsent(name.getNamespaceURI(), this::newPrefix);
        return step(prefix, name.getLocalPart());
    }

    String ofAttribute(QName name) {
        String namespace = name.getNamespaceURI();
        if (name.equals(Outline.ANY)) {
            return "@*";
        }
        if (namespace.isEmpty() || namespace.equals(XMLConstants.XML_NS_URI)) {
            return "@" + step(namespace.isEmpty() ? "" : XMLConstants.XML_NS_PREFIX, name.getLocalPart());
        }
        return "@" + step(prefixOf(namespace), name.getLocalPart());
    }

    /** Returns a prefix that is not empty, which the default namespace then has too. */
    String prefixOf(String namespace) {
        String prefix = prefixes.computeIfAbsent(namespace, this::newPrefix);
        return prefix.isEmpty() ? prefixes.computeIfAbsent(" " + namespace, unused -> newPrefix(namespace)) : prefix;
    }

    private String newPrefix(String namespace) {
        String prefix = preferred.get(namespace);
        for (int n = 1; prefix == null; n++) {
            prefix = taken.add("ns" + n) ? "ns" + n : null;
        }
        return prefix;
    }

    /** A JSON key can be any text, and XPath 1.0 knows fewer letters than XML does today. */
    private static String step(String prefix, String localName) {
        String quote = localName.contains("'") ? "\"" : "'";
        String test = NAME.matcher(localName).matches()
                        || localName.matches("[\\w\\u00C0-\\u00D6\\u00D8-\\u00F6\\u00F8-\\u00FF&&[^\\d]]+")
                ? localName
                : "*[local-name()=" + quote + localName + quote + "]";
        return prefix.isEmpty() ? test : prefix + ":" + test;
    }

    /** Returns each prefix so far as {@code prefix=namespace}. */
    List<String> bindings() {
        return prefixes.entrySet().stream()
                .map(binding -> binding.getValue() + "=" + binding.getKey().strip())
                .toList();
    }
}
