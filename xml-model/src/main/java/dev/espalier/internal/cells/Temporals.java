package dev.espalier.internal.cells;

import dev.espalier.ValueType;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Month;
import java.time.Year;
import java.time.ZoneOffset;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Dates and times as XML Schema spells them, packed field by field so that printing gives back what was read. The
 * value holds year, month, day, hour, minute and second; the detail holds the fraction, its length and the offset.
 */
final class Temporals {
    private static final int FIELD_BITS = 6;
    private static final int FIELD_MASK = (1 << FIELD_BITS) - 1;
    private static final int SECOND = 0;
    private static final int MINUTE = FIELD_BITS;
    private static final int HOUR = 2 * FIELD_BITS;
    private static final int DAY = 3 * FIELD_BITS;
    private static final int MONTH = 4 * FIELD_BITS;
    private static final int YEAR = 5 * FIELD_BITS;

    private static final int FRACTION_DIGITS = 32;
    private static final int OFFSET_MINUTES = 40;
    /** The character that starts the offset ({@code Z}, {@code +} or {@code -}), or 0 for none. */
    private static final int OFFSET_SIGN = 56;

    private static final int NANO_DIGITS = 9;
    private static final int MAX_YEAR_DIGITS = 8;
    private static final int[] TENS = {
        1, 10, 100, 1_000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000, 1_000_000_000
    };
    private static final int INVALID = -1;

    private Temporals() {}

    static boolean parse(ValueType type, char[] text, int start, int end, Scalar into) {
        into.value = 0;
        into.detail = 0;
        int at = type == ValueType.TIME ? start : parseDate(text, start, end, into);
        if (type == ValueType.TIMESTAMP) {
            at = at != INVALID && at < end && text[at] == 'T' ? at + 1 : INVALID;
        }
        if (type != ValueType.DATE && at != INVALID) {
            at = parseTime(text, at, end, into);
        }
        return at != INVALID && parseOffset(text, at, end, into);
    }

    private static int parseDate(char[] text, int start, int end, Scalar into) {
        int first = text[start] == '-' ? start + 1 : start;
        int at = first;
        int year = 0;
        while (at < end && at - first < MAX_YEAR_DIGITS && isDigit(text[at])) {
            year = year * 10 + text[at++] - '0';
        }
        boolean wellSpelled = at - first == 4 || (at - first > 4 && text[first] != '0');
        if (!wellSpelled || end - at < 6 || text[at] != '-' || text[at + 3] != '-' || (first > start && year == 0)) {
            return INVALID;
        }
        int month = twoDigits(text, at + 1);
        int day = twoDigits(text, at + 4);
        if (month < 1
                || month > 12
                || day < 1
                || (day > 28 && day > Month.of(month).length(Year.isLeap(year)))) {
            return INVALID;
        }
        into.value = (long) (first > start ? -year : year) << YEAR | (long) month << MONTH | (long) day << DAY;
        return at + 6;
    }

    private static int parseTime(char[] text, int start, int end, Scalar into) {
        if (end - start < 8 || text[start + 2] != ':' || text[start + 5] != ':') {
            return INVALID;
        }
        int hour = twoDigits(text, start);
        int minute = twoDigits(text, start + 3);
        int second = twoDigits(text, start + 6);
        int at = start + 8;
        if (at < end && text[at] == '.') {
            at = parseFraction(text, at + 1, end, into);
        }
        boolean endOfDay = hour == 24 && minute == 0 && second == 0 && (int) into.detail == 0;
        if ((hour | minute | second) < 0 || (hour > 23 && !endOfDay) || minute > 59 || second > 59) {
            return INVALID;
        }
        into.value |= (long) hour << HOUR | (long) minute << MINUTE | second;
        return at;
    }

    private static int parseFraction(char[] text, int start, int end, Scalar into) {
        int at = start;
        int fraction = 0;
        for (; at < end && isDigit(text[at]); at++) {
            if (at - start < NANO_DIGITS) {
                fraction = fraction * 10 + text[at] - '0';
            }
        }
        into.needsText = at - start > NANO_DIGITS;
        into.detail = (long) Math.min(at - start, NANO_DIGITS) << FRACTION_DIGITS | fraction;
        return at == start ? INVALID : at;
    }

    private static boolean parseOffset(char[] text, int start, int end, Scalar into) {
        if (start == end) {
            return true;
        }
        char sign = text[start];
        into.detail |= (long) (sign & 0x7F) << OFFSET_SIGN;
        if (sign == 'Z') {
            return end - start == 1;
        }
        if ((sign != '+' && sign != '-') || end - start != 6 || text[start + 3] != ':') {
            return false;
        }
        int hours = twoDigits(text, start + 1);
        int minutes = twoDigits(text, start + 4);
        into.detail |= (long) (hours * 60 + minutes) << OFFSET_MINUTES;
        return (hours | minutes) >= 0 && minutes <= 59 && hours * 60 + minutes <= 14 * 60;
    }

