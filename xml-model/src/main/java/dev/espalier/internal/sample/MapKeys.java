package dev.espalier.internal.sample;

import dev.espalier.internal.json.JsonNames;
import javax.xml.namespace.QName;

/** Which keys of a JSON object, or names of an element's children, are data rather than names, from none to all. */
enum MapKeys {
    NONE,
    /** Those that look like data: numbers, dates, identifiers, addresses. */
    DATA,
    ALL;

    /** The member that stands for all keys that are data. No key can have its namespace. */
    static final QName ENTRY = new QName(JsonNames.NAMESPACE, "entry");

    boolean takes(String namespace, String key) {
        return this != NONE && !namespace.equals(JsonNames.NAMESPACE) && (this == ALL || looksLikeData(key));
    }

    MapKeys or(MapKeys other) {
        return compareTo(other) < 0 ? other : this;
    }

    /** Tells {@code 2024-01}, {@code SKU-20417} and {@code /pets} from {@code 3d}, {@code sha256} and {@code @id}. */
    private static boolean looksLikeData(String key) {
        int digits = 0;
        int letters = 0;
        for (int i = 0; i < key.length(); i++) {
            digits += Character.isDigit(key.charAt(i)) ? 1 : 0;
            letters += Character.isLetter(key.charAt(i)) ? 1 : 0;
        }
        return (digits > 0 && letters == 0)
                || (digits >= 5 && digits * 2 >= letters)
                || digits >= 8
                || key.startsWith("/")
                || key.contains("://")
                || (key.indexOf('@') > 0 && key.indexOf('@') + 1 < key.lastIndexOf('.') && !key.contains("@odata."));
    }
}
