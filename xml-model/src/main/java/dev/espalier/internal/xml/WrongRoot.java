package dev.espalier.internal.xml;

import dev.espalier.DataException;
import javax.xml.namespace.QName;

/** Refuses a document whose root element is not the schema's. */
public final class WrongRoot {
    private WrongRoot() {}

    /** Fails unless the reader is at the start tag of the expected root. */
    public static void check(DocumentReader reader, QName expected) {
        if (!expected.equals(new QName(reader.namespace(), reader.localName()))) {
            throw error(reader, expected);
        }
    }

    public static DataException error(DocumentReader reader, QName expected) {
        String hint = reader.localName().equalsIgnoreCase("html")
                ? " This is an HTML page, perhaps a server's error page."
                : "";
        return new DataException(
                reader.location().withPath("/" + reader.localName()),
                "The root element is \"" + new QName(reader.namespace(), reader.localName())
                        + "\", but the schema's is \"" + expected + "\"." + hint
                        + " Check that the schema and its root are those of this document.");
    }
}
