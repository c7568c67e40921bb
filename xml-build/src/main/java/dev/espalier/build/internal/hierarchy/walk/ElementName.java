package dev.espalier.build.internal.hierarchy.walk;

import dev.espalier.internal.tokenizer.XmlName;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/** A name that is checked when XML first needs it, since a JSON key need not be a legal XML name. */
final class ElementName {
    /** Documents choose prefixes, so ever new ones must not add up. */
    private static final int MOST_PREFIXES = 16;

    final String namespace;

    private final QName name;
    final String prefix;

    // Threads may race to set these, which is harmless: each is as good as another.
    private @Nullable XmlName xml;
    private @Nullable Map<String, XmlName> renamed;

    ElementName(QName name, String prefix) {
        this.name = name;
        this.namespace = name.getNamespaceURI().intern();
        this.prefix = prefix.intern();
    }

    XmlName xml() {
        XmlName known = xml;
        if (known == null) {
            known = XmlName.of(name.getNamespaceURI(), prefix, name.getLocalPart());
            xml = known;
        }
        return known;
    }

    /** Returns the name with the prefix that a document has for its namespace, if it has one. */
    XmlName xml(@Nullable String wanted) {
        if (wanted == null || wanted.equals(prefix)) {
            return xml();
        }
        Map<String, XmlName> known = renamed;
        if (known == null || known.size() > MOST_PREFIXES) {
            known = new ConcurrentHashMap<>(2);
            renamed = known;
        }
        XmlName found = known.get(wanted);
        return found != null
                ? found
                : known.computeIfAbsent(wanted, other -> XmlName.of(namespace, other, name.getLocalPart()));
    }
}
