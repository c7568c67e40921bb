package dev.espalier.build.internal.hierarchy.mapped;

import dev.espalier.DataException;
import dev.espalier.DataType;
import dev.espalier.Location;
import dev.espalier.SchemaException;
import dev.espalier.ValueType;
import dev.espalier.build.internal.hierarchy.mapped.MappedTable.Cell;
import dev.espalier.build.internal.hierarchy.mapped.MappedTable.Moment;
import dev.espalier.build.internal.values.Formula;
import dev.espalier.internal.graph.ElementGraph;
import dev.espalier.internal.graph.Labels;
import dev.espalier.internal.path.MemberPath;
import dev.espalier.internal.path.PathResolver;
import dev.espalier.internal.text.Messages;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Resolves the sections of a mapping into a tree of {@link MappedTable}s, and refuses what cannot work. */
final class MappingResolver {
    private static final DataType DECIMAL = DataType.of(ValueType.DECIMAL);

    /** The tables, each after its parent. */
    final List<MappedTable> tables = new ArrayList<>();

    /** The links, by their numbers. */
    final List<MappedLink> links = new ArrayList<>();

    /** The links from the root to the table that has a limit for each file, if one has. */
    final List<MappedLink> limited = new ArrayList<>();

    int fileLimit;

    final boolean isAboutFiles;

    private final ElementGraph graph;
    private final PathResolver paths;
    private final List<SectionSpec> sections;
    private final List<MemberPath> targets = new ArrayList<>();
    private final Map<Integer, MappedTable> bySection = new TreeMap<>();

    MappingResolver(ElementGraph graph, List<SectionSpec> sections) {
        this.graph = graph;
        this.paths = PathResolver.of(graph, Map.of());
        this.sections = sections;
        this.isAboutFiles = sections.stream().anyMatch(SectionSpec::isAboutFiles);
        sections.forEach(section -> at(section.line(), () -> targets.add(elementAt(section.path(), null))));
        IntStream.range(0, sections.size())
                .boxed()
                .sorted(Comparator.comparing(i -> targets.get(i).hops().size()))
                .forEach(i -> at(sections.get(i).line(), () -> bind(i)));
        requireRoot();
        // Totals and limits must know which tables are trees.
        forEachStatement(SectionSpec.Nest.class, (section, nest) -> nest(ownTable(section, "nest"), nest));
        forEachStatement(SectionSpec.Assignment.class, this::assign);
        forEachStatement(SectionSpec.FileName.class, (section, name) -> nameFiles(name.formula()));
        forEachStatement(
                SectionSpec.FileLimit.class, (section, limit) -> limit(ownTable(section, "limit"), limit.rows()));
    }

    private <S extends SectionSpec.Statement> void forEachStatement(Class<S> kind, BiConsumer<Integer, S> action) {
        IntStream.range(0, sections.size())
                .forEach(section -> sections.get(section).statements().stream()
                        .filter(kind::isInstance)
                        .forEach(
                                statement -> at(statement.line(), () -> action.accept(section, kind.cast(statement)))));
    }

    private static void at(@Nullable Location line, Runnable step) {
        try {
            step.run();
        } catch (SchemaException | DataException e) {
            throw new SchemaException(line, e.reason(), e);
        }
    }

    private MemberPath memberAt(String path, @Nullable MemberPath from) {
        return paths.member(path, from)
                .withoutTests("Map the value that it tests as well, and tell elements apart by [1] and [2].");
    }

    private MemberPath elementAt(String path, @Nullable MemberPath from) {
        MemberPath target = memberAt(path, from);
        if (target.attribute() != MemberPath.TEXT) {
            throw new SchemaException("Rows become elements, and " + target.path() + " is an attribute.");
        }
        return target;
    }

    private void requireRoot() {
        if (tables.isEmpty()) {
            MemberPath root = MemberPath.at(graph.root(), Labels.ofRoot(graph));
            tables.add(new MappedTable(0, SectionSpec.at(root.path(), null), root));
        }
    }