    private static int twoDigits(char[] text, int at) {
        return isDigit(text[at]) && isDigit(text[at + 1]) ? (text[at] - '0') * 10 + text[at + 1] - '0' : INVALID;
    }

    private static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }

    static void print(ValueType type, long value, long detail, Printer out) {
        if (type != ValueType.TIME) {
            long year = value >> YEAR;
            if (year < 0) {
                out.put('-');
            }
            out.digits(Math.abs(year), 4)
                    .put('-')
                    .digits(field(value, MONTH), 2)
                    .put('-')
                    .digits(field(value, DAY), 2);
        }
        if (type == ValueType.TIMESTAMP) {
            out.put('T');
        }
        if (type != ValueType.DATE) {
            out.digits(field(value, HOUR), 2)
                    .put(':')
                    .digits(field(value, MINUTE), 2)
                    .put(':')
                    .digits(field(value, SECOND), 2);
            if (field(detail, FRACTION_DIGITS) > 0) {
                out.put('.').digits(detail & Integer.MAX_VALUE, field(detail, FRACTION_DIGITS));
            }
        }
        char sign = offsetSign(detail);
        if (sign != 0) {
            out.put(sign);
            if (sign != 'Z') {
                out.digits(offsetMinutes(detail) / 60, 2).put(':').digits(offsetMinutes(detail) % 60, 2);
            }
        }
    }

    /** Spells a date, a time or both. Java's own {@code toString} leaves out seconds that are zero. */
    static CharSequence spell(
            @Nullable LocalDate date, @Nullable LocalTime time, @Nullable ZoneOffset offset, Printer printer) {
        long value = 0;
        long detail = 0;
        if (date != null) {
            value = (long) date.getYear() << YEAR
                    | (long) date.getMonthValue() << MONTH
                    | (long) date.getDayOfMonth() << DAY;
        }
        if (time != null) {
            value |= (long) time.getHour() << HOUR | (long) time.getMinute() << MINUTE | time.getSecond();
            int fraction = time.getNano();
            int digits = fraction == 0 ? 0 : NANO_DIGITS;
            for (; digits > 0 && fraction % 10 == 0; digits--) {
                fraction /= 10;
            }
            detail = (long) digits << FRACTION_DIGITS | fraction;
        }
        int seconds = offset == null ? 0 : offset.getTotalSeconds();
        if (offset != null) {
            detail |= (long) (seconds == 0 ? 'Z' : seconds < 0 ? '-' : '+') << OFFSET_SIGN
                    | (long) (Math.abs(seconds) / 60) << OFFSET_MINUTES;
        }
        ValueType type = time == null ? ValueType.DATE : date == null ? ValueType.TIME : ValueType.TIMESTAMP;
        CharSequence text = printer.print(type, value, detail);
        // XML Schema has no seconds in an offset. They are kept, for the check of the type to refuse.
        return seconds % 60 == 0 ? text : text + String.format(Locale.ROOT, ":%02d", Math.abs(seconds) % 60);
    }

    /** Returns the date, which is the next day's when the time is {@code 24:00:00}. */
    static LocalDate date(long value) {
        LocalDate date = LocalDate.of((int) (value >> YEAR), field(value, MONTH), field(value, DAY));
        return field(value, HOUR) == 24 ? date.plusDays(1) : date;
    }

    static LocalTime time(long value, long detail) {
        int nanos = (int) detail * TENS[NANO_DIGITS - field(detail, FRACTION_DIGITS)];
        return LocalTime.of(field(value, HOUR) % 24, field(value, MINUTE), field(value, SECOND), nanos);
    }

    static @Nullable ZoneOffset offset(long detail) {
        char sign = offsetSign(detail);
        if (sign == 0 || sign == 'Z') {
            return sign == 0 ? null : ZoneOffset.UTC;
        }
        return ZoneOffset.ofTotalSeconds(offsetMinutes(detail) * (sign == '-' ? -60 : 60));
    }

    private static char offsetSign(long detail) {
        return (char) (detail >>> OFFSET_SIGN);
    }

    private static int offsetMinutes(long detail) {
        return (int) (detail >>> OFFSET_MINUTES) & 0xFFFF;
    }

    private static int field(long packed, int shift) {
        return (int) (packed >>> shift) & FIELD_MASK;
    }
}
