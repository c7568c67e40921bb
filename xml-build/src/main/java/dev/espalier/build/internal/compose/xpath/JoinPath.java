package dev.espalier.build.internal.compose.xpath;

import dev.espalier.SchemaException;
import dev.espalier.internal.path.XPaths;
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
    private static final Pattern TOKEN = Pattern.compile("\"[^\"]*+\"|'[^']*+'|\\[\\s*+\\?\\s*+]|[?()\\[\\]]");

    final Expr expression;
    final PathFactory parts = new PathFactory();
    private final String text;
    private final Map<String, String> placeholders = new HashMap<>();
    private int found;

    /**
     * Parses a path whose {@code "?"} placeholders, if there are key columns, stand for those in order, or all for the only one.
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

        Matcher token = TOKEN.matcher(text);
        while (token.find()) {
            nesting += "([".contains(token.group()) ? 1 : ")]".contains(token.group()) ? -1 : 0;
            if (nesting > MAX_NESTING) {
                throw fault("nests more than " + MAX_NESTING + " brackets deep. Simplify it.", null);
            }
            String part = token.group();
            if (part.contains("?") && !keyColumns.isEmpty()) {
                token.appendReplacement(rewritten, Matcher.quoteReplacement(bound(part, keyColumns)));
            } else if (part.contains("?") && !isLiteral(part)) {
                throw fault("has a ? for which no key column is named.", null);
            }
        }
        if (found < keyColumns.size() || (found > keyColumns.size() && keyColumns.size() > 1)) {
            throw fault(
                    "has " + found + " \"?\" for the key columns " + keyColumns
                            + ". Write one for each, as in [@id=\"?\"].",
                    null);
        }

        return token.appendTail(rewritten).toString();
    }

    private static boolean isLiteral(String token) {
        return token.startsWith("\"") || token.startsWith("'");
    }

    /** Puts variables for the placeholders of a token: a bare one, a position, or any number in a literal. */
    private String bound(String token, List<String> keyColumns) {
        if (!isLiteral(token)) {
            return token.equals("?") ? nextVariable(keyColumns) : "[number(" + nextVariable(keyColumns) + ")]";
        }
        String quote = token.substring(0, 1);
        String parts = Pattern.compile("\\?")
                .matcher(token)
                .replaceAll(any -> Matcher.quoteReplacement(quote + "," + nextVariable(keyColumns) + "," + quote));
        return token.length() == 3 ? parts.substring(3, parts.length() - 3) : "concat(" + parts + ")";
    }

    private String nextVariable(List<String> keyColumns) {
        String variable = "key." + (Math.min(found++, keyColumns.size() - 1) + 1);
        placeholders.put(variable, keyColumns.get(Math.min(found, keyColumns.size()) - 1));
        return "$" + variable + " ";
    }

    /** Returns the column that a variable stands for. */
    String columnOf(String variable) {
        return placeholders.getOrDefault(variable, variable);
    }

    boolean hasUnboundPlaceholder() {
        return found == 0 && text.contains("?");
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
