package dev.espalier.build.internal.hierarchy.walk;

import dev.espalier.internal.tokenizer.XmlName;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/** A name that is checked when XML first needs it, since a JSON key need not be a legal XML name. */
final class ElementName {
    private final QName name;
    private final String prefix;

    // Threads may race to set it, which is harmless: it is immutable.
    private @Nullable XmlName xml;

    ElementName(QName name, String prefix) {
        this.name = name;
        this.prefix = prefix;
    }

    XmlName xml() {
        XmlName known = xml;
        if (known == null) {
            known = XmlName.of(name.getNamespaceURI(), prefix, name.getLocalPart());
            xml = known;
        }
        return known;
    }
}
