package dev.espalier.internal.format;

import dev.espalier.ValueType;

/** The work of a {@link dev.espalier.ValueFormat}, which documents these methods. Thread-safe. */
public sealed interface ValuePattern permits NumberPattern, DateTimePattern {
    ValueType valueType();

    Object parse(String text);

    String print(Object value);
}
