package dev.espalier;

/** The work of a {@link ValueFormat}, which documents these methods. Thread-safe. */
interface ValuePattern {
    ValueType valueType();

    Object parse(String text);

    String print(Object value);
}
