package dev.espalier.build.internal.hierarchy.mapped;

import static java.util.Objects.requireNonNull;

import dev.espalier.Location;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A section of a mapping, as the user wrote it.
 *
 * @param keys the columns of its table that hold the key of a parent row
 * @param parentKeys the columns of the parent's table that those refer to
 * @param line where it stands in a file
 */
public record SectionSpec(
        String path,
        @Nullable String table,
        List<String> keys,
        List<String> parentKeys,
        List<String> by,
        List<Assignment> assignments,
        @Nullable Location line)
        implements Serializable {

    /** A value for a path below the section's. */
    public record Assignment(
            String path, Formula formula, @Nullable Location line) implements Serializable {}

    public static SectionSpec at(String path, @Nullable Location line) {
        return new SectionSpec(path, null, List.of(), List.of(), List.of(), List.of(), line);
    }

    public SectionSpec from(String name) {
        return new SectionSpec(path, name, keys, parentKeys, by, assignments, line);
    }

    public SectionSpec on(String key, String parentKey) {
        return new SectionSpec(path, table, plus(keys, key), plus(parentKeys, parentKey), by, assignments, line);
    }

    public SectionSpec by(List<String> columns) {
        return new SectionSpec(path, table, keys, parentKeys, columns, assignments, line);
    }

    public SectionSpec with(Assignment assignment) {
        return new SectionSpec(path, table, keys, parentKeys, by, plus(assignments, assignment), line);
    }

    private static <T> List<T> plus(List<T> list, T item) {
        return Stream.concat(list.stream(), Stream.of(requireNonNull(item))).toList();
    }
}
