package dev.espalier.build.internal.values;

import dev.espalier.DataException;
import dev.espalier.DataType;
import dev.espalier.ReadLimits;
import dev.espalier.ValueType;
import dev.espalier.internal.cells.Scalar;
import dev.espalier.internal.text.Chars;
import dev.espalier.internal.text.Messages;
import java.math.BigDecimal;
import java.math.MathContext;
import org.jaxen.Context;
import org.jaxen.JaxenException;
import org.jaxen.expr.BinaryExpr;
import org.jaxen.expr.Expr;
import org.jaxen.function.StringFunction;
import org.jspecify.annotations.Nullable;

/** XPath's five operators of arithmetic in decimals, since in its own doubles 3 times 1.10 is 3.3000000000000003. */
record DecimalArithmetic(Expr getLHS, Expr getRHS, String getOperator) implements BinaryExpr {
    private static final DataType DECIMAL = DataType.of(ValueType.DECIMAL);
    private static final DataType DOUBLE = DataType.of(ValueType.DOUBLE);

    @Override
    public String getText() {
        return "(" + getLHS.getText() + " " + getOperator + " " + getRHS.getText() + ")";
    }

    @Override
    @SuppressWarnings("deprecation") // It is still how Jaxen unwraps what it has parsed.
    public Expr simplify() {
        return new DecimalArithmetic(getLHS.simplify(), getRHS.simplify(), getOperator);
    }

    @Override
    public Double evaluate(Context context) throws JaxenException {
        BigDecimal result = exactly(context);
        return result == null ? Double.NaN : result.doubleValue();
    }

    /**
     * Returns the result, which is null if an operand is.
     *
     * @throws DataException with the rest of a sentence about the expression, if an operand is no number
     */
    @Nullable
    BigDecimal exactly(Context context) throws JaxenException {
        BigDecimal left = operand(getLHS, context);
        BigDecimal right = operand(getRHS, context);
        if (left == null || right == null) {
            return null;
        } else if (right.signum() == 0 && getOperator.length() > 1) {
            throw new DataException("divides by zero.");
        }
        return switch (getOperator) {
            case "+" -> left.add(right);
            case "-" -> left.subtract(right);
            case "*" -> left.multiply(right);
            case "div" -> left.divide(right, MathContext.DECIMAL128);
            default -> left.remainder(right);
        };
    }

    private static @Nullable BigDecimal operand(Expr operand, Context context) throws JaxenException {
        if (operand instanceof DecimalArithmetic inner) {
            return inner.exactly(context);
        }
        Object value = operand.evaluate(context);
        if (value instanceof Boolean truth) {
            return truth ? BigDecimal.ONE : BigDecimal.ZERO;
        }
        String text = StringFunction.evaluate(value, context.getNavigator()).strip();
        Scalar scalar = new Scalar(ReadLimits.DEFAULT.maxDigits());
        Chars chars = new Chars().set(text);
        if (text.isEmpty() || (value instanceof Double number && number.isNaN())) {
            return null;
        } else if (scalar.fits(DECIMAL, chars)) {
            return new BigDecimal(text);
        } else if (scalar.fits(DOUBLE, chars) && text.matches(".*\\d") && Double.isFinite(Double.parseDouble(text))) {
            return BigDecimal.valueOf(Double.parseDouble(text));
        }
        throw new DataException("needs a number such as 1234.56, found " + Messages.quote(text) + ".");
    }
}
