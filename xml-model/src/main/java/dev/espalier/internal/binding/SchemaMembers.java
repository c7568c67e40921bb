package dev.espalier.internal.binding;

import dev.espalier.Column;
import dev.espalier.DataType;
import dev.espalier.Group;
import dev.espalier.internal.graph.Labels;
import dev.espalier.internal.graph.Node;
import dev.espalier.internal.layout.Plan;
import dev.espalier.internal.layout.Slot;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What one element of a schema contains, as its group tells it.
 *
 * @param path the element's path from that of the group's rows, which is {@code .}
 */
public record SchemaMembers(List<Group> groups, Group group, String path) {

    /** Returns the members of the first element that has a type, if any does. */
    @SuppressWarnings("ReferenceEquality") // Equal types can still be laid out apart.
    public static Optional<SchemaMembers> ofType(Plan plan, Node node) {
        return IntStream.range(0, plan.slots().size())
                .boxed()
                .flatMap(group -> within(plan.slots().get(group))
                        .filter(slot -> slot.node() == node)
                        .map(slot ->
                                new SchemaMembers(plan.groups(), plan.groups().get(group), slot.path())))
                .findFirst();
    }

    private static Stream<Slot> within(Slot slot) {
        return Stream.concat(
                Stream.of(slot),
                slot.children().stream()
                        .filter(child -> child.group() == Slot.FOLDED)
                        .flatMap(SchemaMembers::within));
    }

    /**
     * Returns the path from this element that a property means: that of a column, a child group or a folded element,
     * by the name of the column or group, or by the names along the path run together.
     */
    public String pathOf(Property property) {
        NameChoices<String> choices = new NameChoices<>();
        for (Column column : group.columns()) {
            if (!column.isGenerated()) {
                Labels.below(column.path(), path).ifPresent(rest -> addColumn(column, rest, property, choices));
            }
        }
        for (Group child : groups) {
            for (Group.Place place : child.places()) {
                if (group.name().equals(place.parent())) {
                    Labels.below(place.path(), path).ifPresent(rest -> addGroup(child, rest, property, choices));
                }
            }
        }
        return choices.choose(property, path.equals(".") ? group.path() : group.path() + "/" + path);
    }

    private void addColumn(Column column, String rest, Property property, NameChoices<String> choices) {
        if (rest.endsWith("*") && column.type().form() == DataType.Form.MARKUP) {
            return;
        }
        if (property.isNested()) {
            addElements(rest, choices);
        } else if (rest.equals(".")) {
            choices.add("value", 2, rest).add("text", 2, rest);
        } else {
            choices.add(nameOf(rest), depth(rest), rest);
        }
        if (!property.isNested() && path.equals(".")) {
            choices.add(column.name(), 1, rest);
        }
    }

    private void addGroup(Group child, String rest, Property property, NameChoices<String> choices) {
        if (rest.endsWith("*")
                && child.columns().stream().anyMatch(column -> column.type().form() == DataType.Form.MARKUP)) {
            return;
        }
        choices.add(nameOf(rest), depth(rest), rest).add(child.name(), 2, rest);
        int lastStep = rest.lastIndexOf('/');
        if (lastStep > 0) {
            choices.add(nameOf(rest.substring(lastStep + 1)), 3, rest);
        }
        if (lastStep > 0 && property.isList()) {
            // A list is often named after the element that wraps its items.
            choices.add(nameOf(rest.substring(0, lastStep)), 3, rest);
        } else if (property.isNested() && !property.isList()) {
            addElements(rest, choices);
        }
    }

    private static void addElements(String rest, NameChoices<String> choices) {
        List<String> steps = Labels.split(rest).stream()
                .filter(step -> !step.startsWith("@") && !step.equals("."))
                .toList();
        for (int length = 1; length <= steps.size(); length++) {
            String element = String.join("/", steps.subList(0, length));
            choices.add(nameOf(element), length == 1 ? 0 : 4, element);
        }
    }

    private static String nameOf(String path) {
        return path.replace("@", "").replace('/', '_');
    }

    /** A child or attribute of the element itself beats a longer path whose names happen to spell the same. */
    private static int depth(String path) {
        return path.contains("/") ? 2 : 0;
    }
}
