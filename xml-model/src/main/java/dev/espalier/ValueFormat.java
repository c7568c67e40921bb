package dev.espalier;

import java.math.RoundingMode;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How a document spells numbers, dates or times where that is not XML Schema's way. A format both reads and writes,
 * and does the same in every default locale and time zone. Immutable.
 *
 * <pre>{@code
 * ValueFormat.of("0.00").print(7.5)                  // "7.50"
 * ValueFormat.of("0.00").print(7.125)                // fails: a digit would be lost
 * ValueFormat.of("0.00 rounded").print(7.125)        // "7.13"
 * ValueFormat.of("#.##0,00").parse("1.234,50")       // the BigDecimal 1234.50
 * ValueFormat.of("dd-MM-yyyy").parse("31-01-2024")   // a LocalDate
 * ValueFormat.of("d. MMMM yyyy in de").print(day)    // "31. Januar 2024"
 * }</pre>
 */
public final class ValueFormat {
    /**
     * Reads and writes the values of a class. It must be thread-safe. What it throws makes the value a bad one.
     *
     * @param <T> the class
     */
    public interface Converter<T> {
        /** Returns the value of text that is not blank and has no white space around it. */
        T parse(String text);

        /** Returns the text of a value. */
        String print(T value);
    }

    private static final Pattern ROUNDED = Pattern.compile("(.+) rounded(?: ([a-z-]+))?");
    private static final Pattern IN_LANGUAGE = Pattern.compile("(.+) in ([a-z]{2,3}(?:-\\w+)*)");
    private static final Pattern NUMERIC = Pattern.compile("(?:'[^']*'|[^'yuMdHh])*?[#0].*");

    private final String text;
    private final ValuePattern pattern;

    private ValueFormat(String text, ValuePattern pattern) {
        this.text = text;
        this.pattern = pattern;
    }

    /**
     * Returns a format for {@linkplain #number numbers} if the pattern's digits are {@code 0} or {@code #}, and
     * otherwise for {@linkplain #dateTime dates and times}.
     *
     * @throws IllegalArgumentException if the pattern is not valid
     */
    public static ValueFormat of(String pattern) {
        return NUMERIC.matcher(pattern).matches() ? number(pattern) : dateTime(pattern);
    }

    /** Returns a format that leaves reading and writing to your own code. */
    public static ValueFormat of(Converter<?> converter) {
        return new ValueFormat(converter.toString(), new ConverterPattern<>(converter));
    }

    private record ConverterPattern<T>(Converter<T> converter) implements ValuePattern {
        @Override
        public ValueType valueType() {
            return ValueType.STRING;
        }

        @Override
        public Object parse(String text) {
            try {
                return converter.parse(text);
            } catch (RuntimeException e) {
                throw new DataException(null, "The converter threw " + e, e);
            }
        }

        @Override
        @SuppressWarnings("unchecked") // A value of another class fails in the converter.
        public String print(Object value) {
            try {
                return converter.print((T) value);
            } catch (RuntimeException e) {
                throw new DataException(null, "The converter threw " + e, e);
            }
        }
    }

    /**
     * Returns a format for numbers. The pattern is that of {@link java.text.DecimalFormat}, with the separators that
     * the numbers have: {@code 0.00}, {@code #,##0.00}, {@code 0,00}, {@code #.##0,00} or {@code # ##0,00}.
     *
     * <p>It refuses to print a number with too many digits after the point, unless it ends in {@code rounded}, which
     * rounds halves away from zero, or names a {@link RoundingMode}, as in {@code 0.00 rounded half-even}.
     *
     * @throws IllegalArgumentException if the pattern is not valid
     */
    public static ValueFormat number(String pattern) {
        Matcher rounded = ROUNDED.matcher(pattern);
        return new ValueFormat(
                pattern,
                rounded.matches()
                        ? new NumberPattern(rounded.group(1), roundingMode(rounded.group(2)))
                        : new NumberPattern(pattern, RoundingMode.UNNECESSARY));
    }

    /**
     * Returns a format for dates, times or timestamps. The pattern is that of
     * {@link java.time.format.DateTimeFormatter}, such as {@code dd.MM.yyyy HH:mm}. Months and days have English names,
     * unless it ends in a language tag, as in {@code d MMMM yyyy in fr}.
     *
     * @throws IllegalArgumentException if the pattern is not valid
     */
    public static ValueFormat dateTime(String pattern) {
        Matcher local = IN_LANGUAGE.matcher(pattern);
        return new ValueFormat(
                pattern,
                local.matches()
                        ? new DateTimePattern(local.group(1), Locale.forLanguageTag(local.group(2)))
                        : new DateTimePattern(pattern, Locale.ENGLISH));
    }

    private static RoundingMode roundingMode(@Nullable String name) {
        try {
            return name == null
                    ? RoundingMode.HALF_UP
                    : RoundingMode.valueOf(name.toUpperCase(Locale.ROOT).replace('-', '_'));
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    "Numbers are rounded half-up, half-even, half-down, up, down, ceiling or floor, not " + name, e);
        }
    }

    /**
     * Returns the kind of value that the format reads: a decimal, date, time or timestamp. It is {@code STRING} for a
     * pattern such as {@code MM/yyyy}, which tells only part of a date or time.
     */
    public ValueType valueType() {
        return pattern.valueType();
    }

    /**
     * Reads a value, which may have white space around it. A number is a {@code BigDecimal} with all the digits that
     * were written. A date or time is the {@code java.time} value that holds what the pattern tells. There is none for a
     * date with an offset, which is text such as {@code 2024-07-01+13:00}.
     *
     * @throws DataException without a place, if the text is not in this format
     */
    public Object parse(CharSequence written) {
        return pattern.parse(written.toString().strip());
    }

    /**
     * Writes a number, date or time, or text that spells one as XML Schema does. An instant is shown in UTC.
     *
     * @throws DataException without a place, if the value is of another kind or would have to be rounded
     */
    public String print(Object value) {
        return pattern.print(value);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ValueFormat format && text.equals(format.text);
    }

    @Override
    public int hashCode() {
        return text.hashCode();
    }

    /** Returns the pattern as it was given. */
    @Override
    public String toString() {
        return text;
    }
}
