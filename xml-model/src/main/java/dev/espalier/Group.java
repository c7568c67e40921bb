package dev.espalier;

import dev.espalier.internal.text.Messages;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table: named, typed columns, and the places in a document where its rows occur. Immutable. */
public final class Group {
    /**
     * A place where the rows of a group occur.
     *
     * @param parent the name of the parent rows' group, or null at the root of a document
     * @param path the path from the parent row's element, such as {@code Cdtr/PstlAdr/AdrLine}
     */
    public record Place(@Nullable String parent, String path) {}

    private final String name;
    private final String path;
    private final String description;
    private final List<Place> places;
    private final List<Column> columns;
    private final Map<String, Integer> indexByName;
    /** Made on first use, as most groups of a large schema are never asked. */
    private volatile @Nullable Map<String, Integer> indexByPath;

    /** Finds the column of a path that is not spelt as the schema spells it. The layout sets it. */
    @SuppressWarnings("FieldCanBeFinal")
    private volatile ToIntFunction<String> paths = path -> -1;

    private final int[] indexByRole = new int[Column.Role.values().length];

    /**
     * Creates a group of a hierarchy. Schemas do this; for a table of your own, use {@link #of}.
     *
     * @throws SchemaException if two columns have the same name
     */
    @SuppressWarnings("EnumOrdinal") // Rows look their keys up by role, so it must be an array access.
    public Group(String name, String path, String description, List<Place> places, List<Column> columns) {
        this.name = name;
        this.path = path;
        this.description = description;
        this.places = List.copyOf(places);
        this.columns = List.copyOf(columns);
        indexByName = new HashMap<>(2 * columns.size());

        Arrays.fill(indexByRole, -1);
        for (int i = 0; i < this.columns.size(); i++) {
            Column column = this.columns.get(i);
            if (indexByName.put(column.name(), i) != null) {
                throw new SchemaException("Group \"" + name + "\" has two columns named \"" + column.name() + "\"");
            }
            if (column.isGenerated()) {
                indexByRole[column.role().ordinal()] = i;
            }
        }
    }

    /** Returns a flat table that belongs to no schema. */
    public static Group of(String name, List<Column> columns) {
        return new Group(name, "", "", List.of(), columns);
    }

    /** Returns the name, which is unique in a schema, ignoring case. */
    public String name() {
        return name;
    }

    /** Returns the XPath of the place nearest the root where rows occur, or empty for a flat table. */
    public String path() {
        return path;
    }

    /** Returns the schema's documentation, or empty. */
    public String description() {
        return description;
    }

    /** Returns every place where rows occur; a shared group has several. */
    public List<Place> places() {
        return places;
    }

    /** Returns the columns in order, generated ones included. */
    public List<Column> columns() {
        return columns;
    }

    /**
     * Returns the column with this name or path, as {@link #indexOf(String)} finds it.
     *
     * @throws SchemaException if there is none
     */
    public Column column(String nameOrPath) {
        return columns.get(indexOf(nameOrPath));
    }

    /** Returns the generated column in a role, if this group has one. */
    public Optional<Column> findColumn(Column.Role role) {
        return indexOf(role) < 0 ? Optional.empty() : Optional.of(columns.get(indexOf(role)));
    }

    /** Returns the column with this name or path, if there is one. */
    public Optional<Column> findColumn(String nameOrPath) {
        try {
            return Optional.ofNullable(lookUp(nameOrPath)).map(columns::get);
        } catch (SchemaException none) {
            return Optional.empty();
        }
    }

    /**
     * Returns the index of the column with this name, or with this path from the row's element, such as {@code
     * Cdtr/Nm} or {@code @Ccy}. A name wins over a path; start with {@code ./} to mean the path. Prefixes are needed
     * only where local names clash.
     *
     * @throws SchemaException if there is none; the message suggests the nearest
     */
    public int indexOf(String nameOrPath) {
        Integer index = lookUp(nameOrPath);
        if (index == null) {
            List<String> known = columns.stream()
                    .flatMap(column -> Stream.of(column.name(), column.path()))
                    .toList();
            throw new SchemaException("Group \"" + name + "\" has no column \"" + nameOrPath + "\"."
                    + Messages.suggest(nameOrPath, known));
        }
        return index;
    }

    /** Returns the index of a generated column, or -1 if this group has none in that role. */
    @SuppressWarnings("EnumOrdinal") // See the constructor.
    public int indexOf(Column.Role role) {
        return indexByRole[role.ordinal()];
    }

    private Map<String, Integer> indexByPath() {
        Map<String, Integer> index = indexByPath;
        if (index == null) {
            index = new HashMap<>(2 * columns.size());
            for (int i = 0; i < columns.size(); i++) {
                if (!columns.get(i).path().isEmpty()) {
                    index.putIfAbsent(columns.get(i).path(), i);
                }
            }
            indexByPath = index;
        }
        return index;
    }

    private @Nullable Integer lookUp(String nameOrPath) {
        Integer index = indexByName.get(nameOrPath);
        if (index == null) {
            index = indexByPath().get(nameOrPath.startsWith("./") ? nameOrPath.substring(2) : nameOrPath);
        }
        if (index != null) {
            return index;
        }
        int found = paths.applyAsInt(nameOrPath);
        return found < 0 ? null : found;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other
                || (other instanceof Group group
                        && name.equals(group.name)
                        && path.equals(group.path)
                        && places.equals(group.places)
                        && columns.equals(group.columns));
    }

    @Override
    public int hashCode() {
        return name.hashCode();
    }

    @Override
    public String toString() {
        return columns.stream().map(Column::name).collect(Collectors.joining(", ", name + "(", ")"));
    }
}
