package dev.espalier.files.internal.jsonl;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.espalier.Column;
import dev.espalier.Group;
import dev.espalier.ValueType;
import dev.espalier.files.internal.table.LineEncoder;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.io.JsonStringEncoder;

/** Writes each row as a JSON object on a line of its own. Null cells are left out, as most of a wide group's are. */
public final class JsonLinesEncoder extends LineEncoder {
    /** A number as XML Schema spells it, in the parts that JSON allows: sign, whole, fraction and exponent. */
    private static final Pattern NUMBER = Pattern.compile("(?:\\+|(-))?0*(\\d*)(?:(\\.\\d+)|\\.)?([eE][-+]?\\d+)?");

    /** How each ASCII character stands in a string. */
    private static final byte[][] ESCAPED = IntStream.range(0, 128)
            .mapToObj(c -> JsonStringEncoder.getInstance().quoteAsUTF8(Character.toString(c)))
            .toArray(byte[][]::new);

    /** What stands before a column's values, from the comma on. */
    private static final class Member {
        final byte[] opening;
        final boolean isString;
        final boolean maySpellOtherwise;

        Member(Column column) {
            ValueType type = column.type().valueType();
            isString = !type.isNumeric() && type != ValueType.BOOLEAN;
            maySpellOtherwise = type.isNumeric() && type != ValueType.INT && type != ValueType.LONG;
            String name = new String(JsonStringEncoder.getInstance().quoteAsUTF8(column.name()), UTF_8);
            opening = (",\"" + name + (isString ? "\":\"" : "\":")).getBytes(UTF_8);
        }
    }

    private final Matcher number = NUMBER.matcher("");
    private final Map<Group, @Nullable Member[]> byGroup = new HashMap<>();
    private @Nullable Member[] members = {};

    public JsonLinesEncoder(OutputStream out) {
        super(out, unsigned -> unsigned < ESCAPED.length && ESCAPED[unsigned].length > 1);
    }

    @Override
    protected void begin(Group group) {
        members =
                byGroup.computeIfAbsent(group, any -> new Member[group.columns().size()]);
    }

    private Member member(int column) {
        return Objects.requireNonNull(members[column]);
    }

    @Override
    protected boolean prepare(Group group, int column) {
        if (members[column] == null) {
            members[column] = new Member(group.columns().get(column));
        }
        return member(column).isString;
    }

    @Override
    protected void line(int first) throws IOException {
        put('{');
        for (int cell = first; cell != END; cell = after(cell)) {
            Member member = member(column(cell));
            put(member.opening, cell == first ? 1 : 0, member.opening.length);
            int start = cells.start(cell);
            int end = cells.start(cell + 1);
            if (hasSpecial(cell)) {
                escape(start, end);
            } else if (member.maySpellOtherwise && !isPlain(cells.bytes(), start, end)) {
                respell(new String(cells.bytes(), start, end - start, US_ASCII));
            } else {
                put(cells.bytes(), start, end);
            }
            if (member.isString) {
                put('"');
            }
        }
        put('}');
        put('\n');
    }

    private void escape(int start, int end) throws IOException {
        int from = start;
        for (int at; (at = nextSpecial(from, end)) < end; from = at + 1) {
            put(cells.bytes(), from, at);
            byte[] escaped = ESCAPED[cells.bytes()[at]];
            put(escaped, 0, escaped.length);
        }
        put(cells.bytes(), from, end);
    }

    /** Returns true for most numbers that JSON spells as XML does, without the cost of the pattern. */
    private static boolean isPlain(byte[] text, int start, int end) {
        int first = text[start] == '-' ? start + 1 : start;
        int at = first;
        while (at < end && isDigit(text[at])) {
            at++;
        }
        return at > first
                && (text[first] != '0' || at == first + 1)
                && (at == end || (text[at] == '.' && at + 1 < end && isDigit(text[at + 1])));
    }

    private static boolean isDigit(byte c) {
        return c >= '0' && c <= '9';
    }

    /** Keeps the digits as they were written. JSON has no INF or NaN, so those are strings. */
    private void respell(String text) throws IOException {
        byte[] json = (number.reset(text).matches()
                        ? part(1) + (part(2).isEmpty() ? "0" : part(2)) + part(3) + part(4)
                        : '"' + text + '"')
                .getBytes(US_ASCII);
        put(json, 0, json.length);
    }

    private String part(int group) {
        return Objects.toString(number.group(group), "");
    }
}
