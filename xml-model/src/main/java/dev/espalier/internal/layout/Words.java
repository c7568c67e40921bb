package dev.espalier.internal.layout;

import dev.espalier.Column;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;

/** Spells XML names as table and column names: only letters, digits and underscores, so they are safe as file names. */
final class Words {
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
        int[] letters = label.replace("*", "any").codePoints().toArray();
        StringBuilder spelling = new StringBuilder();
        boolean inWord = false;
        for (int i = 0; i < letters.length; i++) {
            if (letters[i] == '%'
                    && i + 2 < letters.length
                    && HexFormat.isHexDigit(letters[i + 1])
                    && HexFormat.isHexDigit(letters[i + 2])) {
                i += 2;
                inWord = false;
            } else if (belongsInWord(letters[i])) {
                if (!spelling.isEmpty() && (!inWord || (!oracle && startsHump(letters, i)))) {
                    spelling.append('_');
                }
                spelling.appendCodePoint(letters[i]);
                inWord = true;
            } else {
                inWord = false;
            }
        }
        String words = spelling.toString();
        String name = words.isEmpty() ? "field" : Character.isDigit(words.codePointAt(0)) ? "n" + words : words;
        return oracle ? name.toUpperCase(Locale.ROOT) : name.toLowerCase(Locale.ROOT);
    }

    private static boolean belongsInWord(int c) {
        int type = Character.getType(c);
        return Character.isLetterOrDigit(c)
                || type == Character.NON_SPACING_MARK
                || type == Character.COMBINING_SPACING_MARK
                || type == Character.ENCLOSING_MARK;
    }

    /** Finds the words of camel case, leaving acronyms whole, also in the plural: {@code UBL|Version|IDs}. */
    private static boolean startsHump(int[] letters, int i) {
        if (Character.getType(letters[i]) != Character.UPPERCASE_LETTER) {
            return false;
        }
        if (Character.getType(letters[i - 1]) == Character.UPPERCASE_LETTER) {
            return isLower(letters, i + 1) && (letters[i + 1] != 's' || isLower(letters, i + 2));
        }
        return isLower(letters, i - 1) || Character.isDigit(letters[i - 1]);
    }

    private static boolean isLower(int[] letters, int i) {
        return i < letters.length && Character.getType(letters[i]) == Character.LOWERCASE_LETTER;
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
