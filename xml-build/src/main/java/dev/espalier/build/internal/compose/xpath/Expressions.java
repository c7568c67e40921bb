package dev.espalier.build.internal.compose.xpath;

import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jaxen.expr.BinaryExpr;
import org.jaxen.expr.EqualityExpr;
import org.jaxen.expr.Expr;
import org.jaxen.expr.FilterExpr;
import org.jaxen.expr.FunctionCallExpr;
import org.jaxen.expr.LiteralExpr;
import org.jaxen.expr.LogicalExpr;
import org.jaxen.expr.PathExpr;
import org.jaxen.expr.RelationalExpr;
import org.jaxen.expr.UnaryExpr;
import org.jaxen.expr.UnionExpr;
import org.jaxen.expr.VariableReferenceExpr;

/** What the planner needs to know about Jaxen's expressions. */
final class Expressions {
    private static final Set<String> TEXT_FUNCTIONS = Set.of(
            "string",
            "concat",
            "normalize-space",
            "substring",
            "substring-before",
            "substring-after",
            "translate",
            "local-name",
            "name",
            "namespace-uri");
    private static final Set<String> TRUTH_FUNCTIONS =
            Set.of("boolean", "not", "true", "false", "lang", "contains", "starts-with");

    private Expressions() {}

    static boolean usesRow(Expr expr) {
        return any(
                expr,
                part -> part instanceof VariableReferenceExpr || (part instanceof PlannedPath path && path.usesRow()));
    }

    /** Returns whether a predicate depends on a node's position or the number of nodes. */
    static boolean isPositional(Expr expr) {
        boolean truth = expr instanceof LogicalExpr || expr instanceof EqualityExpr || expr instanceof RelationalExpr;
        boolean number = !(truth || isTextOrNodes(expr) || calls(expr, TRUTH_FUNCTIONS));
        return number || any(expr, part -> calls(part, Set.of("position", "last")));
    }

    /** Returns whether an expression compares as text with text. */
    static boolean isTextOrNodes(Expr expr) {
        return expr instanceof PlannedPath
                || expr instanceof PathExpr
                || expr instanceof UnionExpr
                || expr instanceof VariableReferenceExpr
                || expr instanceof LiteralExpr
                || calls(expr, TEXT_FUNCTIONS);
    }

    /** Returns whether an expression is text that depends on the row and on no node. */
    static boolean isTextOfRow(Expr expr) {
        return isTextOrNodes(expr) && usesRow(expr) && !any(expr, Expressions::readsNodes);
    }

    private static boolean readsNodes(Expr expr) {
        return expr instanceof PlannedPath
                || calls(expr, Set.of("lang", "id"))
                || (expr instanceof FunctionCallExpr call
                        && call.getParameters().isEmpty());
    }

    /** Returns the operands of {@code a and b and c}, or else the expression itself. */
    static Stream<Expr> conjuncts(Expr expr) {
        return expr instanceof LogicalExpr logical && logical.getOperator().equals("and")
                ? operands(expr).stream().flatMap(Expressions::conjuncts)
                : Stream.of(expr);
    }

    static List<org.jaxen.expr.Predicate> predicatesOf(org.jaxen.expr.Predicated owner) {
        return cast(owner.getPredicates(), org.jaxen.expr.Predicate.class);
    }

    /** Abbreviates Jaxen's text of an expression or step, the way people write it. */
    static String abbreviate(String text) {
        String shorter = text.replaceAll("(?<=::)" + PathFactory.DEFAULT_PREFIX + "[^:]++:", "")
                .replace("/descendant-or-self::node()/", "//")
                .replace("child::", "")
                .replace("attribute::", "@")
                .replace("parent::node()", "..")
                .replaceAll("(?<!-)self::node\\(\\)", ".");
        return shorter.startsWith("(") && shorter.endsWith(")") ? shorter.substring(1, shorter.length() - 1) : shorter;
    }

    private static boolean calls(Expr expr, Set<String> functions) {
        return expr instanceof FunctionCallExpr call && functions.contains(call.getFunctionName());
    }

    /** Tests an expression and all its parts, short of the inside of paths. */
    private static boolean any(Expr expr, Predicate<Expr> test) {
        return test.test(expr) || operands(expr).stream().anyMatch(operand -> any(operand, test));
    }

    private static List<Expr> operands(Expr expr) {
        if (expr instanceof BinaryExpr binary) {
            return List.of(binary.getLHS(), binary.getRHS());
        }
        if (expr instanceof UnaryExpr unary) {
            return List.of(unary.getExpr());
        }
        if (expr instanceof PathExpr path) {
            return List.of(path.getFilterExpr(), path.getLocationPath());
        }
        if (expr instanceof FilterExpr filter) {
            return Stream.concat(
                            Stream.of(filter.getExpr()),
                            predicatesOf(filter).stream().map(each -> each.getExpr()))
                    .toList();
        }
        return expr instanceof FunctionCallExpr call ? cast(call.getParameters(), Expr.class) : List.of();
    }

    private static <T> List<T> cast(List<?> raw, Class<T> type) {
        return raw.stream().map(type::cast).toList();
    }
}
