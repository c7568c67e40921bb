package dev.espalier.build.internal.compose.xpath;

import dev.espalier.SchemaException;
import dev.espalier.internal.paths.XPaths;
import dev.espalier.internal.text.Messages;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jaxen.expr.Expr;
import org.jspecify.annotations.Nullable;

/** The parsed and planned XPath of a join. Its indexes belong to one tree, so parse it anew for each. */
public final class JoinPath {
    private static final int MAX_LENGTH = 10_000;
    private static final int MAX_NESTING = 50;
    private static final int QUOTED_LENGTH = 300;
    /** Literals are matched whole, so that what is inside them is left alone. */
    private static final Pattern TOKEN = Pattern.compile("\"[^\"]*+\"|'[^']*+'|[?()\\[\\]]");

    private static final Pattern PLACEHOLDER = Pattern.compile("[\"']?\\?[\"']?");

    final Expr expression;
    final PathFactory parts = new PathFactory();
    private final String text;
    private final Map<String, String> placeholders = new HashMap<>();
    private boolean hasUnboundPlaceholder;

    /**
     * Parses a path whose {@code "?"} placeholders, if there are key columns, stand for those in order.
     *
     * @throws SchemaException if it is not XPath 1.0, or too long or deep
     */
    public JoinPath(String text, List<String> keyColumns) {
        this.text = text;
        if (text.length() > MAX_LENGTH) {
            throw fault("is longer than " + Messages.count(MAX_LENGTH) + " characters. Put values in $columns.", null);
        }
        expression = XPaths.parse(withVariables(keyColumns), parts, this::fault);
    }

    private String withVariables(List<String> keyColumns) {
        StringBuilder rewritten = new StringBuilder();
        int nesting = 0;
        int found = 0;
        Matcher token = TOKEN.matcher(text);
        while (token.find()) {
            nesting += "([".contains(token.group()) ? 1 : ")]".contains(token.group()) ? -1 : 0;
            if (nesting > MAX_NESTING) {
                throw fault("nests more than " + MAX_NESTING + " brackets deep. Simplify it.", null);
            }
            if (PLACEHOLDER.matcher(token.group()).matches() && found++ < keyColumns.size()) {
                String variable = "key." + found;
                placeholders.put(variable, keyColumns.get(found - 1));
                token.appendReplacement(rewritten, "\\$" + variable + " ");
            } else if (token.group().equals("?")) {
                throw fault("has a ? for which no key column is named.", null);
            }
        }
        if (!keyColumns.isEmpty() && found != keyColumns.size()) {
            throw fault(
                    "has " + found + " \"?\" for the key columns " + keyColumns
                            + ". Write one for each, as in [@id=\"?\"].",
                    null);
        }
        hasUnboundPlaceholder = found > keyColumns.size();
        return token.appendTail(rewritten).toString();
    }

    /** Returns the column that a variable stands for. */
    String columnOf(String variable) {
        return placeholders.getOrDefault(variable, variable);
    }

    boolean hasUnboundPlaceholder() {
        return hasUnboundPlaceholder;
    }

    /** Returns a line for each predicate that depends on the row, saying how it is answered. */
    public List<String> explain() {
        List<String> lines = new ArrayList<>();
        for (PlannedPath path : parts.paths) {
            boolean indexed = path.isAbsolute() || path == expression;
            for (PathOperation operation : path.operations()) {
                if (operation.usesRow()) {
                    indexed &= operation instanceof PathOperation.Key;
                    lines.add((indexed ? "indexed: " : "evaluated for each row: ") + describe(operation));
                }
            }
        }
        if (parts.variables.isEmpty()) {
            lines.add("evaluated once: no column is used");
        } else if (!(expression instanceof PlannedPath)) {
            lines.add("evaluated for each row: the expression around its paths");
        }
        return lines;
    }

    private String describe(PathOperation operation) {
        String jaxen = operation instanceof PathOperation.Key key
                ? key.condition().getText()
                : operation instanceof PathOperation.Filter filter
                        ? filter.condition().getText()
                        : operation instanceof PathOperation.Pick pick
                                ? pick.predicate().getText()
                                : ((PathOperation.Move) operation).step().getText();
        return Pattern.compile("\\$(key\\.\\d+)")
                .matcher(Expressions.abbreviate(jaxen))
                .replaceAll(variable -> Matcher.quoteReplacement("$" + columnOf(variable.group(1))));
    }

    /** Returns an error whose reason goes on from "The path …". */
    public SchemaException fault(String reason, @Nullable Throwable cause) {
        return new SchemaException(null, "The path " + this + " " + reason, cause);
    }

    @Override
    public String toString() {
        return text.isBlank() ? "\"\"" : text.length() > QUOTED_LENGTH ? text.substring(0, QUOTED_LENGTH) + "…" : text;
    }
}
