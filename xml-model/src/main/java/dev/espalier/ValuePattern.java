package dev.espalier;

/** The work of a {@link ValueFormat}, which documents these methods. Thread-safe. */
sealed interface ValuePattern permits NumberPattern, DateTimePattern {
    ValueType valueType();

    Object parse(String text);

    String print(Object value);
}
