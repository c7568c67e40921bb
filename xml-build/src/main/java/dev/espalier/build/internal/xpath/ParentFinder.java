package dev.espalier.build.internal.xpath;

import static java.util.Objects.requireNonNull;

import dev.espalier.build.internal.rows.Cells;
import dev.espalier.build.internal.rows.Table;
import dev.espalier.build.internal.tree.TreeElement;
import dev.espalier.internal.text.Messages;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jaxen.Context;
import org.jaxen.ContextSupport;
import org.jaxen.JaxenException;
import org.jaxen.JaxenRuntimeException;
import org.jspecify.annotations.Nullable;

/** Evaluates a join's path for one row after another, over a tree that does not change meanwhile. */
public final class ParentFinder {
    /** A variable, and its value in the current row. Values are text, so {@code 007} is not {@code 7}. */
    private static final class Variable {
        final String column;
        final Cells cells;

        @Nullable
        String value;

        Variable(String column, Cells cells) {
            this.column = column;
            this.cells = cells;
        }
    }

    private final JoinPath path;
    private final TreeElement document;
    private final Map<String, String> namespaces;
    private final Map<String, Variable> variablesByName = new LinkedHashMap<>();
    private final Variable[] variables;
    private final Context context;

    private @Nullable Selection same;

    /** Binds a path's variables to columns and its prefixes to namespaces; the empty prefix is the default. */
    public ParentFinder(JoinPath path, TreeElement document, Table rows, Map<String, String> namespaces) {
        this.path = path;
        this.document = document;
        this.namespaces = new HashMap<>(namespaces);
        this.namespaces.put(PathFactory.DEFAULT_PREFIX, namespaces.getOrDefault("", ""));
        for (String prefix : path.parts.prefixes) {
            if (!namespaces.containsKey(prefix)) {
                throw path.fault(
                        "uses the prefix \"" + prefix + "\", which is bound to no namespace. Bind it."
                                + Messages.suggest(prefix, namespaces.keySet()),
                        null);
            }
        }
        for (String name : path.parts.variables) {
            variablesByName.put(name.intern(), new Variable(path.columnOf(name), rows.column(path.columnOf(name))));
        }
        variables = variablesByName.values().toArray(new Variable[0]);
        var support = new ContextSupport(
                this.namespaces::get,
                PathFactory.FUNCTIONS,
                (uri, prefix, name) -> requireNonNull(variablesByName.get(name)).value,
                new TreeNavigator(document));
        context = NodeSets.contextOf(document, support);
    }

    /**
     * Finds what the path selects for a block of rows from an index on: null for a row with a null key. Looking their
     * first keys up together hides most of the index's cache misses.
     */
    public void select(int first, @Nullable Selection[] block) {
        int[] rows = IntStream.range(first, first + block.length).toArray();
        for (Variable variable : variables) {
            variable.cells.prefetch(rows, 0, rows.length);
        }
        try {
            if (path.expression instanceof PlannedPath planned) {
                select(planned, rows, block);
            } else {
                for (int i = 0; i < rows.length; i++) {
                    block[i] = bind(rows[i]) ? evaluate() : null;
                }
            }
        } catch (JaxenException | JaxenRuntimeException e) {
            throw path.fault("cannot be evaluated: " + e.getMessage(), e);
        }
    }

    private void select(PlannedPath planned, int[] rows, @Nullable Selection[] block) throws JaxenException {
        Selection top = planned.fromDocument(context);
        Operation.Key key = top.nextKey(planned.operations(), context.getContextSupport());
        if (key == null) {
            Arrays.fill(block, top);
        } else {
            @Nullable String[] keys = new String[rows.length];
            for (int i = 0; i < rows.length; i++) {
                keys[i] = bind(rows[i]) ? (String) key.ofRow().evaluate(context) : null;
            }
            top.branches(keys, block);
        }
        for (int i = 0; i < rows.length; i++) {
            Selection reached = block[i];
            if (reached != null && !reached.isFinal()) {
                block[i] = bind(rows[i]) ? reached.follow(planned.operations(), context) : null;
            }
        }
    }

    /** Gives the variables a row's values, and returns whether none is null. */
    private boolean bind(int row) {
        boolean complete = true;
        for (Variable variable : variables) {
            CharSequence value = variable.cells.text(row);
            variable.value = value == null ? null : value.toString();
            complete &= value != null;
        }
        return complete;
    }

    private Selection evaluate() throws JaxenException {
        if (same == null || isKeyed()) {
            same = new Selection(NodeSets.ordered(NodeSets.of(path.expression.evaluate(context))), Selection.FINAL);
        }
        return same;
    }

    /** Returns whether the result depends on the row. */
    public boolean isKeyed() {
        return variables.length > 0;
    }

    /** Describes the keys of a row, as in {@code tank = "T9"}. */
    public String keys(int row) {
        var unused = bind(row);
        return Stream.of(variables)
                .map(each -> each.column + (each.value == null ? " is null" : " = " + Messages.quote(each.value)))
                .collect(Collectors.joining(", "));
    }

    /** Returns why the path can match nothing whatever the keys are, if that is so. */
    public Optional<DeadEnd> deadEnd() {
        try {
            return new DeadEndFinder(path, document, namespaces, context.getContextSupport()).find();
        } catch (JaxenException e) {
            throw path.fault("cannot be evaluated: " + e.getMessage(), e);
        }
    }
}
