package dev.espalier.parse.internal.records;

import static java.util.Objects.requireNonNull;

import dev.espalier.At;
import dev.espalier.Column;
import dev.espalier.DataException;
import dev.espalier.DataType;
import dev.espalier.Group;
import dev.espalier.ReadLimits;
import dev.espalier.SchemaException;
import dev.espalier.internal.binding.ClassModel;
import dev.espalier.internal.binding.NameChoices;
import dev.espalier.internal.binding.ObjectMaker;
import dev.espalier.internal.binding.Property;
import dev.espalier.internal.binding.SchemaMembers;
import dev.espalier.internal.binding.ValueMapping;
import dev.espalier.internal.cells.Scalar;
import dev.espalier.internal.graph.Labels;
import dev.espalier.internal.layout.GroupPaths;
import dev.espalier.internal.layout.Shape;
import dev.espalier.internal.layout.Slot;
import dev.espalier.internal.path.NodePath;
import dev.espalier.internal.text.Chars;
import dev.espalier.internal.text.Messages;
import dev.espalier.rows.Row;
import dev.espalier.rows.RowGroup;
import dev.espalier.rows.RowGroups;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Makes objects of rows that have been flattened, finding their children by the generated keys. Not thread-safe. */
public final class RowMapper {
    private interface Getter {
        @Nullable
        Object get(Row row);
    }

    private final RowGroups all;
    private final Scalar scalar = new Scalar(ReadLimits.DEFAULT.maxDigits());
    private final Map<List<Object>, Getter> known = new HashMap<>();

    public RowMapper(RowGroups all) {
        this.all = all;
    }

    public <T> List<T> map(Class<T> type, RowGroup rows) {
        Getter assembler = bind(type, new SchemaMembers(all.groups(), rows.group(), "."));
        List<T> objects = new ArrayList<>(rows.size());
        for (Row row : rows) {
            try {
                objects.add(type.cast(assembler.get(row)));
            } catch (DataException e) {
                String which =
                        "Row " + (objects.size() + 1) + " of \"" + rows.group().name() + "\": ";
                throw new DataException(null, which + e.reason(), e.getCause());
            }
        }
        return objects;
    }

    private Getter bind(Class<?> type, SchemaMembers members) {
        List<Object> key = List.of(type, members.group().name(), members.path());
        Getter assembler = known.get(key);
        if (assembler == null) {
            ClassModel model = ClassModel.of(type);
            ObjectMaker maker = new ObjectMaker(model, ViewBinding.ACCESS);
            List<Getter> getters = new ArrayList<>();
            assembler = row ->
                    maker.make(getters.stream().map(getter -> getter.get(row)).toArray());
            known.put(key, assembler);
            model.properties().forEach(property -> getters.add(bind(property, members)));
        }
        return assembler;
    }

    private Getter bind(Property property, SchemaMembers members) {
        if (property.isShape()) {
            return row -> null;
        }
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
        if (property.isChoice()) {
            throw property.fault(
                    "is of a sealed type, which only documents can answer. Read them with RecordReader.of.");
        }
        if (at != null
                && (at.first()
                        || !at.joined().isEmpty()
                        || NodePath.parse(name).up() != 0
                        || name.contains("[")
                        || name.contains("//"))) {
            throw property.fault("has a path that only documents can answer. Read them with RecordReader.of.");
        }
        String path = at == null ? members.pathOf(property) : name;
        String full = path.equals(".") ? members.path() : Slot.pathBelow(members.path(), path);
        Getter matches = follow(
                property,
                group,
                at == null || group.places().isEmpty()
                        ? full
                        : property.naming(() -> GroupPaths.of(group).spelt(full)));
        return property.isList()
                ? matches
                : row -> {
                    List<?> found = (List<?>) requireNonNull(matches.get(row));
                    if (found.size() > 1) {
                        throw new DataException(property + " has " + found.size() + " matches. Make it a List.");
                    }
                    return found.isEmpty() ? null : found.get(0);
                };
    }