    private void bind(int index) {
        SectionSpec section = sections.get(index);
        MemberPath target = targets.get(index);
        boolean keyed = !section.on().own().isEmpty();
        if (section.table() == null) {
            if (keyed || !section.by().isEmpty()) {
                throw new SchemaException(
                        "The section at " + target.path() + " has keys but no table. Name one with \"from\".");
            }
            return;
        }
        MappedTable parent = null;
        if (target.hops().size() > 1) {
            requireRoot();
            parent = enclosing(target, target.hops().size() - 1, index);
        } else if (!tables.isEmpty()) {
            throw new SchemaException("Only one table can be at the root, " + target.path() + ".");
        }
        if (keyed && (parent == null || parent.section.table() == null)) {
            throw new SchemaException(
                    "No table is above " + target.path() + ", so its keys have nothing to match. Leave out \"on\".");
        }
        MappedTable table = new MappedTable(tables.size(), section, target);
        tables.add(table);
        bySection.put(index, table);
        table.up = parent == null ? null : link(parent, table, target, section.on());
    }

    private MappedLink link(MappedTable parent, MappedTable child, MemberPath target, SectionSpec.Keys on) {
        MappedLink link = new MappedLink(links.size(), parent, child, target, on);
        links.add(link);
        parent.down.add(link);
        return link;
    }

    /** Returns the deepest table that holds a path; of several at one path, the last before a section. */
    private MappedTable enclosing(MemberPath target, int deepest, int section) {
        MappedTable found = tables.get(0);
        for (Map.Entry<Integer, MappedTable> entry : bySection.entrySet()) {
            MemberPath candidate = entry.getValue().target;
            int gain = candidate.hops().size() - found.target.hops().size();
            if (candidate.hops().size() <= deepest
                    && target.isWithin(candidate)
                    && (gain > 0 || (gain == 0 && entry.getKey() < section))) {
                found = entry.getValue();
            }
        }
        return found;
    }

    private MappedTable ownTable(int section, String verb) {
        MappedTable table = bySection.get(section);
        if (table == null) {
            throw new SchemaException("The section at " + targets.get(section).path() + " has no rows to " + verb
                    + ". Name a table with \"from\".");
        }
        return table;
    }

    private void nest(MappedTable table, SectionSpec.Nest nest) {
        MemberPath inner = elementAt(nest.path(), table.target);
        if (table.recursion().isPresent()) {
            throw new SchemaException("A section can nest its rows in only one place.");
        } else if (!inner.isWithin(table.target)
                || table.target.isWithin(inner)
                || inner.last().child().node() != table.target.last().child().node()) {
            throw new SchemaException("Rows can only be nested at an element that is inside " + table.target.path()
                    + " and has the same type, which " + inner.path() + " is not.");
        }
        link(table, table, inner, nest.on());
    }

    private void assign(int index, SectionSpec.Assignment assignment) {
        MemberPath target = memberAt(assignment.path(), targets.get(index));
        MappedTable owner =
                bySection.getOrDefault(index, enclosing(target, target.hops().size(), index));
        if (!target.isWithin(owner.target)) {
            throw new SchemaException(target.path() + " is outside its section, " + owner.target.path() + ".");
        }
        if (owner.cells.stream().anyMatch(other -> isSamePlace(other.target(), target))) {
            throw new SchemaException(
                    target.path() + " is given twice. For another element of that name, add a position such as [2].");
        }
        if (target.attribute() != MemberPath.TEXT && assignment.formula().has(Formula.CData.class)) {
            throw new SchemaException(
                    target.path() + " is an attribute, and only the text of an element can be CDATA.");
        }
        add(owner, owner.nextColumn(), target, target.typeIn(graph), assignment.formula());
    }

    private static boolean isSamePlace(@Nullable MemberPath one, MemberPath other) {
        return one != null && one.attribute() == other.attribute() && one.isWithin(other) && other.isWithin(one);
    }

    private void add(MappedTable owner, int column, @Nullable MemberPath target, DataType type, Formula formula) {
        List<Formula.Column> columns = formula.all(Formula.Column.class)
                .filter(each -> !isFileNumber(each))
                .toList();
        if (!columns.isEmpty() && owner.section.table() == null) {
            throw new SchemaException("No table gives " + (target == null ? "the root" : target.path()) + " the column "
                    + Messages.quote(columns.get(0).name())
                    + ". Name a table with \"from\", or put a constant in double quotes.");
        }
        boolean late = target == null
                || formula.has(Formula.Total.class)
                || formula.all(Formula.Column.class).anyMatch(this::isFileNumber);
        Cell cell = new Cell(
                column,
                target,
                type,
                formula,
                late
                        ? Moment.WRITING
                        : formula.isConstant() && !formula.has(Formula.Conditional.class)
                                ? Moment.ONCE
                                : Moment.READING);
        owner.cells.add(cell);
        if (cell.moment() == Moment.ONCE) {
            var unused = ImpliedValues.constantOf(cell);
        } else if (late) {
            formula.all(Formula.Total.class)
                    .forEach(total -> owner.totals.computeIfAbsent(total, any -> totalOf(total, cell, owner)));
            columns.forEach(needed -> owner.keptColumns.computeIfAbsent(needed.name(), any -> keep(owner, needed)));
        }
    }

