package dev.espalier.build.internal.compose.xpath;

import static java.util.Objects.requireNonNull;

import dev.espalier.SchemaException;
import dev.espalier.build.internal.compose.tree.TreeElement;
import dev.espalier.build.internal.compose.tree.TreeNode;
import dev.espalier.build.internal.rows.ColumnValues;
import dev.espalier.build.internal.rows.InputTable;
import dev.espalier.internal.text.Messages;
import dev.espalier.internal.threads.Workers;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jaxen.Context;
import org.jaxen.ContextSupport;
import org.jaxen.JaxenException;
import org.jaxen.JaxenRuntimeException;
import org.jaxen.expr.Expr;
import org.jspecify.annotations.Nullable;

/** Evaluates a join's path for one row after another, over a tree that does not change meanwhile. */
public final class ParentFinder {
    /** The outcome of a row with a null key. */
    public static final int NULL_KEY = -1;

    /** A variable, and its value in the current row. Values are text, so {@code 007} is not {@code 7}. */
    private static final class Variable {
        final String column;
        final ColumnValues cells;

        @Nullable
        String value;

        Variable(String column, ColumnValues cells) {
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

    private @Nullable NodeSelection same;

    /** Binds a path's variables to columns, and its prefixes and the local names that have none to namespaces. */
    public ParentFinder(
            JoinPath path,
            TreeElement document,
            InputTable rows,
            Map<String, String> namespaces,
            UnaryOperator<String> unprefixed) {
        this.path = path;
        this.document = document;
        this.namespaces = new HashMap<>(namespaces);
        path.parts.unprefixedNames.forEach(
                name -> this.namespaces.put(PathFactory.DEFAULT_PREFIX + name, unprefixed.apply(name)));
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
     * Finds what the path selects for a block of rows, and puts what a judge makes of that at their indexes. Looking their
     * first keys up together hides most of the index's cache misses.
     */
    public void select(int from, int to, ToIntFunction<List<TreeNode>> judge, int[] outcomes) {
        int[] rows = IntStream.range(from, to).toArray();

        try {
            if (path.expression instanceof PlannedPath planned
                    && planned.fromDocument(context).nextKey(planned.operations(), context.getContextSupport())
                            != null) {
                selectByKey(planned, rows, judge, outcomes);
            } else {
                for (int row : rows) {
                    outcomes[row] = bind(row) ? evaluate().outcome(judge) : NULL_KEY;
                }
            }
        } catch (JaxenException | JaxenRuntimeException e) {
            throw cannotEvaluate(e);
        }
    }

    private void selectByKey(PlannedPath planned, int[] rows, ToIntFunction<List<TreeNode>> judge, int[] outcomes)
            throws JaxenException {
        NodeSelection top = planned.fromDocument(context);
        Expr ofRow = requireNonNull(top.nextKey(planned.operations(), context.getContextSupport()))
                .ofRow();
        @Nullable String[] keys = new String[rows.length];
        for (int i = 0; i < rows.length; i++) {
            keys[i] = bind(rows[i]) ? (String) ofRow.evaluate(context) : null;
        }
        NodesByKey index = top.branches();
        int[] numbers = new int[rows.length];
        index.keys().findAll(keys, numbers);
        for (int i = 0; i < rows.length; i++) {
            if (keys[i] == null) {
                outcomes[rows[i]] = NULL_KEY;
            } else if (index.isFinal()) {
                outcomes[rows[i]] = index.outcome(numbers[i], judge);
            } else {
                bind(rows[i]);
                outcomes[rows[i]] = index.get(numbers[i])
                        .follow(planned.operations(), context)
                        .outcome(judge);
            }
        }
    }

    /** Returns how many nodes the path selects for a row whose keys are not null. */
    public int count(int row) {
        bind(row);
        try {
            return evaluate().nodes().size();
        } catch (JaxenException | JaxenRuntimeException e) {
            throw cannotEvaluate(e);
        }
    }

    private SchemaException cannotEvaluate(Exception e) {
        return path.fault("cannot be evaluated: " + e.getMessage(), e);
    }

    /** Gives the variables a row's values, and returns whether none is null. */
    private boolean bind(int row) {
        Workers.stopIfInterrupted();
        boolean complete = true;
        for (Variable variable : variables) {
            CharSequence value = variable.cells.text(row);
            variable.value = value == null ? null : value.toString();
            complete &= value != null;
        }
        return complete;
    }

    private NodeSelection evaluate() throws JaxenException {
        if (path.expression instanceof PlannedPath planned) {
            return planned.fromDocument(context).follow(planned.operations(), context);
        }
        if (same == null || isKeyed()) {
            same = new NodeSelection(
                    NodeSets.ordered(NodeSets.of(path.expression.evaluate(context))), NodeSelection.FINAL);
        }
        return same;
    }

    /** Returns whether the result depends on the row. */
    public boolean isKeyed() {
        return variables.length > 0;
    }

    /** Describes the keys of a row, as in {@code tank = "T9"}. */
    public String keys(int row) {
        bind(row);
        return Stream.of(variables)
                .map(each -> each.column + (each.value == null ? " is null" : " = " + Messages.quote(each.value)))
                .collect(Collectors.joining(", "));
    }

    /** Returns why the path can match nothing whatever the keys are, if that is so. */
    public Optional<DeadEnd> deadEnd() {
        try {
            return new DeadEndFinder(path, document, namespaces, context.getContextSupport()).find();
        } catch (JaxenException e) {
            throw cannotEvaluate(e);
        }
    }

    /**
     * Why a path matches nothing, whatever the row.
     *
     * @param missing the local name of the element or attribute that is not there, or empty if no name is at fault
     * @param advice sentences that say what is there instead
     */
    public record DeadEnd(String missing, String advice) {}
}
