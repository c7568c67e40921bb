package dev.espalier.internal.path;

import static java.util.Objects.requireNonNull;

import dev.espalier.SchemaException;
import dev.espalier.internal.path.Comparison.Operator;
import dev.espalier.internal.path.NodePath.End;
import dev.espalier.internal.path.Step.Axis;
import dev.espalier.internal.path.Step.Connective;
import dev.espalier.internal.path.Step.Filter;
import dev.espalier.internal.text.Messages;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jaxen.expr.AllNodeStep;
import org.jaxen.expr.BinaryExpr;
import org.jaxen.expr.DefaultXPathFactory;
import org.jaxen.expr.Expr;
import org.jaxen.expr.FunctionCallExpr;
import org.jaxen.expr.LiteralExpr;
import org.jaxen.expr.LocationPath;
import org.jaxen.expr.NameStep;
import org.jaxen.expr.NumberExpr;
import org.jaxen.expr.Predicate;
import org.jaxen.expr.TextNodeStep;
import org.jaxen.expr.UnaryExpr;
import org.jaxen.expr.UnionExpr;
import org.jspecify.annotations.Nullable;

/** Turns Jaxen's tree of one path into a {@link NodePath}, or says why there is none. */
final class PathParser {
    /** Far beyond any real path, and well within what recursion over its parts can take. */
    private static final int MAX_LENGTH = 2_000;

    /** Text in quotes, a name, or in the group a number. */
    private static final Pattern NUMBER_OR_TEXT =
            Pattern.compile("'[^']*'|\"[^\"]*\"|[\\p{L}_][-.\\p{L}\\d_]*|(\\d+\\.?\\d*|\\.\\d+)");

    private static final String PREDICATES =
            " A predicate can be a position, a path, a path or name() compared with a literal,"
                    + " contains() or starts-with(), joined by and, or and not().";

    private static final Map<String, Operator> OPERATORS = Map.of(
            "=",
            Operator.EQUAL,
            "!=",
            Operator.NOT_EQUAL,
            "<",
            Operator.LESS,
            "<=",
            Operator.AT_MOST,
            ">",
            Operator.GREATER,
            ">=",
            Operator.AT_LEAST,
            "contains",
            Operator.CONTAINS,
            "starts-with",
            Operator.STARTS_WITH);

    /** What an operator becomes when its sides change places. */
    private static final Map<String, String> MIRRORED = Map.of("<", ">", "<=", ">=", ">", "<", ">=", "<=");

    private final String text;

    PathParser(String text) {
        this.text = text;
    }

    NodePath parse() {
        if (text.isBlank() || text.length() > MAX_LENGTH) {
            throw refusal(text.isBlank() ? "it is empty. Write . for the row's own text." : "it is too long.");
        }
        return route(
                XPaths.parse(text, new DefaultXPathFactory(), (fault, cause) -> refusal("it " + fault + keyAdvice())));
    }

    private String keyAdvice() {
        return text.matches("[^\\[(]*[ $#][^\\[(]*")
                ? " For a key that is no XML name, write *[local-name()='the key']."
                : "";
    }

    private NodePath route(Expr expression) {
        if (expression instanceof UnionExpr union) {
            return either(route(union.getLHS()), route(union.getRHS()));
        }
        if (expression instanceof FunctionCallExpr call
                && call.getFunctionName().matches("(local-)?name")
                && call.getParameters().size() <= 1) {
            NodePath of = call.getParameters().isEmpty()
                    ? new NodePath(text, 0, List.of(), false)
                    : route((Expr) call.getParameters().get(0));
            return respelt(of, text, call.getFunctionName().equals("name") ? End.NAME : End.LOCAL_NAME);
        }
        return location(expression);
    }

    private NodePath either(NodePath first, NodePath second) {
        if (first.up() != second.up() || first.end() != second.end()) {
            throw refusal("alternatives must start at the same element, and all or none of them end in text().");
        }
        NodePath rest = first.alternative() == null ? second : either(first.alternative(), second);
        return new NodePath(text, first.up(), first.steps(), first.end(), rest);
    }

    private static NodePath respelt(NodePath path, String text, End end) {
        return new NodePath(
                text,
                path.up(),
                path.steps(),
                end,
                path.alternative() == null ? null : respelt(path.alternative(), text, end));
    }

