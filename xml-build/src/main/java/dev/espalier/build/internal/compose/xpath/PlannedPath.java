package dev.espalier.build.internal.compose.xpath;

import dev.espalier.build.internal.compose.tree.TreeNode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import org.jaxen.Context;
import org.jaxen.JaxenException;
import org.jaxen.expr.EqualityExpr;
import org.jaxen.expr.Expr;
import org.jaxen.expr.LocationPath;
import org.jaxen.expr.Predicate;
import org.jaxen.expr.Step;
import org.jaxen.saxpath.Axis;
import org.jspecify.annotations.Nullable;

/**
 * Takes the place of Jaxen's location path wherever an expression has one. From the document it answers through an
 * index, so it serves one tree, for as long as that does not change.
 */
@SuppressWarnings("serial") // Jaxen's interface is serializable, but nothing here is ever serialized.
final class PlannedPath implements LocationPath {
    private final boolean absolute;
    private final List<Step> steps = new ArrayList<>();
    private final List<PathOperation> operations = new ArrayList<>();
    private String text = "";
    private @Nullable NodeSelection fromDocument;

    PlannedPath(boolean absolute) {
        this.absolute = absolute;
    }

    @Override
    public void addStep(Step step) {
        steps.add(step);
    }

    @Override
    public List<Step> getSteps() {
        return steps;
    }

    @Override
    public boolean isAbsolute() {
        return absolute;
    }

    @Override
    public String getText() {
        return text;
    }

    /** Plans the path. Jaxen calls this once the expression is parsed, inner paths first. */
    @Override
    @SuppressWarnings("deprecation") // It is still how Jaxen unwraps what it has parsed.
    public Expr simplify() {
        if (operations.isEmpty()) {
            steps.forEach(Step::simplify);
            text = steps.stream().map(Step::getText).collect(Collectors.joining("/", absolute ? "/" : "", ""));
            steps.forEach(step -> operations.addAll(plan(step)));
        }
        return this;
    }

    List<PathOperation> operations() {
        return operations;
    }

    boolean usesRow() {
        return operations.stream().anyMatch(PathOperation::usesRow);
    }

    @Override
    public List<TreeNode> evaluate(Context context) throws JaxenException {
        List<TreeNode> start = NodeSets.of(context.getNodeSet());
        return absolute || (start.size() == 1 && start.get(0).parent() == null)
                ? fromDocument(context).follow(operations, context).nodes()
                : NodeSelection.apply(operations, start, context.getContextSupport());
    }

    /** Returns the top of the index. */
    NodeSelection fromDocument(Context context) {
        if (fromDocument == null) {
            fromDocument =
                    new NodeSelection(List.of((TreeNode) context.getNavigator().getDocumentNode(context)), 0);
        }
        return fromDocument;
    }

    /**
     * Splits a step into operations, ordered so that as many as possible are done once and not for every row. The
     * predicates that become operations are taken out of the step.
     */
    private static List<PathOperation> plan(Step step) {
        List<Predicate> predicates = Expressions.predicatesOf(step);
        int fixed = (int) predicates.stream()
                .takeWhile(predicate -> !Expressions.usesRow(predicate.getExpr()))
                .count();
        List<Predicate> lifted = predicates.subList(fixed, predicates.size());
        if (step.getAxis() != Axis.CHILD
                && lifted.stream().anyMatch(each -> Expressions.isPositional(each.getExpr()))) {
            // Off the child axis, a node does not tell which context it is counted in.
            return List.of(new PathOperation.Move(step, true));
        }
        step.getPredicates().subList(fixed, predicates.size()).clear();
        List<PathOperation> operations = new ArrayList<>(List.of(new PathOperation.Move(step, false)));
        int reorderable = 1;
        for (Predicate predicate : lifted) {
            if (Expressions.isPositional(predicate.getExpr())) {
                operations.add(new PathOperation.Pick(predicate, Expressions.usesRow(predicate.getExpr())));
                reorderable = operations.size();
            } else {
                Expressions.conjuncts(predicate.getExpr())
                        .map(PlannedPath::condition)
                        .forEach(operations::add);
                operations.subList(reorderable, operations.size()).sort(Comparator.comparingInt(PlannedPath::lateness));
            }
        }
        return operations;
    }

    private static int lateness(PathOperation operation) {
        return !operation.usesRow() ? 0 : operation instanceof PathOperation.Key ? 1 : 2;
    }

    private static PathOperation condition(Expr condition) {
        if (condition instanceof EqualityExpr equality && equality.getOperator().equals("=")) {
            if (isKey(equality.getLHS(), equality.getRHS())) {
                return new PathOperation.Key(condition, equality.getLHS(), equality.getRHS());
            }
            if (isKey(equality.getRHS(), equality.getLHS())) {
                return new PathOperation.Key(condition, equality.getRHS(), equality.getLHS());
            }
        }
        return new PathOperation.Filter(condition, Expressions.usesRow(condition));
    }

    private static boolean isKey(Expr ofNode, Expr ofRow) {
        return Expressions.isTextOrNodes(ofNode) && !Expressions.usesRow(ofNode) && Expressions.isTextOfRow(ofRow);
    }
}
