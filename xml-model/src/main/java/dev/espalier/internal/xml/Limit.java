package dev.espalier.internal.xml;

import dev.espalier.LimitException;
import dev.espalier.Location;
import dev.espalier.ReadLimits;
import dev.espalier.internal.text.Messages;

/** The {@link ReadLimits}, one by one, so that every reader refuses input in the same words. */
public enum Limit {
    NESTING("Elements nest more than %s deep", "maxNesting", "--max-nesting"),
    VALUE_SIZE("A value or tag is larger than %s characters", "maxValueSize", "--max-value-size"),
    ATTRIBUTES("An element has more than %s attributes", "maxAttributes", "--max-attributes"),
    NAMES("The document uses more than %s distinct names", "maxNames", "--max-names"),
    DIGITS("A number has more than %s digits", "maxDigits", "--max-digits"),
    AMPLIFICATION(
            "Entities expand the document to more than %s times its size", "maxAmplification", "--max-amplification");

    private final String breach;
    private final String setting;
    private final String option;

    Limit(String breach, String setting, String option) {
        this.breach = breach;
        this.setting = setting;
        this.option = option;
    }

    /** Returns the error for passing this limit. */
    public LimitException passed(ReadLimits limits, Location location) {
        int value = switch (this) {
            case NESTING -> limits.maxNesting();
            case VALUE_SIZE -> limits.maxValueSize();
            case ATTRIBUTES -> limits.maxAttributes();
            case NAMES -> limits.maxNames();
            case DIGITS -> limits.maxDigits();
            case AMPLIFICATION -> limits.maxAmplification();
        };
        return new LimitException(
                location,
                breach.replace("%s", Messages.count(value)) + ". If you trust the input, raise the read limit "
                        + setting + " (" + option + ").");
    }
}