    private NodePath location(Expr expression) {
        if (!(expression instanceof LocationPath path)) {
            throw refusal(describe(expression) + " is not supported. A path is made of child, parent and attribute"
                    + " steps and //.");
        }
        List<Step> steps = new ArrayList<>();
        int up = 0;
        boolean ownText = false;
        for (Object each : path.getSteps()) {
            var step = (org.jaxen.expr.Step) each;
            boolean isText = step instanceof TextNodeStep && step.getAxis() == org.jaxen.saxpath.Axis.CHILD;
            if (ownText || (isText && !step.getPredicates().isEmpty())) {
                throw refusal("text() is all of an element's own text, so nothing can follow it.");
            } else if (step.getAxis() == org.jaxen.saxpath.Axis.PARENT) {
                up += climb(steps, path.isAbsolute());
            } else if (new NodePath(text, up, steps, false).endsInAttribute() && !isPlainSelf(step)) {
                throw refusal("an attribute has nothing below it.");
            }
            ownText = isText;
            if (!isText) {
                add(step, steps);
            }
        }
        return new NodePath(text, path.isAbsolute() ? NodePath.FROM_DOCUMENT : up, List.copyOf(steps), ownText);
    }

    /** Rewrites {@code a/b/..} as {@code a[b]}, and returns 1 if there was no step to take back. */
    private int climb(List<Step> steps, boolean absolute) {
        if (steps.isEmpty() && !absolute) {
            return 1;
        }
        int last = steps.size() - 1;
        while (last >= 0 && steps.get(last).axis() == Axis.SELF) {
            last--;
        }
        if (last < 0 || steps.get(last).axis() == Axis.ANY_DEPTH) {
            throw refusal(
                    absolute && last < 0
                            ? "it climbs above the document."
                            : "it climbs on after a test or //. Put every .. at its start.");
        }
        List<Step> takenBack = steps.subList(last, steps.size());
        Filter exists = new Step.Has(new NodePath("", 0, List.copyOf(takenBack), false), null);
        takenBack.clear();
        steps.add(Step.of(Axis.SELF, "", null, List.of(exists)));
        return 0;
    }

    private static boolean isPlainSelf(org.jaxen.expr.Step step) {
        return step.getAxis() == org.jaxen.saxpath.Axis.SELF
                && step instanceof AllNodeStep
                && step.getPredicates().isEmpty();
    }

    private void add(org.jaxen.expr.Step step, List<Step> steps) {
        List<Filter> filters = new ArrayList<>();
        for (Object predicate : step.getPredicates()) {
            addFilters(((Predicate) predicate).getExpr(), filters);
        }
        Axis axis = axisOf(step, filters, steps);
        if (step instanceof NameStep named) {
            String name = named.getLocalName().equals("*") ? null : named.getLocalName();
            if (axis == Axis.ATTRIBUTE && name == null && !filters.isEmpty()) {
                name = ((Step.Named) filters.get(0)).localName();
            }
            steps.add(Step.of(axis, named.getPrefix(), name, filters));
        } else if (!(step instanceof AllNodeStep) || axis == Axis.CHILD) {
            throw refusal("only elements, attributes and text() can be selected. Write a name or *.");
        } else if (axis != Axis.SELF || !filters.isEmpty()) {
            steps.add(Step.of(axis, "", null, filters));
        }
    }

    private Axis axisOf(org.jaxen.expr.Step step, List<Filter> filters, List<Step> steps) {
        String name = org.jaxen.saxpath.Axis.lookup(step.getAxis());
        return switch (name) {
            case "child" -> Axis.CHILD;
            case "self", "parent" -> Axis.SELF;
            case "attribute" -> {
                if (!filters.stream().allMatch(Step.Named.class::isInstance) || filters.size() > 1) {
                    throw refusal("an attribute takes no predicate. Put it on the element: a[@b='text']/@b.");
                }
                yield Axis.ATTRIBUTE;
            }
            case "descendant", "descendant-or-self" -> {
                if (filters.stream().anyMatch(Step.Position.class::isInstance)) {
                    throw refusal(
                            "positions are counted among the children of one parent. Write // for " + name + "::.");
                }
                steps.add(Step.of(Axis.ANY_DEPTH, "", null, List.of()));
                yield name.equals("descendant") ? Axis.CHILD : Axis.SELF;
            }
            default ->
                throw refusal(
                        "the " + name + " axis cannot be streamed. Use child, parent (..) and attribute steps and //.");
        };
    }

    private void addFilters(Expr test, List<Filter> filters) {
        if (test instanceof NumberExpr number) {
            double position = number.getNumber().doubleValue();
            if (position < 1 || position != (int) position) {
                throw refusal("a position is a whole number from 1.");
            }
            filters.add(new Step.Position((int) position));
        } else {
            filters.addAll(conjuncts(filter(test)));
        }
    }

