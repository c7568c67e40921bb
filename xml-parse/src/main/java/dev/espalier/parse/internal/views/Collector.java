package dev.espalier.parse.internal.views;

import dev.espalier.Location;
import dev.espalier.ReadLimits;
import dev.espalier.internal.text.Chars;
import dev.espalier.internal.xml.DocumentReader;
import dev.espalier.internal.xml.Limit;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Turns the elements and attributes at which paths end into matches, and gathers their text. */
final class Collector {
    private final DocumentReader reader;
    private final NameBindings names;
    private final @Nullable Defaults defaults;
    private final ReadLimits limits;
    private final Chars value = new Chars();

    /** The matches whose elements are still being read, the outermost first. */
    private Match[] open = new Match[4];

    private int openCount;
    private int capturing;
    private long bytes;

    Collector(DocumentReader reader, NameBindings names, @Nullable Defaults defaults, ReadLimits limits) {
        this.names = names;
        this.defaults = defaults;
        this.reader = reader;
        this.limits = limits;
    }

    /** Returns whether an open element's value is wanted, so that nothing may be skipped. */
    boolean isCapturing() {
        return capturing > 0;
    }

    int openMatches() {
        return openCount;
    }

    /** Returns about how much memory all matches so far have taken. */
    long bytes() {
        return bytes;
    }

    /** Takes the element at whose start tag the reader is, and returns its match unless that cannot matter. */
    @Nullable
    Match element(Target target, Scope scope, Condition condition, boolean defaulted) {
        Cell cell = scope.cell(target);
        if (!cell.wants(condition)) {
            return null;
        }
        Match match = match(cell, condition);
        if (target.needsText() || target.nested() != null) {
            match.nil = reader.attributeCount() > 0 && isNil();
            match.unfinished = true;
            match.defaulted = defaulted;
            if (openCount == open.length) {
                open = Arrays.copyOf(open, openCount * 2);
            }
            open[openCount++] = match;
        }
        if (target.needsText()) {
            match.startText();
            capturing++;
        }
        if (target.literal() == null && !(target.nested() != null && match.nil)) {
            cell.add(match);
        }
        return match;
    }

    private boolean isNil() {
        String nil = Defaults.instanceAttribute(reader, "nil");
        return "true".equals(nil) || "1".equals(nil);
    }

    /** Takes the attributes of the reader's start tag that an edge leads to, or else the schema's default. */
    void attributes(Edge edge, Scope scope, Condition condition) {
        boolean found = false;
        for (int i = 0; i < reader.attributeCount(); i++) {
            if (edge.takes(reader.attributeLocalName(i))) {
                Condition named = names.test(edge, reader.attributeNamespace(i), "");
                if (!named.fails()) {
                    found = true;
                    offer(edge, scope, condition.and(named), reader.attributeValue(i));
                }
            }
        }
        String byDefault = !found && edge.step.defaulted() && defaults != null ? defaults.ofAttribute(edge) : null;
        if (byDefault != null) {
            offer(edge, scope, condition, value.set(byDefault));
        }
    }

    private void offer(Edge edge, Scope scope, Condition condition, Chars given) {
        for (Target target : edge.target.targets) {
            attribute(target, scope, condition, given);
        }
    }

    private void attribute(Target target, Scope scope, Condition condition, Chars given) {
        Cell cell = scope.cell(target);
        if (cell.wants(condition)
                && (target.literal() == null || target.literal().contentEquals(given))) {
            Match match = match(cell, condition);
            if (target.needsText() && target.literal() == null) {
                match.startText();
                match.append(given);
                count(match);
            }
            cell.add(match);
        }
    }

    private Match match(Cell cell, Condition condition) {
        Match match = cell.newMatch(condition);
        if (cell.needsLocation()) {
            Location where = reader.location();
            match.line = where.line();
            match.column = where.column();
        }
        bytes += Cell.OVERHEAD;
        return match;
    }

    private void count(Match match) {
        bytes += (long) match.length() * Character.BYTES;
        Cell cell = match.cell;
        if (cell.makesOneValue && match.condition.holds()) {
            cell.length += match.length() + 1L;
            if (cell.length - 1 > limits.maxValueSize()) {
                throw Limit.VALUE_SIZE.passed(limits, reader.location());
            }
        }
    }

    /** Moves from the start tag of an element that no path enters to its end tag, keeping any text that is wanted. */
    void passContent() {
        if (!isCapturing()) {
            reader.skipElement();
            return;
        }
        for (int depth = 1; depth > 0; ) {
            int event = reader.next();
            if (event == DocumentReader.TEXT) {
                append(reader.text());
            }
            depth += event == DocumentReader.START ? 1 : event == DocumentReader.END ? -1 : 0;
        }
    }

    void append(Chars piece) {
        for (int i = openCount - 1, left = capturing; left > 0; i--) {
            Match match = open[i];
            if (match.hasText()) {
                left--;
                if (piece.length() > limits.maxValueSize() - match.length()) {
                    throw Limit.VALUE_SIZE.passed(limits, reader.location());
                }
                match.append(piece);
            }
        }
    }

    /** Finishes all but some open matches at an end tag, and returns whether anyone may be waiting for one of them. */
    boolean finish(int remaining) {
        boolean awaited = false;
        while (openCount > remaining) {
            Match match = open[--openCount];
            match.unfinished = false;
            awaited |= match.cell.awaited;
            if (match.hasText()) {
                capturing--;
                finishText(match);
            }
        }
        return awaited;
    }

    private void finishText(Match match) {
        String fallback =
                match.length() == 0 && match.defaulted && !match.nil && defaults != null ? defaults.ofElement() : null;
        if (fallback != null) {
            match.append(value.set(fallback));
        }
        String literal = match.cell.target.literal();
        if (literal != null) {
            if (literal.contentEquals(match.text(value))) {
                match.cell.add(match);
            }
        } else if (match.nil && match.text(value).isBlank()) {
            match.dropText();
        } else {
            count(match);
        }
    }
}