    private static String chooseColumn(Property property, Group group) {
        NameChoices<String> names = new NameChoices<>();
        group.columns().forEach(column -> names.add(column.name(), column.isGenerated() ? 1 : 0, column.name()));
        return names.choose(property, "group \"" + group.name() + "\"");
    }

    /** Returns what gives the list of all that a path from a row leads to. */
    private Getter follow(Property property, Group group, String full) {
        for (Group child : all.groups()) {
            for (Group.Place place : child.places()) {
                Optional<String> rest =
                        group.name().equals(place.parent()) ? Labels.below(full, place.path()) : Optional.empty();
                if (rest.isPresent()) {
                    return inChildren(child, place, follow(property, child, rest.get()));
                }
            }
        }
        if (!property.isNested()) {
            String column = group.findColumn(full.equals(".") ? full : "./" + full)
                    .map(Column::name)
                    .orElseThrow(() -> nothingAt(property, group, full));
            Getter value = ofValue(property, group, group.indexOf(column));
            return row -> {
                Object found = value.get(row);
                return found != null || full.equals(".") ? Collections.singletonList(found) : List.of();
            };
        }
        Getter nested = bind(property.type(), new SchemaMembers(all.groups(), group, full));
        Predicate<Row> exists = existence(group, full).orElseThrow(() -> nothingAt(property, group, full));
        return row -> exists.test(row) ? List.of(nested.get(row)) : List.of();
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
            if (Labels.below(column.path(), path).isPresent()) {
                signs.add(row -> !row.isNull(column.name()));
            }
        }
        for (Group child : all.groups()) {
            child.places().stream()
                    .filter(place -> group.name().equals(place.parent())
                            && Labels.below(place.path(), path).isPresent())
                    .forEach(place ->
                            signs.add(row -> !children(child, place, row).isEmpty()));
        }
        int shape = group.indexOf(Column.Role.SHAPE);
        Predicate<Row> noted = row -> shape >= 0
                && !row.batch().isNull(row.index(), shape)
                && Shape.parse(requireNonNull(row.batch().getString(row.index(), shape))).stream()
                        .anyMatch(note -> note.mark() != Shape.Mark.NIL
                                && note.mark().showsElement()
                                && Labels.below(note.path(), path).isPresent());
        return signs.isEmpty()
                ? Optional.empty()
                : Optional.of(row -> signs.stream().anyMatch(sign -> sign.test(row)) || noted.test(row));
    }

    private Getter inChildren(Group child, Group.Place place, Getter each) {
        return row -> {
            List<@Nullable Object> found = new ArrayList<>();
            for (Row item : children(child, place, row)) {
                found.addAll((List<?>) requireNonNull(each.get(item)));
            }
            return found;
        };
    }

    private List<Row> children(Group child, Group.Place place, Row parent) {
        int path = child.indexOf(Column.Role.PATH);
        return all.group(child.name())
                .childrenOf(parent)
                .filter(row -> path < 0 || place.path().equals(row.batch().getString(row.index(), path)))
                .rows();
    }

    private Getter ofColumn(Property property, Group group, String name) {
        int column = group.indexOf(name);
        if (!property.isList()) {
            return ofValue(property, group, column);
        }
        ValueMapping mapping = new ValueMapping(property, DataType.STRING, ViewBinding.ACCESS);
        return row -> {
            List<@Nullable Object> items = new ArrayList<>();
            Objects.requireNonNullElse(row.batch().getList(row.index(), column), List.<@Nullable String>of())
                    .forEach(text -> items.add(parse(mapping, text)));
            return items;
        };
    }

    private Getter ofValue(Property property, Group group, int column) {
        ValueMapping mapping =
                new ValueMapping(property, group.columns().get(column).type(), ViewBinding.ACCESS);
        return row -> parse(mapping, row.batch().getString(row.index(), column));
    }

    private @Nullable Object parse(ValueMapping mapping, @Nullable String text) {
        return text == null ? null : mapping.parse(new Chars().set(text), scalar);
    }
}
