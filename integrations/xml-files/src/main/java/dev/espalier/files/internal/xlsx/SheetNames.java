package dev.espalier.files.internal.xlsx;

import dev.espalier.Group;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** Names sheets after their groups, within Excel's rules. */
final class SheetNames {
    /** The sheet that tells the group of each sheet, in a workbook where some differ. */
    static final String INDEX = "_sheets";

    private static final int LONGEST = 31;
    private static final Pattern FORBIDDEN = Pattern.compile("[\\[\\]:*?/\\\\'\\p{C}]|_(?=x\\p{XDigit}{4}_)");

    private SheetNames() {}

    /** Returns the sheet's name by the group's. A name that Excel would refuse is cut, and ends in ~ and a number. */
    static Map<String, String> of(List<Group> groups) {
        // Excel keeps History for itself.
        Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        taken.addAll(List.of(INDEX, "History"));
        Map<String, String> names = new HashMap<>();
        for (Group group : groups) {
            String name = group.name();
            if (name.length() <= LONGEST && !FORBIDDEN.matcher(name).find() && taken.add(name)) {
                names.put(name, name);
            }
        }
        groups.forEach(group -> names.computeIfAbsent(group.name(), name -> shorten(name, taken)));
        return names;
    }

    private static String shorten(String name, Set<String> taken) {
        String allowed = FORBIDDEN.matcher(name).replaceAll("-");
        for (int number = 1; ; number++) {
            String suffix = "~" + number;
            int end = Math.min(allowed.length(), LONGEST - suffix.length());
            String candidate =
                    allowed.substring(0, Character.isHighSurrogate(allowed.charAt(end - 1)) ? end - 1 : end) + suffix;
            if (taken.add(candidate)) {
                return candidate;
            }
        }
    }
}
