package dev.espalier.build.internal.compose.xpath;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jaxen.expr.EqualityExpr;
import org.jaxen.expr.Expr;
import org.jaxen.expr.Predicate;
import org.jaxen.expr.Step;
import org.jaxen.saxpath.Axis;

/** Splits a step into operations, ordered so that as many as possible are done once and not for every row. */
final class StepPlanner {
    private StepPlanner() {}

    /** Returns the operations of a step, and takes the predicates that became operations out of it. */
    static List<PathOperation> plan(Step step) {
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
                        .map(StepPlanner::condition)
                        .forEach(operations::add);
                operations.subList(reorderable, operations.size()).sort(Comparator.comparingInt(StepPlanner::lateness));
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
