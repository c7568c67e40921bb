package dev.espalier.parse.internal.records;

import static java.util.Objects.requireNonNull;

import dev.espalier.At;
import dev.espalier.Column;
import dev.espalier.DataException;
import dev.espalier.DataType;
import dev.espalier.Group;
import dev.espalier.SchemaException;
import dev.espalier.ValueType;
import dev.espalier.internal.layout.Shape;
import dev.espalier.internal.layout.Slot;
import dev.espalier.internal.paths.Route;
import dev.espalier.internal.records.Choices;
import dev.espalier.internal.records.Members;
import dev.espalier.internal.records.Property;
import dev.espalier.internal.text.Messages;
import dev.espalier.internal.text.Steps;
import dev.espalier.rows.Row;
import dev.espalier.rows.RowBatch;
import dev.espalier.rows.RowBatchBuilder;
import dev.espalier.rows.RowGroup;
import dev.espalier.rows.RowGroups;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Makes objects of rows that have been flattened, finding their children by the generated keys. Not thread-safe. */
public final class GroupBinding {
    private final RowGroups all;
    private final Map<List<Object>, Assembler<RowGroups>> known = new HashMap<>();
    private final Map<String, Map<List<Object>, List<Row>>> childrenByParent = new HashMap<>();

    public GroupBinding(RowGroups all) {
        this.all = all;
    }

    public <T> List<T> map(Class<T> type, RowGroup rows) {
        Assembler<RowGroups> assembler = bind(type, new Members(all.groups(), rows.group(), "."));
        List<T> objects = new ArrayList<>(rows.size());
        for (Row row : rows) {
            try {
                objects.add(type.cast(assembler.get(all, row.batch(), row.index())));
            } catch (DataException e) {
                String which =
                        "Row " + (objects.size() + 1) + " of \"" + rows.group().name() + "\": ";
                throw Assembler.restated(e, new DataException(which + e.reason()));
            }
        }
        return objects;
    }

    private Assembler<RowGroups> bind(Class<?> type, Members members) {
        List<Object> key = List.of(type, members.group().name(), members.path());
        Assembler<RowGroups> assembler = known.get(key);
        if (assembler == null) {
            assembler = new Assembler<>(type);
            known.put(key, assembler);
            for (Property property : assembler.properties()) {
                assembler.bind(bind(property, members));
            }
        }
        return assembler;
    }

    private Getter<RowGroups> bind(Property property, Members members) {
        Group group = members.group();
        At at = property.at();
        String name = at == null ? property.name() : at.value();
        if (members.path().equals(".") && !property.isNested()) {
            Optional<Column> named = group.findColumn(name).filter(column -> column.isGenerated() || at != null);
            if (named.isPresent() || group.places().isEmpty()) {
                return ofColumn(
                        property, group, named.map(Column::name).orElseGet(() -> chooseColumn(property, group)));
            }
        }
        if (at != null
                && (at.first()
                        || !at.joined().isEmpty()
                        || Route.parse(name).up() != 0
                        || name.contains("[")
                        || name.contains("//"))) {
            throw property.fault("has a path that only documents can answer. Read them with RecordReader.of.");
        }
        Getter<RowGroups> matches = follow(property, members, at == null ? members.pathOf(property) : name);
        return property.isList()
                ? matches
                : (context, batch, row) -> {
                    List<?> found = (List<?>) requireNonNull(matches.get(context, batch, row));
                    if (found.size() > 1) {
                        throw new DataException(property + " has " + found.size() + " matches. Make it a List.");
                    }
                    return found.isEmpty() ? null : found.get(0);
                };
    }

    private static String chooseColumn(Property property, Group group) {
        Choices<String> names = new Choices<>();
        group.columns().forEach(column -> names.add(column.name(), column.isGenerated() ? 1 : 0, column.name()));
        return names.choose(property, "group \"" + group.name() + "\"");
    }

    /** Returns what gives the list of all that a path from an element leads to. */
    private Getter<RowGroups> follow(Property property, Members members, String path) {
        Group group = members.group();
        String full = path.equals(".") ? members.path() : Slot.pathBelow(members.path(), path);
        for (Group child : all.groups()) {
            for (Group.Place place : child.places()) {
                Optional<String> rest =
                        group.name().equals(place.parent()) ? Steps.remainder(full, place.path()) : Optional.empty();
                if (rest.isPresent()) {
                    return inChildren(
                            child,
                            place,
                            follow(
                                    property,
                                    new Members(all.groups(), child, "."),
                                    rest.get().isEmpty() ? "." : rest.get()));
                }
            }
        }
        if (!property.isNested()) {
            String column = group.findColumn(full.equals(".") ? full : "./" + full)
                    .map(Column::name)
                    .orElseThrow(() -> nothingAt(property, group, full));
            Getter<RowGroups> value = ofValue(property, group, group.indexOf(column));
            return (context, batch, row) -> {
                Object found = value.get(context, batch, row);
                return found != null || full.equals(".") ? Collections.singletonList(found) : List.of();
            };
        }
        Assembler<RowGroups> nested = bind(property.type(), new Members(all.groups(), group, full));
        Predicate<Row> exists = existence(group, full).orElseThrow(() -> nothingAt(property, group, full));
        return (context, batch, row) ->
                exists.test(batch.row(row)) ? List.of(nested.get(context, batch, row)) : List.of();
    }

