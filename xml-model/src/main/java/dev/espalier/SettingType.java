package dev.espalier;

import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The values that a {@link Setting} takes. */
public final class SettingType {
    /** True or false, and false unless it is given. */
    public static final SettingType FLAG = new SettingType("", "(?i)true|false", "true or false", "");

    /** True or false, where either may be the default. */
    public static final SettingType TOGGLE = new SettingType("", "(?i)true|false", "true or false", "");

    static final SettingType NUMBER =
            new SettingType("N", "0*[1-9]\\d{0,9}", "a whole number from 1 to 1073741824", "");
    static final SettingType COUNT = new SettingType("N", "\\d{1,9}", "a whole number", "");
    static final SettingType POLICY = oneOf("fail", "reject", "ignore");
    static final SettingType FILES = lines("FILE");

    /** One of a list. A comma or a line break in quotes or brackets does not end it. */
    private static final String ITEM =
            "(?:[^,\\n'\"\\[{(]++|'[^']*+'|\"[^\"]*+\"|\\[[^]'\"]*+]|\\{[^}]*+}|\\([^)'\"]*+\\)|['\"\\[{(])++";

    private final String label;
    private final String valid;
    private final String wanted;
    private final String item;

    private SettingType(String label, String valid, String wanted, String item) {
        this.label = label;
        this.valid = valid;
        this.wanted = wanted;
        this.item = item;
    }

    static SettingType text(String label) {
        return new SettingType(label, ".+", "a value", "");
    }

    static SettingType oneOf(String... choices) {
        String label = String.join("|", choices);
        return new SettingType(label, "(?i)" + label.replace("-", "[-_]"), "one of " + String.join(", ", choices), "");
    }

    /** Several values, which one text separates by commas or line breaks. */
    static SettingType list(String label) {
        return several(label, ITEM);
    }

    /** Several values that may hold commas, so that only line breaks separate them. */
    static SettingType lines(String label) {
        return several(label, "[^\\r\\n]++");
    }

    private static SettingType several(String label, String item) {
        return new SettingType(label, label.matches("\\w+=\\w+") ? ".*=.*" : ".+", label, item);
    }

    static SettingType types(String label) {
        return new SettingType(label, ".+=.+", label, ITEM);
    }

    /** Returns what stands for a value in help, such as {@code PATH} or {@code fail|reject}; empty for true or false. */
    public String label() {
        return label;
    }

    /** Returns whether a setting can have several values. */
    public boolean repeats() {
        return !item.isEmpty();
    }

    /** Returns the values in one text, for front ends that can give a setting only once. */
    public List<String> split(String text) {
        return !repeats()
                ? List.of(text.strip())
                : Pattern.compile(item)
                        .matcher(text)
                        .results()
                        .map(MatchResult::group)
                        .filter(value -> !value.isBlank())
                        .map(value -> item.equals(ITEM) ? value.strip() : value.stripLeading())
                        .toList();
    }

    /**
     * Returns a value that is of this type.
     *
     * @throws IllegalArgumentException if it is not, with a message that follows the setting's name
     */
    public String check(String value) {
        if (!value.matches("(?s)" + valid) || (equals(NUMBER) && Long.parseLong(value) > 1 << 30)) {
            throw new IllegalArgumentException("needs " + wanted + ", found \"" + value + "\"");
        }
        if (label.endsWith("=TYPE")) {
            try {
                DataType.parse(value.substring(value.lastIndexOf('=') + 1));
            } catch (IllegalArgumentException e) {
                throw new IllegalArgumentException(
                        "needs " + wanted + ", found \"" + value + "\". " + e.getMessage(), e);
            }
        }
        return value;
    }
}
