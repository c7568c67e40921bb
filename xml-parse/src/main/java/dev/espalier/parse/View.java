package dev.espalier.parse;

import static java.util.Objects.requireNonNull;

import dev.espalier.DataException;
import dev.espalier.DataType;
import dev.espalier.SchemaException;
import dev.espalier.Setting;
import dev.espalier.Settings;
import dev.espalier.ValueType;
import dev.espalier.internal.path.NodePath;
import dev.espalier.parse.internal.views.ColumnSpec;
import dev.espalier.parse.internal.views.Pick;
import dev.espalier.parse.internal.views.TableSpec;
import dev.espalier.parse.internal.views.ViewSpec;
import dev.espalier.parse.report.Reject;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Exactly one table, asked for by paths: one for its rows, and one from each row for each column. Immutable. Run it
 * with {@link Flattener#of(View...)}, or read it as records with {@link RecordReader}.
 *
 * <pre>{@code
 * View lines = View.rows("/Invoice/InvoiceLine")
 *         .column("item", "Item/Name")
 *         .column("amount", "LineExtensionAmount").as(ValueType.DECIMAL)
 *         .column("notes", "Note").joined("; ")
 *         .column("supplier", "../AccountingSupplierParty/Party/PartyName[1]/Name");
 * }</pre>
 *
 * <p>Paths are the part of XPath that can be streamed: child, parent and attribute steps, {@code //}, {@code *}, and
 * the predicates {@code [2]}, {@code [@a='v']}, {@code [child='v']} and {@code [child]}. Anything else throws a {@link
 * SchemaException} at once. A name without a prefix matches in any namespace as long as that is unambiguous. The value
 * of an element is all the text inside it. A column without a match is null, and one with several throws a {@link
 * DataException} unless it says what to do with them. Rows come in document order.
 */
public final class View implements Serializable {
    private static final long serialVersionUID = 1L;

    private final String name;
    private final transient NodePath rows;
    private final transient List<ColumnSpec> columns;
    private final transient Map<String, String> namespaces;

    private View(String name, NodePath rows, List<ColumnSpec> columns, Map<String, String> namespaces) {
        this.name = name;
        this.rows = rows;
        this.columns = List.copyOf(columns);
        this.namespaces = Map.copyOf(namespaces);
    }

    /** Starts a view with a row for each element at a path. It is named after those elements. */
    public static View rows(String path) {
        NodePath rows = NodePath.parseForReading(path).asRows();
        String element = rows.steps().get(rows.steps().size() - 1).localName();
        return new View(element == null || rows.alternative() != null ? "rows" : element, rows, List.of(), Map.of());
    }

    /** Returns this view with another name for its group. */
    public View named(String name) {
        return new View(nonBlank(name, "view"), rows, columns, namespaces);
    }

    /**
     * Returns this view with a prefix bound for all its paths. A prefix that is not bound means what it does in the
     * schema or else in the document. The empty prefix is that of elements without one; the empty namespace is none.
     */
    public View namespace(String prefix, String namespace) {
        Map<String, String> more = new HashMap<>(namespaces);
        more.put(prefix, namespace);
        return new View(name, rows, columns, more);
    }

    /** Returns this view with one more column, whose path starts at the row's element or, with a slash, at the top. */
    public View column(String name, String path) {
        return with(ColumnSpec.of(name, NodePath.parseForReading(path)));
    }

    /** Returns this view with one more column, which holds the name of each row's source. */
    public View sourceColumn(String name) {
        return with(ColumnSpec.of(name, NodePath.parse(".")).picking(Pick.SOURCE, ""));
    }

    private View with(ColumnSpec column) {
        nonBlank(column.name(), "column");
        if (columns.stream().anyMatch(other -> other.name().equalsIgnoreCase(column.name()))) {
            throw new SchemaException("View \"" + name + "\" has two columns named \"" + column.name() + "\"");
        }
        return new View(
                name, rows, Stream.concat(columns.stream(), Stream.of(column)).toList(), namespaces);
    }

    private static String nonBlank(String name, String what) {
        if (name.isBlank()) {
            throw new SchemaException("A " + what + " needs a name");
        }
        return name;
    }

    /** Gives the values of the last column a type. Otherwise they have the schema's, or are text if there is none. */
    public View as(ValueType type) {
        return as(type.name());
    }

    /**
     * Does the same for a type that may have sizes or a pattern, such as {@code date(dd-MM-yyyy)}.
     *
     * @throws IllegalArgumentException if {@link DataType#parse} does not know it
     */
    public View as(String type) {
        return withLast(column -> column.as(DataType.parse(type)));
    }

    /** Makes the values of the last column the XML text of what is inside its elements, rather than just their text. */
    public View asXml() {
        return withLast(column -> column.as(DataType.MARKUP));
    }

    /** Makes the last column take the first of its matches. */
    public View first() {
        return withLast(column -> column.picking(Pick.FIRST, ""));
    }

    /** Makes the last column join all its matches into one text. */
    public View joined(String separator) {
        requireNonNull(separator, "separator");
        return withLast(column -> column.picking(Pick.JOINED, separator));
    }

    /**
     * Makes the last column list all its matches. The cell is text, a JSON array of strings, so that any output can
     * hold it; {@link dev.espalier.rows.Row#getList} and records give it as a list.
     */
    public View list() {
        return withLast(column -> column.picking(Pick.LIST, ""));
    }

    private View withLast(UnaryOperator<ColumnSpec> change) {
        if (columns.isEmpty() || columns.get(columns.size() - 1).pick() == Pick.SOURCE) {
            throw new IllegalStateException("Call column(name, path) first: this applies to the column before it");
        }
        List<ColumnSpec> changed = new ArrayList<>(columns);
        changed.add(change.apply(changed.remove(changed.size() - 1)));
        return new View(name, rows, changed, namespaces);
    }

    /**
     * Returns the view that the settings {@code row} and {@code column} describe, with those that refine it.
     *
     * @throws SchemaException if they make no view
     */
    public static View of(Settings settings) {
        View view = rows(settings.text(Setting.ROW)
                .orElseThrow(() -> new SchemaException("A view needs a path for its rows" + Setting.ROW.hint() + ".")));
        for (Map.Entry<String, String> bound : settings.pairs(Setting.NAMESPACE).entrySet()) {
            view = view.namespace(bound.getKey(), bound.getValue());
        }
        view = settings.text(Setting.SOURCE_COLUMN).map(view::sourceColumn).orElse(view);
        Map<String, String> types = settings.pairs(Setting.AS);
        Map<String, UnaryOperator<View>> picks = new HashMap<>();
        for (Setting pick : List.of(Setting.FIRST, Setting.JOINED, Setting.LIST)) {
            for (String given : settings.all(pick)) {
                String[] parts = given.split("=", 2);
                UnaryOperator<View> joined = last -> last.joined(parts.length == 2 ? parts[1] : ", ");
                if (picks.put(
                                parts[0],
                                pick == Setting.JOINED ? joined : pick == Setting.FIRST ? View::first : View::list)
                        != null) {
                    throw new SchemaException("Give column \"" + parts[0] + "\" only one of first, joined and list.");
                }
            }
        }
        for (String column : settings.all(Setting.COLUMN)) {
            String name = column.substring(0, column.indexOf('=')).strip();
            if (name.contains("[")) {
                throw new SchemaException("The column " + column + " needs a name, as in item=Item/Name.");
            }
            view = view.column(name, column.substring(column.indexOf('=') + 1).strip());
            view = types.containsKey(name) ? view.as(types.remove(name)) : view;
            view = picks.containsKey(name) ? picks.remove(name).apply(view) : view;
        }
        for (String unknown : (types.isEmpty() ? picks : types).keySet()) {
            throw new SchemaException("There is no column \"" + unknown + "\". Known: "
                    + settings.pairs(Setting.COLUMN).keySet() + ".");
        }
        return view;
    }

    /** Returns the name of the view's group. */
    public String name() {
        return name;
    }

    ViewSpec spec() {
        return new ViewSpec(rows, new TableSpec(name, columns), namespaces);
    }

    static List<ViewSpec> specs(View... views) {
        if (views.length == 0) {
            throw new IllegalArgumentException("Give at least one view");
        }
        Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        names.add(Reject.GROUP.name());
        for (View view : views) {
            if (view.columns.isEmpty()) {
                throw new SchemaException(
                        "View \"" + view.name + "\" has no columns. Add one with column(name, path).");
            }
            if (!names.add(view.name)) {
                throw new SchemaException(
                        "The name \"" + view.name + "\" is taken. Give the view another with named(name).");
            }
        }
        return Stream.of(views).map(View::spec).toList();
    }

    private Object writeReplace() {
        Written.Column[] written = columns.stream()
                .map(column -> new Written.Column(
                        column.name(),
                        column.route().text(),
                        column.pick(),
                        column.separator(),
                        column.type() == null ? null : column.type().toString()))
                .toArray(Written.Column[]::new);
        return new Written(name, rows.text(), List.of(written), namespaces);
    }

    /** A view as it travels: its paths as text. */
    private record Written(String name, String rows, List<Column> columns, Map<String, String> namespaces)
            implements Serializable {
        record Column(
                String name,
                String path,
                Pick pick,
                String separator,
                @Nullable String type) implements Serializable {
            ColumnSpec spec() {
                return new ColumnSpec(
                        name,
                        NodePath.parseForReading(path),
                        pick,
                        separator,
                        type == null ? null : DataType.parse(type),
                        null,
                        null);
            }
        }

        Object readResolve() {
            return new View(
                    name,
                    NodePath.parseForReading(rows).asRows(),
                    columns.stream().map(Column::spec).toList(),
                    namespaces);
        }
    }

    /** Returns the name, the row path and the columns with their paths. */
    @Override
    public String toString() {
        return columns.stream()
                .map(column -> column.name() + "=" + column.route().text())
                .collect(Collectors.joining(", ", name + " at " + rows.text() + " (", ")"));
    }
}
