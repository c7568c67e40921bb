package dev.espalier.schema;

import dev.espalier.SchemaException;

/** What a schema was made from, which is also what it can be updated from. */
public enum SourceKind {
    /** An XML Schema with the files that it refers to. */
    XSD("xsd", "an XSD"),
    /** A DTD, or a document's DOCTYPE. */
    DTD("dtd", "a DTD"),
    /** XML documents. */
    XML_SAMPLES("xml-samples", "XML samples"),
    /** JSON or JSON Lines documents. */
    JSON_SAMPLES("json-samples", "JSON samples"),
    /** An {@link ElementSpec}. */
    CODE("code", "a definition in code");

    private final String label;
    private final String phrase;

    SourceKind(String label, String phrase) {
        this.label = label;
        this.phrase = phrase;
    }

    /** Returns the word by which stored files and the command know this kind, such as {@code xml-samples}. */
    public String label() {
        return label;
    }

    /** Refuses to update a schema of this kind from another. */
    void requireForUpdate(SourceKind given) {
        if (given != this) {
            throw new SchemaException("The schema was made from " + phrase + ", so it cannot be updated from "
                    + given.phrase + ". Give " + phrase + ", or make a new schema.");
        }
    }
}
