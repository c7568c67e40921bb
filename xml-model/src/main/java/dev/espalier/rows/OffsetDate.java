package dev.espalier.rows;

import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import java.time.temporal.TemporalField;
import java.time.temporal.TemporalUnit;
import java.time.temporal.ValueRange;

/**
 * A date with an offset, such as {@code 2024-07-01+13:00}, which XML has and {@code java.time} lacks.
 *
 * @param date the date as written
 * @param offset the offset as written
 */
public record OffsetDate(LocalDate date, ZoneOffset offset) implements Temporal {
    @Override
    public boolean isSupported(TemporalField field) {
        return field == ChronoField.OFFSET_SECONDS || date.isSupported(field);
    }

    @Override
    public boolean isSupported(TemporalUnit unit) {
        return date.isSupported(unit);
    }

    @Override
    public ValueRange range(TemporalField field) {
        return field == ChronoField.OFFSET_SECONDS ? field.range() : date.range(field);
    }

    @Override
    public long getLong(TemporalField field) {
        return field == ChronoField.OFFSET_SECONDS ? offset.getTotalSeconds() : date.getLong(field);
    }

    @Override
    public OffsetDate with(TemporalField field, long value) {
        return field == ChronoField.OFFSET_SECONDS
                ? new OffsetDate(date, ZoneOffset.ofTotalSeconds(ChronoField.OFFSET_SECONDS.checkValidIntValue(value)))
                : new OffsetDate(date.with(field, value), offset);
    }

    @Override
    public OffsetDate plus(long amount, TemporalUnit unit) {
        return new OffsetDate(date.plus(amount, unit), offset);
    }

    /** Returns the time between the dates as they are written, whatever their offsets. */
    @Override
    public long until(Temporal end, TemporalUnit unit) {
        return date.until(end, unit);
    }

    /** Returns the date as XML spells it. */
    @Override
    public String toString() {
        return date.toString() + offset;
    }
}
