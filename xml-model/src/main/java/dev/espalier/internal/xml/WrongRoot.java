package dev.espalier.internal.xml;

import dev.espalier.DataException;
import dev.espalier.Setting;
import javax.xml.namespace.QName;

/** Refuses a document whose root element is not the schema's. */
public final class WrongRoot {
    public static final String ENVELOPE_ADVICE =
            " If the documents are inside an envelope, say where" + Setting.DOCUMENTS_AT.hint() + ".";

    public static final String KINDS_ADVICE = " Among several kinds of document, pick one" + Setting.ROOT.hint()
            + ". Or have each read into tables of its own" + Setting.ALL_KINDS.hint() + ".";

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
        String alias = aliasAdvice(reader.localName(), expected);
        String cure = !alias.isEmpty() ? alias : hint.isEmpty() ? ENVELOPE_ADVICE : "";
        return new DataException(
                reader.location().withPath("/" + reader.localName()),
                "The root element is \"" + new QName(reader.namespace(), reader.localName())
                        + "\", but the schema's is \"" + expected + "\"." + hint
                        + " Check that the schema and its root are those of this document." + cure
                        + (hint.isEmpty() ? KINDS_ADVICE : ""));
    }

    /** Returns a sentence of advice if a root differs from the expected one only in its namespace. */
    public static String aliasAdvice(String localName, QName expected) {
        return localName.equals(expected.getLocalPart())
                ? " If it is another version of the same, read its namespace as that one"
                        + Setting.ALIAS_NAMESPACE.hint() + "."
                : "";
    }
}