    private static SchemaException nothingAt(Property property, Group group, String path) {
        return property.fault("matches nothing: group \"" + group.name() + "\" has no " + path + "."
                + Messages.suggest(
                        path, group.columns().stream().map(Column::path).toList()));
    }

    /** A folded element exists if a cell, a child row or a note of the shape is at or below it. */
    private Optional<Predicate<Row>> existence(Group group, String path) {
        if (path.equals(".")) {
            return Optional.of(row -> true);
        }
        List<Predicate<Row>> signs = new ArrayList<>();
        for (Column column : group.columns()) {
            if (Steps.remainder(column.path(), path).isPresent()) {
                signs.add(row -> !row.isNull(column.name()));
            }
        }
        for (Group child : all.groups()) {
            child.places().stream()
                    .filter(place -> group.name().equals(place.parent())
                            && Steps.remainder(place.path(), path).isPresent())
                    .forEach(place ->
                            signs.add(row -> !children(child, place, row).isEmpty()));
        }
        int shape = group.indexOf(Column.Role.SHAPE);
        Predicate<Row> noted = row -> shape >= 0
                && !row.batch().isNull(row.index(), shape)
                && Shape.parse(requireNonNull(row.batch().getString(row.index(), shape))).stream()
                        .anyMatch(note -> note.mark() != Shape.Mark.NIL
                                && Steps.remainder(note.path(), path).isPresent());
        return signs.isEmpty()
                ? Optional.empty()
                : Optional.of(row -> signs.stream().anyMatch(sign -> sign.test(row)) || noted.test(row));
    }

    private Getter<RowGroups> inChildren(Group child, Group.Place place, Getter<RowGroups> each) {
        return (context, batch, row) -> {
            List<@Nullable Object> found = new ArrayList<>();
            for (Row item : children(child, place, batch.row(row))) {
                found.addAll((List<?>) requireNonNull(each.get(context, item.batch(), item.index())));
            }
            return found;
        };
    }

    private List<Row> children(Group child, Group.Place place, Row parent) {
        int path = child.indexOf(Column.Role.PATH);
        return childrenByParent
                .computeIfAbsent(
                        child.name(),
                        name -> all.group(name).stream()
                                .collect(Collectors.groupingBy(row -> List.<Object>of(
                                        row.parentId(),
                                        path < 0
                                                ? ""
                                                : String.valueOf(row.batch().getString(row.index(), path))))))
                .getOrDefault(List.<Object>of(OptionalLong.of(parent.id()), path < 0 ? "" : place.path()), List.of());
    }

    private static Getter<RowGroups> ofColumn(Property property, Group group, String name) {
        int column = group.indexOf(name);
        if (!property.isList()) {
            return ofValue(property, group, column);
        }
        Function<@Nullable String, @Nullable Object> parser = parser(property, DataType.STRING);
        return (context, batch, row) -> {
            List<@Nullable Object> items = new ArrayList<>();
            Objects.requireNonNullElse(batch.getList(row, column), List.<@Nullable String>of())
                    .forEach(text -> items.add(parser.apply(text)));
            return items;
        };
    }

    private static Getter<RowGroups> ofValue(Property property, Group group, int column) {
        JavaType java = JavaType.of(property);
        DataType given = group.columns().get(column).type();
        if (java.cellType(property, given).valueType() == given.valueType()) {
            return java.getter(property, column);
        }
        Function<@Nullable String, @Nullable Object> parser = parser(property, given);
        return (context, batch, row) -> parser.apply(batch.getString(row, column));
    }

    /** Returns what reads a value from its spelling, through a cell of the type that the property needs. */
    private static Function<@Nullable String, @Nullable Object> parser(Property property, DataType given) {
        JavaType java = JavaType.of(property);
        DataType type = java.cellType(property, given);
        RowBatchBuilder cell =
                RowBatch.builder(Group.of("value", List.of(new Column("value", type, Column.Role.DATA, "", ""))));
        Getter<String> getter = java.getter(property, 0);
        return text -> {
            if (text == null || (text.isBlank() && type.valueType() != ValueType.STRING)) {
                return null;
            }
            try {
                cell.row(text);
            } catch (DataException e) {
                throw JavaType.misfit(property, text, "");
            }
            return getter.get("", cell.build(), 0);
        };
    }
}
