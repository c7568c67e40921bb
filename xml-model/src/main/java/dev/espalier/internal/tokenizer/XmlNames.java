package dev.espalier.internal.tokenizer;

import org.jspecify.annotations.Nullable;

/** Keeps the {@link XmlName}s of what is read, so that each is checked and encoded once. Not thread-safe. */
public final class XmlNames {
    private static final int SLOTS = 1 << 10;

    // A cache and not a map, so that ever new names cannot make it grow.
    private @Nullable XmlName[] recent = {};

    /** Returns what {@link XmlName#of(String, String, String)} does. */
    public XmlName get(String namespace, String prefix, String localName) {
        if (recent.length == 0) {
            // Most small documents need none.
            recent = new XmlName[SLOTS];
        }
        int slot = (localName.hashCode() * 31 + namespace.hashCode() + prefix.hashCode()) & (SLOTS - 1);
        XmlName name = recent[slot];
        if (name == null
                || !name.localName().equals(localName)
                || !name.namespace().equals(namespace)
                || !name.prefix().equals(prefix)) {
            name = XmlName.of(namespace, prefix, localName);
            recent[slot] = name;
        }
        return name;
    }
}
