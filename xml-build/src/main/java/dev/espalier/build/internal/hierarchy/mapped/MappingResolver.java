package dev.espalier.build.internal.hierarchy.mapped;

import dev.espalier.DataException;
import dev.espalier.DataType;
import dev.espalier.Location;
import dev.espalier.ReadLimits;
import dev.espalier.SchemaException;
import dev.espalier.ValueType;
import dev.espalier.internal.graph.ElementGraph;
import dev.espalier.internal.graph.Labels;
import dev.espalier.internal.layout.Slot;
import dev.espalier.internal.text.Messages;
import dev.espalier.internal.text.Steps;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Resolves the sections of a mapping into a tree of {@link MappedTable}s, and refuses what cannot work. */
final class MappingResolver {
    private static final DataType DECIMAL = DataType.of(ValueType.DECIMAL);

    private final ElementGraph graph;
    private final List<SectionSpec> sections;
    private final List<MappedTable> all = new ArrayList<>();
    private final Map<Integer, MappedTable> bySection = new TreeMap<>();

    private MappingResolver(ElementGraph graph, List<SectionSpec> sections) {
        this.graph = graph;
        this.sections = sections;
    }

    /** Returns the bindings, each after its parent. */
    static List<MappedTable> of(ElementGraph graph, List<SectionSpec> sections) {
        MappingResolver bindings = new MappingResolver(graph, sections);
        List<Integer> indexes = IntStream.range(0, sections.size()).boxed().toList();
        indexes.stream()
                .sorted(Comparator.comparing(
                        i -> Steps.of(sections.get(i).path()).size()))
                .forEach(i -> at(sections.get(i).line(), () -> bindings.bind(i)));
        bindings.requireRoot();
        for (int i : indexes) {
            sections.get(i).assignments().forEach(value -> at(value.line(), () -> bindings.assign(i, value)));
        }
        return bindings.all;
    }

    private static void at(@Nullable Location line, Runnable step) {
        try {
            step.run();
        } catch (SchemaException e) {
            throw line == null ? e : new SchemaException(line, e.reason(), e);
        }
    }

    private void requireRoot() {
        if (all.isEmpty()) {
            String path = "/" + Labels.ofRoot(graph);
            all.add(new MappedTable(0, SectionSpec.at(path, null), SchemaPath.of(path, graph), null));
        }
    }

    private void bind(int index) {
        SectionSpec section = sections.get(index);
        SchemaPath target = SchemaPath.of(section.path(), graph);
        if (target.attribute() != SchemaPath.TEXT) {
            throw new SchemaException("A section is about an element, and " + target.path() + " is an attribute.");
        }
        if (section.table() == null) {
            if (!section.keys().isEmpty() || !section.by().isEmpty()) {
                throw new SchemaException(
                        "The section at " + target.path() + " has keys but no table. Name one with \"from\".");
            }
            return;
        }
        MappedTable parent = null;
        if (target.steps().size() > 1) {
            requireRoot();
            parent = enclosing(target, target.steps().size() - 1, index);
        } else if (!all.isEmpty()) {
            throw new SchemaException("Only one table can be at the root, " + target.path() + ".");
        }
        if (!section.keys().isEmpty() && (parent == null || parent.section.table() == null)) {
            throw new SchemaException(
                    "No table is above " + target.path() + ", so its keys have nothing to match. Leave out \"on\".");
        }
        MappedTable binding = new MappedTable(all.size(), section, target, parent);
        all.add(binding);
        bySection.put(index, binding);
        if (parent != null) {
            parent.children.add(binding);
        }
    }

    /** Returns the deepest binding that holds a path; of several at one path, the last before a section. */
    private MappedTable enclosing(SchemaPath target, int deepest, int section) {
        MappedTable found = all.get(0);
        for (Map.Entry<Integer, MappedTable> entry : bySection.entrySet()) {
            SchemaPath candidate = entry.getValue().target;
            int gain = candidate.steps().size() - found.target.steps().size();
            if (candidate.steps().size() <= deepest
                    && target.isWithin(candidate)
                    && (gain > 0 || (gain == 0 && entry.getKey() < section))) {
                found = entry.getValue();
            }
        }
        return found;
    }

