package dev.espalier;

import dev.espalier.internal.text.Messages;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;

/** A {@link DateTimeFormatter} that reads only dates that exist, and refuses the usual slips in a pattern. */
final class DateTimePattern implements ValuePattern {
    private static final ZonedDateTime EXAMPLE = ZonedDateTime.of(2024, 12, 31, 23, 59, 0, 0, ZoneOffset.UTC);
    private static final DateTimeFormatter ISO_DATE_AND_ANY_TIME = new DateTimeFormatterBuilder()
            .append(DateTimeFormatter.ISO_LOCAL_DATE)
            .appendPattern("[['T'][' ']")
            .append(DateTimeFormatter.ISO_LOCAL_TIME)
            .appendPattern("][XXX]")
            .toFormatter(Locale.ROOT)
            .withResolverStyle(ResolverStyle.STRICT);

    private final String pattern;
    private final DateTimeFormatter formatter;

    DateTimePattern(String pattern, Locale language) {
        requireNoSlip(pattern);
        this.pattern = pattern;
        this.formatter = new DateTimeFormatterBuilder()
                .parseCaseInsensitive()
                .appendPattern(pattern)
                // Strict reading takes yyyy for a year only with an era.
                .parseDefaulting(ChronoField.ERA, 1)
                .toFormatter(language)
                .withResolverStyle(ResolverStyle.STRICT);
    }

    private static void requireNoSlip(String pattern) {
        String letters = pattern.replaceAll("'[^']*'", "");
        if (letters.isBlank()
                || (letters.contains("Y") && !letters.contains("w"))
                || (letters.contains("D") && letters.contains("M"))
                || (letters.contains("m") && letters.contains("d") && !letters.matches(".*[MLHhKk].*"))
                || (letters.contains("h") && !letters.matches(".*[aB].*"))) {
            throw new IllegalArgumentException(
                    "The pattern " + Messages.quote(pattern) + " would give wrong dates or times."
                            + " Write yyyy for the year, MM for the month, dd for the day, HH for the hour and mm for the minute.");
        }
    }

    @Override
    public ValueType valueType() {
        TemporalAccessor told = formatter.parse(formatter.format(EXAMPLE));
        boolean hasTime = told.query(TemporalQueries.localTime()) != null;
        if (told.query(TemporalQueries.localDate()) != null) {
            return hasTime ? ValueType.TIMESTAMP : ValueType.DATE;
        }
        return hasTime && !told.isSupported(ChronoField.MONTH_OF_YEAR) ? ValueType.TIME : ValueType.STRING;
    }

    @Override
    public Object parse(String text) {
        try {
            return valueOf(formatter.parse(text));
        } catch (DateTimeException e) {
            throw new DataException(
                    null, Messages.quote(text) + " is not a date or time in the format " + pattern + ".", e);
        }
    }

    private static Object valueOf(TemporalAccessor told) {
        LocalDate date = told.query(TemporalQueries.localDate());
        LocalTime time = told.query(TemporalQueries.localTime());
        ZoneOffset offset = told.query(TemporalQueries.offset());
        if (date != null && time != null) {
            ZoneId zone = told.query(TemporalQueries.zone());
            return zone == null ? date.atTime(time) : ZonedDateTime.from(told).toOffsetDateTime();
        } else if (date != null) {
            return offset == null ? date : date.toString() + offset;
        } else if (time != null) {
            return offset == null ? time : time.atOffset(offset);
        } else if (told.isSupported(ChronoField.DAY_OF_MONTH)) {
            return MonthDay.from(told);
        }
        return told.isSupported(ChronoField.MONTH_OF_YEAR) ? YearMonth.from(told) : Year.from(told);
    }

    @Override
    public String print(Object value) {
        TemporalAccessor temporal = temporal(value);
        try {
            return formatter.format(temporal);
        } catch (DateTimeException e) {
            throw new DataException(
                    null, Messages.quote(value.toString()) + " lacks a part of the format " + pattern + ".", e);
        }
    }

    private static TemporalAccessor temporal(Object value) {
        if (value instanceof Instant instant) {
            return instant.atZone(ZoneOffset.UTC);
        }
        if (value instanceof TemporalAccessor temporal) {
            return temporal;
        }
        String text = value.toString().strip();
        try {
            return (text.indexOf(':') == 2 ? DateTimeFormatter.ISO_TIME : ISO_DATE_AND_ANY_TIME).parse(text);
        } catch (DateTimeException e) {
            throw new DataException(
                    null,
                    Messages.quote(text) + " is not a date or time such as 2024-12-31 or 2024-12-31T23:59:00.",
                    e);
        }
    }
}
