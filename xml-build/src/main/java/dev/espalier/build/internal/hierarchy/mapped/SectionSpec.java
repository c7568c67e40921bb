package dev.espalier.build.internal.hierarchy.mapped;

import static java.util.Objects.requireNonNull;

import dev.espalier.Location;
import dev.espalier.build.internal.values.Formula;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A section of a mapping, as the user wrote it.
 *
 * @param on how its rows find theirs in the table above
 * @param line where it stands in a file
 */
public record SectionSpec(
        String path,
        @Nullable String table,
        Keys on,
        List<String> by,
        List<Statement> statements,
        @Nullable Location line)
        implements Serializable {

    /** The columns of a row that hold the key of its parent, and the parent's columns that they refer to. */
    public record Keys(List<String> own, List<String> parents) implements Serializable {
        public static final Keys NONE = new Keys(List.of(), List.of());

        public Keys and(String column, String parentColumn) {
            return new Keys(plus(own, column), plus(parents, parentColumn));
        }
    }

    /** A line within a section. */
    public sealed interface Statement extends Serializable {
        @Nullable
        Location line();
    }

    /** A value for a path below the section's. */
    public record Assignment(
            String path, Formula formula, @Nullable Location line) implements Statement {}

    /** Puts the rows that have a parent in their own table at a path below that row's element. */
    public record Nest(String path, Keys on, @Nullable Location line) implements Statement {}

    /** Names the file of each document. */
    public record FileName(Formula formula, @Nullable Location line) implements Statement {}

    /** Starts another document after so many of the section's rows. */
    public record FileLimit(int rows, @Nullable Location line) implements Statement {}

    /** Allows the section's rows to be in each of the documents that another section's limit makes. */
    public record FileRepeat(@Nullable Location line) implements Statement {}

    public static SectionSpec at(String path, @Nullable Location line) {
        return new SectionSpec(path, null, Keys.NONE, List.of(), List.of(), line);
    }

    public SectionSpec movedTo(String other) {
        return new SectionSpec(other, table, on, by, statements, line);
    }

    public SectionSpec from(String name) {
        return new SectionSpec(path, name, on, by, statements, line);
    }

    public SectionSpec on(Keys keys) {
        return new SectionSpec(path, table, keys, by, statements, line);
    }

    public SectionSpec by(List<String> columns) {
        return new SectionSpec(path, table, on, columns, statements, line);
    }

    public SectionSpec with(Statement statement) {
        return new SectionSpec(path, table, on, by, plus(statements, statement), line);
    }

    public boolean has(Class<? extends Statement> kind) {
        return statements.stream().anyMatch(kind::isInstance);
    }

    /** Returns whether it says how documents go into files. */
    public boolean isAboutFiles() {
        return has(FileName.class) || has(FileLimit.class);
    }

    private static <T> List<T> plus(List<T> list, T item) {
        return Stream.concat(list.stream(), Stream.of(requireNonNull(item))).toList();
    }
}