    private static List<Filter> conjuncts(Filter filter) {
        return filter instanceof Step.Logic all && all.connective() == Connective.AND
                ? all.operands().stream()
                        .flatMap(operand -> conjuncts(operand).stream())
                        .toList()
                : List.of(filter);
    }

    private Filter filter(Expr test) {
        if (test instanceof LocationPath || test instanceof UnionExpr) {
            return has(route(test), null);
        }
        List<?> operands = test instanceof BinaryExpr binary
                ? List.of(binary.getLHS(), binary.getRHS())
                : test instanceof FunctionCallExpr call ? call.getParameters() : List.of();
        String operator = test instanceof BinaryExpr binary
                ? binary.getOperator()
                : test instanceof FunctionCallExpr call ? call.getFunctionName() : "";
        if (operator.matches("and|or") || (operator.equals("not") && operands.size() == 1)) {
            return new Step.Logic(
                    Connective.valueOf(operator.toUpperCase(Locale.ROOT)),
                    operands.stream().map(operand -> filter((Expr) operand)).toList());
        }
        if (!OPERATORS.containsKey(operator) || operands.size() != 2) {
            throw unsupported(test);
        }
        Expr left = (Expr) operands.get(0);
        Expr right = (Expr) operands.get(1);
        return test instanceof BinaryExpr && literal(left) != null
                ? comparison(right, MIRRORED.getOrDefault(operator, operator), left)
                : comparison(left, operator, right);
    }

    private Filter comparison(Expr subject, String operator, Expr value) {
        NodePath path = route(subject);
        String literal = literal(value);
        if (literal == null) {
            throw refusal("a value can only be compared with a number, or with text in quotes." + PREDICATES);
        }
        if (path.end() == End.LOCAL_NAME && path.up() == 0 && path.steps().isEmpty() && operator.equals("=")) {
            return new Step.Named(literal);
        }
        boolean isNumber = value instanceof NumberExpr || value instanceof UnaryExpr;
        Comparison comparison = Comparison.of(requireNonNull(OPERATORS.get(operator)), literal, isNumber);
        if (comparison.value() == null) {
            throw refusal(
                    operator + " orders numbers and ISO dates and times, and " + Messages.quote(literal) + " is none.");
        }
        return has(path, comparison);
    }

    private @Nullable String literal(Expr value) {
        if (value instanceof NumberExpr number) {
            return asWritten(number.getNumber().doubleValue());
        }
        if (value instanceof UnaryExpr minus && minus.getExpr() instanceof NumberExpr number) {
            return "-" + literal(number);
        }
        if (value instanceof FunctionCallExpr call && call.getFunctionName().matches("true|false")) {
            return call.getFunctionName();
        }
        return value instanceof LiteralExpr quoted ? quoted.getLiteral() : null;
    }

    /** Jaxen rounds a number to a double, so its digits are looked up in the path. */
    private String asWritten(double number) {
        List<BigDecimal> written = NUMBER_OR_TEXT
                .matcher(text)
                .results()
                .map(token -> token.group(1))
                .filter(digits -> digits != null && Double.parseDouble(digits) == number)
                .map(digits -> new BigDecimal(digits).stripTrailingZeros())
                .distinct()
                .toList();
        if (written.size() != 1) {
            throw refusal("XPath rounds one of its numbers. Put that in quotes.");
        }
        return written.get(0).toPlainString();
    }

    private Filter has(NodePath path, @Nullable Comparison comparison) {
        if (path.up() != 0) {
            throw refusal("a predicate can only look inside its element. Put it on the ancestor's step.");
        }
        // Without the whole path's text, equal predicates of different paths are equal, and are tested once.
        List<Filter> branches = path.branches().stream()
                .<Filter>map(
                        branch -> new Step.Has(new NodePath("", 0, branch.steps(), branch.end(), null), comparison))
                .toList();
        return branches.size() == 1 ? branches.get(0) : new Step.Logic(Connective.OR, branches);
    }

    private SchemaException unsupported(Expr test) {
        return refusal(describe(test) + " is not supported in a stream." + PREDICATES);
    }

    private static String describe(Expr expression) {
        if (expression instanceof FunctionCallExpr call) {
            return "the function " + call.getFunctionName() + "()";
        }
        if (expression instanceof BinaryExpr binary) {
            return "the operator " + binary.getOperator();
        }
        return "the expression " + Messages.quote(expression.getText());
    }

    private SchemaException refusal(String reason) {
        return NodePath.refusal(text, reason);
    }
}
