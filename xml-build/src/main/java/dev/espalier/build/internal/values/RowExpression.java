package dev.espalier.build.internal.values;

import static java.util.Objects.requireNonNull;

import dev.espalier.DataException;
import dev.espalier.SchemaException;
import dev.espalier.build.internal.compose.xpath.PathFactory;
import dev.espalier.build.internal.rows.ColumnValues;
import dev.espalier.build.internal.rows.DerivedValues;
import dev.espalier.internal.cells.Spelling;
import dev.espalier.internal.path.XPaths;
import dev.espalier.internal.text.Messages;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jaxen.Context;
import org.jaxen.ContextSupport;
import org.jaxen.JaxenException;
import org.jaxen.dom.DocumentNavigator;
import org.jaxen.expr.BinaryExpr;
import org.jaxen.expr.Expr;
import org.jaxen.expr.LocationPath;
import org.jspecify.annotations.Nullable;

/** An XPath 1.0 expression over the {@code $columns} of a row. Each is text, or an empty node-set where it is null. */
final class RowExpression {
    private final String text;
    private final Expr expression;
    private final PathFactory parts = new PathFactory() {
        @Override
        public LocationPath createAbsoluteLocationPath() {
            return createRelativeLocationPath();
        }

        @Override
        public LocationPath createRelativeLocationPath() {
            throw fault(
                    "has a path, but there is no document to follow it in. Write a column as $name, and text in 'quotes'.",
                    null);
        }

        @Override
        public BinaryExpr createAdditiveExpr(Expr left, Expr right, int operator) throws JaxenException {
            return new DecimalArithmetic(
                    left, right, super.createAdditiveExpr(left, right, operator).getOperator());
        }

        @Override
        public BinaryExpr createMultiplicativeExpr(Expr left, Expr right, int operator) throws JaxenException {
            return new DecimalArithmetic(
                    left,
                    right,
                    super.createMultiplicativeExpr(left, right, operator).getOperator());
        }
    };

    /** @throws SchemaException if it is not XPath 1.0, or has a path */
    RowExpression(String text) {
        this.text = text;
        this.expression = XPaths.parse(text, parts, this::fault);
    }

    private SchemaException fault(String reason, @Nullable Exception cause) {
        return new SchemaException(null, about(reason), cause);
    }

    private String about(String reason) {
        return "The expression " + Messages.quote(text) + " " + reason;
    }

    List<Formula.Column> columns() {
        return parts.variables.stream()
                .map(name -> new Formula.Column(name, false))
                .toList();
    }

    /** Returns the results: text, booleans, decimals, or null for empty text and for arithmetic on a null. */
    ColumnValues bind(Formula.Inputs inputs) {
        Map<String, ColumnValues> columns = new LinkedHashMap<>();
        columns().forEach(column -> columns.put(column.name(), inputs.column(column)));
        ColumnValues blamed = columns.values().stream().findFirst().orElseGet(() -> DerivedValues.constant(text));
        int[] current = {0};
        Context context = new Context(new ContextSupport(
                prefix -> null,
                PathFactory.FUNCTIONS,
                (uri, prefix, name) -> {
                    CharSequence value = requireNonNull(columns.get(name)).text(current[0]);
                    return value == null ? List.of() : value.toString();
                },
                DocumentNavigator.getInstance()));
        return DerivedValues.computed(blamed, row -> {
            current[0] = row;
            try {
                Object result = evaluate(context);
                if (result instanceof Double && columns.values().stream().noneMatch(column -> column.isNull(row))) {
                    throw new DataException("gives no number.");
                }
                return result instanceof Double ? null : result;
            } catch (JaxenException e) {
                throw fault("cannot be evaluated: " + e.getMessage(), e);
            } catch (DataException e) {
                throw e.location().isPresent() ? e : blamed.fault(row, about(e.reason()));
            }
        });
    }

    /** Gives a {@code Double} only for what is no finite number. */
    private @Nullable Object evaluate(Context context) throws JaxenException {
        Object result = expression instanceof DecimalArithmetic arithmetic
                ? arithmetic.exactly(context)
                : expression.evaluate(context);
        if (result instanceof Double number && Double.isFinite(number)) {
            return new BigDecimal(Spelling.of(BigDecimal.valueOf(number).stripTrailingZeros()));
        }
        return result instanceof List || Objects.equals(result, "") ? null : result;
    }

    /** Returns whether a result counts as true. A column that spells false does not, although it is text. */
    static boolean isTrue(@Nullable Object result) {
        if (result instanceof BigDecimal number) {
            return number.signum() != 0;
        }
        String spelling = Objects.toString(result, "").strip();
        return !spelling.isEmpty() && !spelling.equalsIgnoreCase("false") && !spelling.equals("0");
    }
}