    private boolean isFileNumber(Formula.Column column) {
        return isAboutFiles && column.name().equals(MappedTable.FILE_NUMBER);
    }

    private static int keep(MappedTable table, Formula.Column column) {
        Cell kept = new Cell(table.nextColumn(), null, DataType.STRING, column, Moment.READING);
        table.cells.add(kept);
        return kept.column();
    }

    private void nameFiles(Formula name) {
        if (tables.get(0).cells.stream().anyMatch(cell -> cell.column() == MappedTable.FILE_NAME)) {
            throw new SchemaException("The files are named twice.");
        }
        add(tables.get(0), MappedTable.FILE_NAME, null, DataType.STRING, name);
    }

    private void limit(MappedTable table, int rows) {
        if (!limited.isEmpty()) {
            throw new SchemaException("Only one section can limit the rows of a file.");
        } else if (table.up == null) {
            throw new SchemaException("Each row at the root makes a file already. Put the limit in a section below.");
        }
        fileLimit = rows;
        for (MappedLink link = table.up; link != null; link = link.parent().up) {
            limited.add(0, link);
            if (link.child().recursion().isPresent()
                    || link.parent().recursion().isPresent()) {
                throw new SchemaException("A tree of nested rows cannot be divided among files.");
            }
            for (MappedLink beside : link.parent().down) {
                List<MemberPath.Hop> hops = beside.target().hops();
                boolean isList = hops.get(hops.size() - 1).child().occurs().repeats();
                if (beside.number() != link.number()
                        && isList
                        && !beside.child().section.has(SectionSpec.FileRepeat.class)) {
                    throw new SchemaException(
                            "With this limit, the rows at " + beside.target().path()
                                    + " would be in several files. If they should be, add \"file repeat\" to their section.");
                }
            }
        }
    }

    private MappedTable.Total totalOf(Formula.Total total, Cell cell, MappedTable owner) {
        List<MappedTable> rows = rowsNamed(total.rows());
        MappedTable scope = owner;
        while (scope.up != null && rows.stream().noneMatch(scope::hasBelow)) {
            scope = scope.up.parent();
        }
        Map<MappedTable, Integer> terms = new LinkedHashMap<>();
        for (MappedTable table : rows.stream().filter(scope::hasBelow).toList()) {
            terms.put(table, total.term() == null ? -1 : summandOf(table, total.term(), cell));
        }
        if (terms.isEmpty()) {
            throw new SchemaException(
                    Messages.quote(total.rows()) + " is at the root, so a document has only one of its rows.");
        }
        return new MappedTable.Total(scope, terms);
    }

    private static int summandOf(MappedTable table, Formula term, Cell total) {
        int known = table.summed.stream().map(Cell::formula).toList().indexOf(term);
        if (known < 0) {
            table.summed.add(new Cell(table.summed.size(), total.target(), DECIMAL, term, Moment.READING));
        }
        return known < 0 ? table.summed.size() - 1 : known;
    }

    private List<MappedTable> rowsNamed(String name) {
        List<MappedTable> ofTable = tables.stream()
                .filter(table -> name.equals(table.section.table())
                        && table.down.stream().noneMatch(MappedLink::sharesRows))
                .toList();
        String end = "/" + String.join("/", Labels.split(name));
        List<MappedTable> found = !ofTable.isEmpty()
                ? ofTable
                : tables.stream()
                        .filter(table -> table.target.path().endsWith(end))
                        .toList();
        if (found.isEmpty()) {
            List<String> names = sections.stream()
                    .map(SectionSpec::table)
                    .filter(Objects::nonNull)
                    .toList();
            throw new SchemaException(
                    "The mapping has no table " + Messages.quote(name) + "." + Messages.suggest(name, names));
        }
        if (ofTable.stream().filter(MappedTable::sharesRows).count() > 1) {
            throw new SchemaException("The rows of " + Messages.quote(name)
                    + " make several kinds of element. Name one by its path: "
                    + Messages.list(
                            ofTable.stream().map(table -> table.target.path()).toList()) + ".");
        }
        return found;
    }
}
