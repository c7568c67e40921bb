package dev.espalier.build.internal.compose.xpath;

import dev.espalier.internal.path.IsoMoments;
import java.util.List;
import org.jaxen.Context;
import org.jaxen.JaxenException;
import org.jaxen.Navigator;
import org.jaxen.expr.Expr;
import org.jaxen.expr.RelationalExpr;
import org.jaxen.function.BooleanFunction;
import org.jaxen.function.NumberFunction;
import org.jaxen.function.StringFunction;

/** XPath's {@code <}, {@code <=}, {@code >} and {@code >=}, which here also order ISO dates and times. */
record Ordering(Expr getLHS, Expr getRHS, String getOperator) implements RelationalExpr {

    @Override
    public String getText() {
        return "(" + getLHS.getText() + " " + getOperator + " " + getRHS.getText() + ")";
    }

    @Override
    @SuppressWarnings("deprecation") // It is still how Jaxen unwraps what it has parsed.
    public Expr simplify() {
        return new Ordering(getLHS.simplify(), getRHS.simplify(), getOperator);
    }

    @Override
    public Boolean evaluate(Context context) throws JaxenException {
        Navigator nodes = context.getNavigator();
        Object left = getLHS.evaluate(context);
        Object right = getRHS.evaluate(context);
        for (Object one : operands(left, right, nodes)) {
            for (Object other : operands(right, left, nodes)) {
                double sign = compare(one, other, nodes);
                if (sign == 0 ? getOperator.endsWith("=") : getOperator.startsWith("<") ? sign < 0 : sign > 0) {
                    return true;
                }
            }
        }
        return false;
    }

    private static List<?> operands(Object value, Object opposite, Navigator nodes) {
        if (value instanceof List<?> set) {
            return opposite instanceof Boolean ? List.of(BooleanFunction.evaluate(set, nodes)) : set;
        }
        return List.of(value);
    }

    /** Returns NaN if the two have no order. */
    private static double compare(Object one, Object other, Navigator nodes) {
        double a = NumberFunction.evaluate(one, nodes);
        double b = NumberFunction.evaluate(other, nodes);
        if (!Double.isNaN(a) || !Double.isNaN(b)) {
            return a == b ? 0 : a - b;
        }
        try {
            return IsoMoments.compare(
                    IsoMoments.parse(StringFunction.evaluate(one, nodes)),
                    IsoMoments.parse(StringFunction.evaluate(other, nodes)));
        } catch (IllegalArgumentException noDate) {
            return Double.NaN;
        }
    }
}
