package dev.espalier;

/** The kinds of value that a column can hold. Whatever XML Schema has beyond these is {@link #STRING}. */
public enum ValueType {
    /** Text, exactly as written. */
    STRING,
    /** True or false. */
    BOOLEAN,
    /** A 32-bit integer. */
    INT,
    /** A 64-bit integer. */
    LONG,
    /** An integer of any size. */
    BIG_INTEGER,
    /** An exact decimal of any size, with its scale as written. */
    DECIMAL,
    /** A 32-bit floating-point number, whose spelling is kept too. */
    FLOAT,
    /** A 64-bit floating-point number, whose spelling is kept too. */
    DOUBLE,
    /** A date, with an optional offset per value. */
    DATE,
    /** A time of day, with an optional offset per value. */
    TIME,
    /** A date and time, with an optional offset per value. */
    TIMESTAMP,
    /** Bytes, written in base64 or hexadecimal. */
    BINARY;

    /** Returns whether values are numbers. */
    public boolean isNumeric() {
        return switch (this) {
            case INT, LONG, BIG_INTEGER, DECIMAL, FLOAT, DOUBLE -> true;
            default -> false;
        };
    }

    /** Returns whether values are dates or times, and so may carry an offset. */
    public boolean isTemporal() {
        return this == DATE || this == TIME || this == TIMESTAMP;
    }

    /** Returns whether values are whole numbers. */
    public boolean isInteger() {
        return this == INT || this == LONG || this == BIG_INTEGER;
    }

    /** Returns whether values are floating-point numbers. */
    public boolean isFloating() {
        return this == FLOAT || this == DOUBLE;
    }
}
