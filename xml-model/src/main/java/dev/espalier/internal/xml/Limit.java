package dev.espalier.internal.xml;

import dev.espalier.LimitException;
import dev.espalier.Location;
import dev.espalier.ReadLimits;
import dev.espalier.Setting;
import dev.espalier.internal.text.Messages;

/** The {@link ReadLimits}, one by one, so that every reader refuses input in the same words. */
public enum Limit {
    NESTING("Elements nest more than %s deep", Setting.MAX_NESTING),
    VALUE_SIZE("A value or tag is larger than %s characters", Setting.MAX_VALUE_SIZE),
    ATTRIBUTES("An element has more than %s attributes", Setting.MAX_ATTRIBUTES),
    NAMES("The document uses more than %s distinct names", Setting.MAX_NAMES),
    DIGITS("A number has more than %s digits", Setting.MAX_DIGITS),
    AMPLIFICATION("Entities expand the document to more than %s times its size", Setting.MAX_AMPLIFICATION);

    private final String breach;
    private final Setting setting;

    Limit(String breach, Setting setting) {
        this.breach = breach;
        this.setting = setting;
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
                breach.replace("%s", Messages.count(value)) + ". If you trust the input, raise the limit"
                        + setting.hint() + ".");
    }
}
