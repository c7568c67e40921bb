package dev.espalier.build.internal.hierarchy.walk;

import dev.espalier.internal.tokenizer.XmlName;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/** A name that is checked when XML first needs it, since a JSON key need not be a legal XML name. */
final class ElementName {
    final String namespace;
    private final QName name;
    private final String prefix;

    // Threads may race to set these, which is harmless: they are immutable.
    private @Nullable XmlName xml;
    private @Nullable XmlName renamed;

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
        XmlName known = renamed;
        if (known == null || !known.prefix().equals(wanted)) {
            known = XmlName.of(namespace, wanted, name.getLocalPart());
            renamed = known;
        }
        return known;
    }
}
