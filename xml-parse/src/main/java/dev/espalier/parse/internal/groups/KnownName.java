package dev.espalier.parse.internal.groups;

import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/** Something that a {@link NameTable} finds by name. */
abstract class KnownName {
    final String localName;
    final String namespace;
    /** Its step in a path. */
    final String label;
    /** The absolute path under which it is counted if the schema excludes it, or else null. */
    final @Nullable String excludedPath;

    KnownName(QName name, String label, @Nullable String excludedPath) {
        // Readers intern names too, so their references can be compared.
        this.localName = name.getLocalPart().intern();
        this.namespace = name.getNamespaceURI().intern();
        this.label = label;
        this.excludedPath = excludedPath;
    }
}