    private void assign(int index, SectionSpec.Assignment assignment) {
        String path = assignment.path();
        SchemaPath target =
                SchemaPath.of(path.startsWith("/") ? path : sections.get(index).path() + "/" + path, graph);
        MappedTable own = bySection.get(index);
        MappedTable owner = own != null ? own : enclosing(target, target.steps().size(), index);
        if (!target.isWithin(owner.target)) {
            throw new SchemaException(target.path() + " is outside its section, " + owner.target.path() + ".");
        }
        if (owner.values.stream().anyMatch(other -> other.written() && isSamePlace(other.target(), target))) {
            throw new SchemaException(
                    target.path() + " is given twice. For another element of that name, add a position such as [2].");
        }
        Formula formula = assignment.formula();
        if (formula instanceof Formula.Column column && owner.section.table() == null) {
            throw new SchemaException("No table gives " + target.path() + " the column " + Messages.quote(column.name())
                    + ". Name a table with \"from\", or put a constant in double quotes.");
        }
        DataType type = target.typeIn(graph);
        if (formula instanceof Formula.Constant constant) {
            formula = new Formula.Constant(spell(constant, type, target));
        }
        MappedTable.Value value = owner.add(target, type, formula, true);
        if (formula instanceof Formula.Total total) {
            owner.totals.add(totalOf(total, value, owner));
        }
    }

    private static boolean isSamePlace(SchemaPath one, SchemaPath other) {
        return one.attribute() == other.attribute() && one.isWithin(other) && other.isWithin(one);
    }

    private static String spell(Formula.Constant constant, DataType type, SchemaPath target) {
        try {
            return new ValueSpeller(type, target.path(), ReadLimits.DEFAULT)
                    .spell(constant.value())
                    .toString();
        } catch (DataException e) {
            throw new SchemaException(e.reason());
        }
    }

    private MappedTable.Total totalOf(Formula.Total total, MappedTable.Value value, MappedTable owner) {
        List<MappedTable> rows = rowsNamed(total.rows());
        int levelsUp = 0;
        MappedTable scope = owner;
        while (scope.parent != null && rows.stream().noneMatch(below(scope))) {
            scope = scope.parent;
            levelsUp++;
        }
        List<MappedTable.Term> terms = new ArrayList<>();
        for (MappedTable term : rows.stream().filter(below(scope)).toList()) {
            String column = total.column();
            terms.add(new MappedTable.Term(
                    term,
                    column == null
                            ? Slot.NO_COLUMN
                            : term.add(value.target(), DECIMAL, new Formula.Column(column), false)
                                    .column()));
        }
        if (terms.isEmpty()) {
            throw new SchemaException(
                    Messages.quote(total.rows()) + " is at the root, so a document has only one of its rows.");
        }
        return new MappedTable.Total(value, levelsUp, terms);
    }

    private static Predicate<MappedTable> below(MappedTable scope) {
        return rows -> !rows.equals(scope) && rows.isWithin(scope);
    }

    private List<MappedTable> rowsNamed(String name) {
        List<MappedTable> ofTable = all.stream()
                .filter(binding -> name.equals(binding.section.table())
                        && binding.children.stream().noneMatch(MappedTable::sharesRows))
                .toList();
        String end = "/" + String.join("/", Steps.of(name));
        List<MappedTable> found = !ofTable.isEmpty()
                ? ofTable
                : all.stream()
                        .filter(binding -> binding.target.path().endsWith(end))
                        .toList();
        if (found.isEmpty()) {
            List<String> tables = sections.stream()
                    .map(SectionSpec::table)
                    .filter(Objects::nonNull)
                    .toList();
            throw new SchemaException(
                    "The mapping has no table " + Messages.quote(name) + "." + Messages.suggest(name, tables));
        }
        if (ofTable.stream().filter(MappedTable::sharesRows).count() > 1) {
            throw new SchemaException(
                    "The rows of " + Messages.quote(name) + " make several kinds of element. Name one by its path: "
                            + Messages.list(ofTable.stream()
                                    .map(binding -> binding.target.path())
                                    .toList()) + ".");
        }
        return found;
    }
}
