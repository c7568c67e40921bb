package dev.espalier;

import dev.espalier.internal.text.Messages;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.text.ParsePosition;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A {@link DecimalFormat} that takes its separators from its pattern, reads strictly and never rounds unasked. */
final class NumberPattern implements ValuePattern {
    private static final int MAX_DIGITS = ReadLimits.DEFAULT.maxDigits();

    /** The digits of a pattern, between its prefix and its suffix. */
    private static final Pattern DIGITS =
            Pattern.compile("[#0]+(?:([.,' \u00A0\u202F\u2019])[#0]+)?(?:\\1[#0]+)*(?:[.,][#0]+)?");

    /** A comma after a 0, and a point among thousands, mean nothing useful in DecimalFormat's own notation. */
    private static final Pattern DECIMAL_COMMA = Pattern.compile("[^,]*0,0*#*|#+\\.#+0|.*[^#0,].*,.*");

    private final String pattern;

    /** Whether it is like {@code 0.00}, and prints what a {@code BigDecimal} of its scale does. */
    private final boolean isPlain;

    private final Pattern misplacedSeparator;

    /** Cloned for each use, as it is not thread-safe. */
    private final DecimalFormat prototype;

    NumberPattern(String pattern, RoundingMode rounding) {
        this.pattern = pattern;
        this.isPlain = pattern.matches("0(\\.0+)?");
        Matcher digits = DIGITS.matcher(pattern);
        String number = digits.find() ? digits.group() : "";
        char point = DECIMAL_COMMA.matcher(number).matches() ? ',' : '.';
        String thousands = number.replaceAll("[#0" + point + "]", "") + (point == ',' ? '.' : ',');
        DecimalFormatSymbols symbols = new DecimalFormatSymbols(Locale.ROOT);
        symbols.setDecimalSeparator(point);
        symbols.setGroupingSeparator(thousands.charAt(0));
        String standard =
                number.replace(point, 'P').replace(thousands.charAt(0), ',').replace('P', '.');
        prototype = new DecimalFormat(pattern.replace(number, standard), symbols);
        prototype.setRoundingMode(rounding);
        prototype.setParseBigDecimal(true);
        // DecimalFormat skips these anywhere, and would read 1.5 as 15 where the point separates thousands.
        String separator = Pattern.quote(String.valueOf(symbols.getGroupingSeparator()));
        misplacedSeparator = Pattern.compile(
                "\\d%1$s(?=\\d)(?!\\d{%2$s}(?!\\d))|^\\D*0?%1$s\\d".formatted(separator, prototype.getGroupingSize()));
    }

    @Override
    public ValueType valueType() {
        return ValueType.DECIMAL;
    }

    @Override
    public BigDecimal parse(String text) {
        String unsigned = text.startsWith("+") && prototype.getPositivePrefix().isEmpty() ? text.substring(1) : text;
        ParsePosition position = new ParsePosition(0);
        if (text.length() <= MAX_DIGITS
                && ((DecimalFormat) prototype.clone()).parse(unsigned, position) instanceof BigDecimal number
                && position.getIndex() == unsigned.length()
                && Math.abs((long) number.scale()) <= MAX_DIGITS
                && !hasMisplacedSeparator(unsigned)) {
            return number;
        }
        throw new DataException(Messages.quote(text) + " is not a number in the format " + pattern + ".");
    }

    private boolean hasMisplacedSeparator(String text) {
        String prefix = text.startsWith(prototype.getNegativePrefix())
                ? prototype.getNegativePrefix()
                : prototype.getPositivePrefix();
        return prototype.isGroupingUsed()
                && misplacedSeparator.matcher(text.substring(prefix.length())).find();
    }

    @Override
    public String print(Object value) {
        BigDecimal number = decimal(value);
        try {
            if (!pattern.contains("E0")) {
                // DecimalFormat takes a number far below its last digit for zero, whatever its rounding mode.
                int scale = prototype.getMaximumFractionDigits() + (int) Math.log10(prototype.getMultiplier());
                number = number.setScale(scale, prototype.getRoundingMode());
            }
            return isPlain ? number.toPlainString() : ((DecimalFormat) prototype.clone()).format(number);
        } catch (ArithmeticException e) {
            throw new DataException(
                    null,
                    Messages.quote(number.toPlainString()) + " has more digits than the format " + pattern
                            + " shows. Give the format more digits, or write \"" + pattern + " rounded\".",
                    e);
        }
    }

    private static BigDecimal decimal(Object value) {
        String text = value.toString().strip();
        try {
            BigDecimal number = text.length() > MAX_DIGITS ? null : new BigDecimal(text);
            if (number == null || Math.abs((long) number.scale()) > MAX_DIGITS) {
                throw new DataException(
                        Messages.quote(text) + " has more than " + Messages.count(MAX_DIGITS) + " digits.");
            }
            return number;
        } catch (NumberFormatException e) {
            throw new DataException(null, Messages.quote(text) + " is not a number such as 1234.56.", e);
        }
    }
}
