package dev.espalier.internal.layout;

import dev.espalier.Column;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** Spells XML names as table and column names: only letters, digits and underscores, so they are safe as file names. */
final class Words {
    private static final Pattern SEPARATORS = Pattern.compile("(%[0-9A-F]{2}|[^\\p{L}\\p{M}\\p{Nd}])+");
    /** Between the words of camel case, leaving acronyms whole, also in the plural: {@code UBL|Version|IDs}. */
    private static final Pattern HUMPS =
            Pattern.compile("(?<=[\\p{Ll}\\p{Nd}])(?=\\p{Lu})|(?<=\\p{Lu})(?=\\p{Lu}(?!s(?!\\p{Ll}))\\p{Ll})");

    private final boolean oracle;
    private final Map<String, String> spelled = new HashMap<>();

    Words(Style style) {
        this.oracle = style.oracleNames();
    }

    /** Spells a label, or a word of our own. */
    String of(String label) {
        return spelled.computeIfAbsent(label, this::spell);
    }

    private String spell(String label) {
        String plain = label.replace("*", "any");
        String words = SEPARATORS
                .matcher(oracle ? plain : HUMPS.matcher(plain).replaceAll(" "))
                .replaceAll(" ")
                .strip()
                .replace(' ', '_');
        String name = words.isEmpty() ? "field" : Character.isDigit(words.codePointAt(0)) ? "n" + words : words;
        return oracle ? name.toUpperCase(Locale.ROOT) : name.toLowerCase(Locale.ROOT);
    }

    /** Returns the name of a generated column. */
    String generated(Column.Role role, String group, String parent) {
        String name = "_" + of(role.name());
        if (!oracle) {
            return name;
        }
        return switch (role) {
            case ID -> group + "PK";
            case PARENT_ID -> parent + "FK";
            case ORDER -> group + "ORDER";
            default -> name;
        };
    }

    /** Returns the name of the text of a row's own element. */
    String ownText(String element) {
        return oracle ? of(element) + "_DATA" : of(element);
    }
}
