package dev.espalier.internal.path;

import dev.espalier.DataType;
import dev.espalier.SchemaException;
import dev.espalier.internal.path.Step.Axis;
import dev.espalier.internal.path.Step.Filter;
import dev.espalier.internal.text.Messages;
import java.util.ArrayList;
import java.util.List;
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
import org.jaxen.expr.UnionExpr;
import org.jspecify.annotations.Nullable;

/** Turns Jaxen's tree of one path into a {@link NodePath}, or says why there is none. */
final class PathParser {
    /** Far beyond any real path, and well within what recursion over its parts can take. */
    private static final int MAX_LENGTH = 2_000;

    private static final String PREDICATES = " A predicate can be [2], [@name='text'], [child='text'] or [child].";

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
            addFilters(((Predicate) predicate).getExpr(), filters, true);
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

    private void addFilters(Expr test, List<Filter> filters, boolean whole) {
        if (whole && test instanceof NumberExpr number) {
            double position = number.getNumber().doubleValue();
            if (position < 1 || position != (int) position) {
                throw refusal("a position is a whole number from 1.");
            }
            filters.add(new Step.Position((int) position));
        } else if (test instanceof LocationPath) {
            filters.add(has(test, null));
        } else if (test instanceof BinaryExpr both && both.getOperator().equals("and")) {
            addFilters(both.getLHS(), filters, false);
            addFilters(both.getRHS(), filters, false);
        } else if (test instanceof BinaryExpr equal && equal.getOperator().equals("=")) {
            boolean literalFirst = equal.getLHS() instanceof LiteralExpr;
            filters.add(comparison(
                    literalFirst ? equal.getRHS() : equal.getLHS(), literalFirst ? equal.getLHS() : equal.getRHS()));
        } else {
            throw unsupported(test);
        }
    }

    private Filter comparison(Expr subject, Expr value) {
        boolean ofName = subject instanceof FunctionCallExpr call
                && call.getFunctionName().equals("local-name")
                && call.getParameters().isEmpty();
        if (!ofName && !(subject instanceof LocationPath)) {
            throw unsupported(subject);
        }
        if (!(value instanceof LiteralExpr literal)) {
            throw refusal("values are compared as text, with text in quotes." + PREDICATES);
        }
        return ofName ? new Step.Named(literal.getLiteral()) : has(subject, literal.getLiteral());
    }

    private Filter has(Expr path, @Nullable String value) {
        NodePath route = route(path);
        if (route.up() != 0) {
            throw refusal("a predicate can only look inside its element. Put it on the ancestor's step.");
        }
        // Without the whole path's text, equal predicates of different paths are equal, and are tested once.
        return new Step.Has(
                new NodePath("", 0, route.steps(), route.ownText()),
                value == null ? null : Comparison.of(value, DataType.STRING));
    }

    private SchemaException unsupported(Expr test) {
        return refusal(describe(test) + " is not supported in a stream." + PREDICATES);
    }

    private static String describe(Expr expression) {
        if (expression instanceof FunctionCallExpr call) {
            return "the function " + call.getFunctionName() + "()";
        }
        if (expression instanceof BinaryExpr binary) {
            return expression instanceof UnionExpr ? "a union (|)" : "the operator " + binary.getOperator();
        }
        return "the expression " + Messages.quote(expression.getText());
    }

    private SchemaException refusal(String reason) {
        return NodePath.refusal(text, reason);
    }
}
