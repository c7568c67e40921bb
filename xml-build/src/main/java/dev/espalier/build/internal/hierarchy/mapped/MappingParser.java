package dev.espalier.build.internal.hierarchy.mapped;

import dev.espalier.EspalierException;
import dev.espalier.Location;
import dev.espalier.OutputOptions;
import dev.espalier.Setting;
import dev.espalier.Settings;
import dev.espalier.SyntaxException;
import dev.espalier.build.internal.values.Formula;
import dev.espalier.internal.text.Messages;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads a mapping file: a version, then {@code at} lines, each followed by lines such as {@code path = value}. */
public final class MappingParser {
    /** A file's sections, and the settings of its documents' head. */
    public record Parsed(List<SectionSpec> sections, Settings head) {}

    static final String VERSION = "espalier-mapping 2";

    /** Every line that the first version allows still means the same. */
    private static final Set<String> VERSIONS = Set.of("espalier-mapping 1", VERSION);

    private static final Set<Setting> HEAD = EnumSet.range(Setting.XML_VERSION, Setting.SCHEMA_LOCATION);
    private static final int DEEPEST_VALUE = 100;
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
    private int operations;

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
    public static Parsed parse(String text, String source) {
        List<SectionSpec> sections = new ArrayList<>();
        Settings head = Settings.NONE;
        boolean versioned = false;
        long number = 0;
        for (String content :
                (text.startsWith("\uFEFF") ? text.substring(1) : text).lines().toList()) {
            Location line = new Location(source, ++number, 0, "");
            MappingParser parser = new MappingParser(content, line);
            if (!parser.tokens.isEmpty() && versioned) {
                head = parser.line(sections, head);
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
        return new Parsed(sections, head);
    }

    private void version() {
        String found = tokens.stream().map(Token::text).collect(Collectors.joining(" "));
        if (!VERSIONS.contains(found)) {
            throw error("A mapping for this release starts with the line \"" + VERSION + "\", found "
                    + Messages.quote(found) + ".");
        }
    }

    /** Adds a line to the sections, or returns the head with it. */
    private Settings line(List<SectionSpec> sections, Settings head) {
        Settings next = head;
        try {
            String first = name("a path or \"at\"");
            boolean assigns = accept(Kind.SIGN, "=");
            if (assigns && first.matches("@xsi:(s|noNamespaceS)chemaLocation")) {
                next = with(head, Setting.SCHEMA_LOCATION);
            } else if (!assigns && first.equals("head")) {
                next = with(head, headSetting());
            } else if (!assigns && first.equals("at")) {
                sections.add(section());
            } else {
                SectionSpec.Statement statement =
                        assigns ? new SectionSpec.Assignment(first, value(), line) : statement(first);
                if (sections.isEmpty()) {
                    throw error((assigns ? "A value" : "This line")
                            + " needs an \"at\" line before it, such as \"at /Document\".");
                }
                sections.set(
                        sections.size() - 1, sections.get(sections.size() - 1).with(statement));
            }
        } catch (IllegalArgumentException | EspalierException e) {
            throw e instanceof SyntaxException located
                    ? located
                    : new SyntaxException(line, String.valueOf(e.getMessage()), e);
        }
        if (!tokens.isEmpty()) {
            throw error("Expected the end of the line, found "
                    + Messages.quote(tokens.element().text())
                    + ". Put a constant in \"double quotes\", and a name with spaces in `backticks`.");
        }
        return next;
    }

    private Setting headSetting() {
        String name = name("a part of the head");
        return Setting.find(name)
                .filter(HEAD::contains)
                .orElseThrow(() -> error("The head has no " + Messages.quote(name) + ". Use one of "
                        + HEAD.stream().map(each -> each.spelled("-")).collect(Collectors.joining(", ")) + "."));
    }

    private Settings with(Settings head, Setting setting) {
        Settings more = head.with(
                setting,
                Stream.concat(head.all(setting).stream(), Stream.of(text("its value")))
                        .toList());
        if (setting != Setting.DOCTYPE_PUBLIC) {
            var unused = more.applyTo(OutputOptions.DEFAULT);
        }
        return more;
    }

    private SectionSpec.Statement statement(String first) {
        if (first.equals("nest")) {
            String path = name("a path");
            require(Kind.WORD, "on", "\"on\", as in nest PATH on parent_id = id");
            return new SectionSpec.Nest(path, keys(), line);
        } else if (!first.equals("file")) {
            throw expected("\"=\" after the path " + Messages.quote(first));
        } else if (accept(Kind.WORD, "name")) {
            return new SectionSpec.FileName(value(), line);
        } else if (accept(Kind.WORD, "repeat")) {
            return new SectionSpec.FileRepeat(line);
        }
        require(Kind.WORD, "limit", "\"name\", \"limit\", \"repeat\" or \"=\" after \"file\"");
        if (tokens.isEmpty() || !tokens.element().text().matches("[1-9]\\d{0,8}")) {
            throw expected("a number of rows, from 1");
        }
        return new SectionSpec.FileLimit(Integer.parseInt(tokens.remove().text()), line);
    }

    private SectionSpec section() {
        SectionSpec section = SectionSpec.at(name("a path"), line);
        if (accept(Kind.WORD, "from")) {
            section = section.from(name("a table's name"));
        }
        if (accept(Kind.WORD, "on")) {
            section = section.on(keys());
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

    private SectionSpec.Keys keys() {
        SectionSpec.Keys keys = SectionSpec.Keys.NONE;
        do {
            String key = name("a column");
            keys = keys.and(key, accept(Kind.SIGN, "=") ? name("a column of the parent's table") : key);
        } while (accept(Kind.SIGN, ","));
        return keys;
    }

    /** Reads alternatives, each an operand with what is done to it. */
    private Formula value() {
        Formula value = operand();
        while (true) {
            if (++operations > DEEPEST_VALUE) {
                throw error("The value has more than " + DEEPEST_VALUE + " parts. Work it out in the table.");
            } else if (accept(Kind.WORD, "as")) {
                value = accept(Kind.WORD, "cdata")
                        ? new Formula.CData(value)
                        : new Formula.Printed(value, text("cdata, or a pattern"));
            } else if (accept(Kind.WORD, "from")) {
                value = new Formula.Parsed(value, text("a pattern"));
            } else if (accept(Kind.WORD, "when")) {
                value = new Formula.Conditional(value, Formula.Computed.of(text("a condition")));
            } else {
                return accept(Kind.WORD, "or") ? new Formula.Fallback(value, value()) : value;
            }
        }
    }

    private Formula operand() {
        if (!tokens.isEmpty() && tokens.element().kind() == Kind.TEXT) {
            return new Formula.Constant(tokens.remove().text());
        }
        Formula inner;
        if (++operations <= DEEPEST_VALUE && accept(Kind.SIGN, "(")) {
            inner = value();
        } else {
            String name = name("a column, a \"constant\", count(...), sum(...) or xpath(...)");
            if (operations > DEEPEST_VALUE || !accept(Kind.SIGN, "(")) {
                return new Formula.Column(name, false);
            }
            inner = call(name);
        }
        require(Kind.SIGN, ")", "\")\"");
        return inner;
    }

    private Formula call(String function) {
        return switch (function) {
            case "xpath" -> Formula.Computed.of(text("an expression"));
            case "count" -> new Formula.Total(name("a table's name"), null);
            case "sum" -> {
                String rows = name("a table's name");
                require(Kind.SIGN, ",", "a comma, as in sum(TABLE, COLUMN)");
                yield new Formula.Total(rows, value());
            }
            default ->
                throw error("There is no function " + Messages.quote(function)
                        + ". Use count(TABLE), sum(TABLE, COLUMN), or xpath(\"...\") with a function of XPath.");
        };
    }

    private String text(String wanted) {
        if (tokens.isEmpty() || tokens.element().kind() != Kind.TEXT) {
            throw expected(wanted + " in \"double quotes\"");
        }
        return tokens.remove().text();
    }

    private void require(Kind kind, String text, String wanted) {
        if (!accept(kind, text)) {
            throw expected(wanted);
        }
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
