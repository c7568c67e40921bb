package dev.espalier.build.internal.compose.xpath;

import dev.espalier.build.internal.compose.tree.TreeNode;
import dev.espalier.internal.tokenizer.XmlName;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jaxen.Context;
import org.jaxen.FunctionContext;
import org.jaxen.JaxenException;
import org.jaxen.UnresolvableException;
import org.jaxen.XPathFunctionContext;
import org.jaxen.expr.BinaryExpr;
import org.jaxen.expr.DefaultXPathFactory;
import org.jaxen.expr.Expr;
import org.jaxen.expr.FunctionCallExpr;
import org.jaxen.expr.LocationPath;
import org.jaxen.expr.Step;
import org.jaxen.expr.UnionExpr;
import org.jaxen.expr.VariableReferenceExpr;
import org.jaxen.saxpath.Axis;

/** Gives Jaxen's parser our paths and unions, and notes what an expression refers to. */
public class PathFactory extends DefaultXPathFactory {
    /** With a local name after it, the prefix of an element that is named without one. No expression can spell it. */
    static final String DEFAULT_PREFIX = "#";
    /** XPath 1.0 and no more: Jaxen's extensions include {@code document()}, which opens files. */
    public static final FunctionContext FUNCTIONS = new XPathFunctionContext(false);

    final List<PlannedPath> paths = new ArrayList<>();
    public final Set<String> variables = new LinkedHashSet<>();
    final Set<String> unprefixedNames = new LinkedHashSet<>();
    final Set<String> prefixes = new LinkedHashSet<>();

    @Override
    public LocationPath createAbsoluteLocationPath() {
        return noted(new PlannedPath(true));
    }

    @Override
    public LocationPath createRelativeLocationPath() {
        return noted(new PlannedPath(false));
    }

    private LocationPath noted(PlannedPath path) {
        paths.add(path);
        return path;
    }

    @Override
    public UnionExpr createUnionExpr(Expr left, Expr right) {
        return new Union(left, right);
    }

    @Override
    public BinaryExpr createRelationalExpr(Expr left, Expr right, int operator) throws JaxenException {
        return new Ordering(
                left, right, super.createRelationalExpr(left, right, operator).getOperator());
    }

    @Override
    public Step createNameStep(int axis, String prefix, String localName) throws JaxenException {
        if (!prefix.isEmpty()) {
            prefixes.add(prefix);
        } else if (axis != Axis.ATTRIBUTE && axis != Axis.NAMESPACE && !localName.equals("*")) {
            unprefixedNames.add(localName);
            return super.createNameStep(axis, DEFAULT_PREFIX + localName, localName);
        }
        return super.createNameStep(axis, prefix, localName);
    }

    @Override
    public VariableReferenceExpr createVariableReferenceExpr(String prefix, String name) throws JaxenException {
        String variable = XmlName.qualified(prefix, name);
        variables.add(variable);
        // Interned, so that finding its value for each row compares no characters.
        return super.createVariableReferenceExpr("", variable.intern());
    }

    @Override
    public FunctionCallExpr createFunctionCallExpr(String prefix, String name) throws JaxenException {
        try {
            FUNCTIONS.getFunction(prefix.isEmpty() ? null : prefix, prefix, name);
        } catch (UnresolvableException e) {
            throw new JaxenException(name + "() is not a function of XPath 1.0", e);
        }
        return super.createFunctionCallExpr(prefix, name);
    }

    private record Union(Expr left, Expr right) implements UnionExpr {
        @Override
        public Expr getLHS() {
            return left;
        }

        @Override
        public Expr getRHS() {
            return right;
        }

        @Override
        public String getOperator() {
            return "|";
        }

        @Override
        public String getText() {
            return "(" + left.getText() + " | " + right.getText() + ")";
        }

        @Override
        @SuppressWarnings("deprecation") // It is still how Jaxen unwraps what it has parsed.
        public Expr simplify() {
            return new Union(left.simplify(), right.simplify());
        }

        @Override
        public Object evaluate(Context context) throws JaxenException {
            List<TreeNode> both = new ArrayList<>(NodeSets.of(left.evaluate(context)));
            both.addAll(NodeSets.of(right.evaluate(context)));
            return NodeSets.ordered(both);
        }
    }
}
