package dev.espalier.files;

import dev.espalier.Group;
import dev.espalier.SchemaException;
import dev.espalier.sql.SqlTable;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The folders below a group's in which the files of a run lie, named as Hive names them.
 *
 * @param path such as {@code year=2024/bank=A%2FB/}, or empty
 */
record Partition(List<String> names, String path) {
    static final Partition NONE = new Partition(List.of(), "");

    private static final Pattern NAME = Pattern.compile("\\p{L}[\\p{L}\\p{Nd}_]*");

    /** All of ASCII that a file system, a glob or a reader might give a meaning. */
    private static final Pattern ESCAPED = Pattern.compile("[\\p{ASCII}&&[^\\w.-]]");

    Partition with(String name, String value) {
        if (!NAME.matcher(name).matches() || names.stream().anyMatch(name::equalsIgnoreCase) || value.isEmpty()) {
            throw new IllegalArgumentException("A partition needs a value and a name of its own, of letters, digits and"
                    + " underscores that starts with a letter; found '" + name + "=" + value + "'");
        }
        String escaped = ESCAPED.matcher(value)
                .replaceAll(found -> "%"
                        + HexFormat.of().withUpperCase().toHexDigits((byte)
                                found.group().charAt(0)));
        return new Partition(
                Stream.concat(names.stream(), Stream.of(name)).toList(), path + name + "=" + escaped + "/");
    }

    /** Fails if a column has the name of a partition, since readers would show the partition's value in its place. */
    void requireNoColumnOf(List<Group> groups) {
        for (String name : names) {
            for (Group group : groups) {
                if (SqlTable.of(group).columns().stream()
                        .anyMatch(column -> column.name().equalsIgnoreCase(name))) {
                    throw new SchemaException("The partition \"" + name + "\" would hide the column of that name in \""
                            + group.name() + "\". Give the partition another name, or rename the column.");
                }
            }
        }
    }
}
