package dev.espalier.internal.xml;

import javax.xml.namespace.QName;

/** What excluded paths match from one element down, in content that the schema does not describe. Immutable. */
public interface Exclusions {
    Exclusions child(QName name);

    boolean matchesElement();

    boolean matchesText();

    boolean matchesAttribute(QName name);
}
