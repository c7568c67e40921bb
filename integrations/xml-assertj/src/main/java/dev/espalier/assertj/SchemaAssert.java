package dev.espalier.assertj;

import dev.espalier.Column;
import dev.espalier.Group;
import dev.espalier.ValueType;
import dev.espalier.schema.HierarchicalSchema;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Assertions on a schema. A group is given by its name or, starting with a slash, by its XPath. */
public final class SchemaAssert extends EspalierAssert<SchemaAssert, HierarchicalSchema> {
    SchemaAssert(@Nullable HierarchicalSchema actual) {
        super(actual, SchemaAssert.class);
    }

    /** Checks the names of all groups, in order. */
    public SchemaAssert hasGroups(String... names) {
        List<Group> groups = find(HierarchicalSchema::groups);
        return expectSame(
                "The groups", List.of(names), groups.stream().map(Group::name).toList());
    }

    /** Checks that there is such a group. */
    public SchemaAssert hasGroup(String nameOrPath) {
        group(nameOrPath);
        return this;
    }

    /** Checks the names of all of a group's columns that are not generated, in order. */
    public SchemaAssert hasColumns(String group, String... names) {
        List<String> found = group(group).columns().stream()
                .filter(column -> !column.isGenerated())
                .map(Column::name)
                .toList();
        return expectSame("The columns of " + group, List.of(names), found);
    }

    /** Checks that the text or attribute at an XPath goes to a column of this name and type. */
    public SchemaAssert hasColumnAt(String path, String name, ValueType type) {
        Column column = find(schema -> schema.columnAt(path));
        if (!column.name().equals(name) || column.type().valueType() != type) {
            throw failure(
                    "Expected %s to go to %s (%s), but it goes to %s (%s)",
                    path, name, type, column.name(), column.type().valueType());
        }
        return this;
    }

    /** Checks that the schema has no {@link HierarchicalSchema#warnings()}. */
    public SchemaAssert hasNoWarnings() {
        return expectSame("The warnings", List.of(), find(HierarchicalSchema::warnings));
    }

    private Group group(String nameOrPath) {
        return find(schema -> nameOrPath.startsWith("/") ? schema.groupAt(nameOrPath) : schema.group(nameOrPath));
    }
}
