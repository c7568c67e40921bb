package dev.espalier.cli.describe;

import dev.espalier.Column;
import dev.espalier.DataType;
import dev.espalier.Group;
import dev.espalier.SchemaLimits;
import dev.espalier.schema.HierarchicalSchema;
import dev.espalier.sql.SqlTable;
import dev.espalier.sql.TableLink;
import java.io.StringWriter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.PrettyPrinter;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;

/** Describes a schema in JSON, for programs. Unlike a saved schema, it cannot be loaded. */
public final class SchemaJson {
    private static final int VERSION = 1;

    private final Map<String, List<TableLink>> linksByChild;
    private final @Nullable ColumnUsage usage;

    private SchemaJson(HierarchicalSchema schema, @Nullable ColumnUsage usage) {
        this.linksByChild = TableLink.allOf(schema).stream()
                .collect(Collectors.groupingBy(link -> link.child().name()));
        this.usage = usage;
    }

    public static String of(HierarchicalSchema schema, @Nullable ColumnUsage usage) {
        return new SchemaJson(schema, usage).write(schema);
    }

    private String write(HierarchicalSchema schema) {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = new JsonFactory().createGenerator(new Indented(), text)) {
            json.writeStartObject();
            json.writeNumberProperty("version", VERSION);
            json.writeStringProperty("root", schema.root().getLocalPart());
            json.writeStringProperty("namespace", schema.root().getNamespaceURI());
            json.writeStringProperty("source", lower(schema.sourceKind()));
            json.writeStringProperty("layout", lower(schema.layout()).replace('_', '-'));
            json.writeObjectPropertyStart("counts");
            json.writeNumberProperty("elements", schema.counts().elements());
            json.writeNumberProperty("fields", schema.counts().fields());
            json.writeNumberProperty("groups", schema.counts().groups());
            json.writeNumberProperty("depth", schema.counts().depth());
            json.writeNumberProperty("ports", schema.counts().ports());
            json.writeEndObject();
            limits(json, schema.limits());
            array(json, "warnings", schema.warnings(), json::writeString);
            array(json, "files", schema.sourceFiles(), file -> json.writeString(file.name()));
            array(json, "groups", schema.groups(), group -> group(json, group));
            json.writeEndObject();
        }
        return text + "\n";
    }

    private static void limits(JsonGenerator json, SchemaLimits limits) {
        json.writeObjectPropertyStart("limits");
        json.writeNumberProperty("elements", limits.maxElements());
        json.writeNumberProperty("fields", limits.maxFields());
        json.writeNumberProperty("groups", limits.maxGroups());
        json.writeNumberProperty("depth", limits.maxDepth());
        json.writeNumberProperty("warnPorts", limits.warnPorts());
        json.writeNumberProperty("warnGroups", limits.warnGroups());
        json.writeEndObject();
    }

    private void group(JsonGenerator json, Group group) {
        json.writeStartObject();
        json.writeStringProperty("name", group.name());
        json.writeStringProperty("path", group.path());
        unlessEmpty(json, "description", group.description());
        if (usage != null) {
            json.writeNumberProperty("rows", usage.of(group).rows);
        }
        Map<Group.Place, TableLink> links = linksByChild.getOrDefault(group.name(), List.of()).stream()
                .collect(Collectors.toMap(link -> new Group.Place(link.parent().name(), link.path()), link -> link));
        array(json, "places", group.places(), place -> {
            json.writeStartObject();
            json.writeStringProperty("parent", place.parent());
            json.writeStringProperty("path", place.path());
            TableLink link = links.get(place);
            json.writeBooleanProperty("repeats", link != null && link.repeats());
            unlessEmpty(json, "description", link == null ? "" : link.description());
            if (usage != null) {
                json.writeNumberProperty("rows", usage.rowsAt(group, place));
            }
            json.writeEndObject();
        });
        SqlTable table = SqlTable.of(group);
        array(json, "columns", group.columns(), column -> column(json, table, column));
        json.writeEndObject();
    }

    private void column(JsonGenerator json, SqlTable table, Column column) {
        DataType type = column.type();
        json.writeStartObject();
        json.writeStringProperty("name", column.name());
        unlessEmpty(json, "sqlName", table.nameOf(column).equals(column.name()) ? "" : table.nameOf(column));
        json.writeStringProperty("role", lower(column.role()));
        unlessEmpty(json, "path", column.path());
        json.writeStringProperty("type", type.form() == DataType.Form.MARKUP ? "xml" : lower(type.valueType()));
        unlessUnbounded(json, "length", type.length());
        unlessUnbounded(json, "precision", type.precision());
        unlessUnbounded(json, "scale", type.scale());
        unlessEmpty(json, "description", column.description());
        if (usage != null) {
            ColumnUsage.Table counts = usage.of(table.group());
            int index = table.group().indexOf(column.name());
            json.writeNumberProperty("filled", counts.filled[index]);
            if (counts.examples.containsKey(index)) {
                array(json, "examples", List.copyOf(counts.examples.get(index)), json::writeString);
            }
        }
        json.writeEndObject();
    }

    private static <T> void array(JsonGenerator json, String name, List<T> items, Consumer<T> write) {
        json.writeArrayPropertyStart(name);
        items.forEach(write);
        json.writeEndArray();
    }

    private static void unlessEmpty(JsonGenerator json, String name, String value) {
        if (!value.isEmpty()) {
            json.writeStringProperty(name, value);
        }
    }

    private static void unlessUnbounded(JsonGenerator json, String name, int size) {
        if (size != DataType.UNBOUNDED) {
            json.writeNumberProperty(name, size);
        }
    }

    private static String lower(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    private static final class Indented extends ObjectWriteContext.Base {
        @Override
        public PrettyPrinter getPrettyPrinter() {
            DefaultIndenter lines = new DefaultIndenter("  ", "\n");
            return new DefaultPrettyPrinter(Separators.createDefaultInstance()
                            .withObjectNameValueSpacing(Separators.Spacing.AFTER)
                            .withArrayEmptySeparator(""))
                    .withObjectIndenter(lines)
                    .withArrayIndenter(lines);
        }
    }
}
