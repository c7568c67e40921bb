package dev.espalier.rows;

import java.time.LocalDate;
import java.time.ZoneOffset;

/**
 * A date with an offset, such as {@code 2024-07-01+13:00}, which XML has and {@code java.time} lacks.
 *
 * @param date the date as written
 * @param offset the offset as written
 */
public record OffsetDate(LocalDate date, ZoneOffset offset) {
    /** Returns the date as XML spells it. */
    @Override
    public String toString() {
        return date.toString() + offset;
    }
}
