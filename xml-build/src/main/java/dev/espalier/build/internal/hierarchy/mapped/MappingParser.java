package dev.espalier.build.internal.hierarchy.mapped;

import dev.espalier.Location;
import dev.espalier.SyntaxException;
import dev.espalier.internal.text.Messages;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reads a mapping file: a version, then {@code at} lines, each followed by lines of {@code path = value}. */
public final class MappingParser {
    private static final String VERSION = "espalier-mapping 1";
    private static final Set<String> KEYWORDS = Set.of("from", "on", "by");
    private static final Pattern TOKEN = Pattern.compile(
            "\\G[\\s\\h]*+(?:(#.*|$)|\"([^\"]*+(?:\"\"[^\"]*+)*+)\"|`([^`]*+)`|([=,()])|((?:text\\(\\)|[^\\s\\h=,()\"`])++))");

    private enum Kind {
        WORD,
        QUOTED_NAME,
        TEXT,
        SIGN
    }

    private record Token(Kind kind, String text) {}

    private final Queue<Token> tokens = new ArrayDeque<>();
    private final Location line;

    private MappingParser(String text, Location line) {
        this.line = line;
        Matcher token = TOKEN.matcher(text);
        while (true) {
            if (!token.find()) {
                throw error("A quote is not closed.");
            } else if (token.group(1) != null) {
                return;
            } else if (token.group(2) != null) {
                tokens.add(new Token(Kind.TEXT, token.group(2).replace("\"\"", "\"")));
            } else if (token.group(3) != null) {
                tokens.add(new Token(Kind.QUOTED_NAME, token.group(3)));
            } else {
                tokens.add(
                        token.group(4) != null
                                ? new Token(Kind.SIGN, token.group(4))
                                : new Token(Kind.WORD, token.group(5)));
            }
        }
    }

    /**
     * Returns the sections of a file.
     *
     * @throws SyntaxException naming the line at fault
     */
    public static List<SectionSpec> parse(String text, String source) {
        List<SectionSpec> sections = new ArrayList<>();
        boolean versioned = false;
        long number = 0;
        for (String content :
                (text.startsWith("\uFEFF") ? text.substring(1) : text).lines().toList()) {
            Location line = new Location(source, ++number, 0, "");
            MappingParser parser = new MappingParser(content, line);
            if (!parser.tokens.isEmpty() && versioned) {
                parser.statement(sections);
            } else if (!parser.tokens.isEmpty()) {
                parser.version();
                versioned = true;
            }
        }
        if (sections.isEmpty()) {
            throw new SyntaxException(
                    Location.of(source),
                    "The mapping is empty. It needs the line \"" + VERSION + "\" and an \"at\" line.",
                    null);
        }
        return sections;
    }

    private void version() {
        String found = tokens.stream().map(Token::text).collect(Collectors.joining(" "));
        if (!found.equals(VERSION)) {
            throw error("A mapping for this release starts with the line \"" + VERSION + "\", found "
                    + Messages.quote(found) + ".");
        }
    }

    private void statement(List<SectionSpec> sections) {
        String first = name("a path or \"at\"");
        if (accept(Kind.SIGN, "=")) {
            if (sections.isEmpty()) {
                throw error("A value needs an \"at\" line before it, such as \"at /Document\".");
            }
            int last = sections.size() - 1;
            sections.set(last, sections.get(last).with(new SectionSpec.Assignment(first, formula(), line)));
        } else if (first.equals("at")) {
            sections.add(section());
        } else {
            throw expected("\"=\" after the path " + Messages.quote(first));
        }
        if (!tokens.isEmpty()) {
            throw error("Expected the end of the line, found "
                    + Messages.quote(tokens.element().text())
                    + ". Put a constant in \"double quotes\", and a name with spaces in `backticks`.");
        }
    }

    private SectionSpec section() {
        SectionSpec section = SectionSpec.at(name("a path"), line);
        if (accept(Kind.WORD, "from")) {
            section = section.from(name("a table's name"));
        }
        if (accept(Kind.WORD, "on")) {
            do {
                String key = name("a column");
                section = section.on(key, accept(Kind.SIGN, "=") ? name("a column of the parent's table") : key);
            } while (accept(Kind.SIGN, ","));
        }
        List<String> by = new ArrayList<>();
        if (accept(Kind.WORD, "by")) {
            do {
                by.add(name("a column"));
            } while (accept(Kind.SIGN, ","));
        }
        if (!tokens.isEmpty() && KEYWORDS.contains(tokens.element().text())) {
            throw error("Write the parts in this order: at PATH from TABLE on KEYS by COLUMNS.");
        }
        return section.by(by);
    }

    private Formula formula() {
        if (!tokens.isEmpty() && tokens.element().kind() == Kind.TEXT) {
            return new Formula.Constant(tokens.remove().text());
        }
        String name = name("a column, a \"constant\", count(...) or sum(...)");
        if (!accept(Kind.SIGN, "(")) {
            return new Formula.Column(name);
        }
        if (!name.equals("count") && !name.equals("sum")) {
            throw error("There is no function " + Messages.quote(name) + ". Use count(TABLE) or sum(TABLE, COLUMN).");
        }
        String rows = name("a table's name");
        if (name.equals("sum") && !accept(Kind.SIGN, ",")) {
            throw expected("a comma, as in sum(TABLE, COLUMN)");
        }
        Formula total = new Formula.Total(rows, name.equals("sum") ? name("a column") : null);
        if (!accept(Kind.SIGN, ")")) {
            throw expected("\")\"");
        }
        return total;
    }

    private boolean accept(Kind kind, String text) {
        boolean found = new Token(kind, text).equals(tokens.peek());
        if (found) {
            tokens.remove();
        }
        return found;
    }

    private String name(String wanted) {
        Token token = tokens.peek();
        if (token == null || token.kind() == Kind.SIGN || token.kind() == Kind.TEXT) {
            throw expected(wanted);
        }
        return tokens.remove().text();
    }

    private SyntaxException expected(String wanted) {
        return error("Expected " + wanted + ", found "
                + (tokens.isEmpty()
                        ? "the end of the line"
                        : Messages.quote(tokens.element().text())) + ".");
    }

    private SyntaxException error(String reason) {
        return new SyntaxException(line, reason, null);
    }
}
