package dev.espalier.parse.internal.run;

import javax.xml.namespace.QName;

/** Something that a {@link NameTable} finds by name. */
public abstract class KnownName {
    public final String localName;
    public final String namespace;
    /** Its step in a path. */
    public final String label;

    protected KnownName(QName name, String label) {
        // Readers intern names too, so their references can be compared.
        this.localName = name.getLocalPart().intern();
        this.namespace = name.getNamespaceURI().intern();
        this.label = label;
    }
}
