package dev.espalier.parse.internal.views;

import dev.espalier.DataType;
import dev.espalier.Location;
import dev.espalier.ReadLimits;
import dev.espalier.internal.path.Comparison;
import dev.espalier.internal.path.NodePath;
import dev.espalier.internal.text.Chars;
import dev.espalier.internal.xml.DocumentReader;
import dev.espalier.internal.xml.Limit;
import dev.espalier.internal.xml.Xsi;
import dev.espalier.parse.internal.run.MarkupCapture;
import org.jspecify.annotations.Nullable;

/** Makes the matches of one source and fills in their text, within the limits. */
final class MatchCollector {
    final DocumentReader reader;
    private final @Nullable SchemaDefaults defaults;
    private final ReadLimits limits;
    private final Chars value = new Chars();
    private long bytes;

    MatchCollector(DocumentReader reader, @Nullable SchemaDefaults defaults, ReadLimits limits) {
        this.reader = reader;
        this.defaults = defaults;
        this.limits = limits;
    }

    /** Returns about how much memory all matches so far have taken. */
    long bytes() {
        return bytes;
    }

    /** Returns a match at the reader's start tag. */
    Match match(MatchCell cell, Condition condition) {
        Match match = cell.newMatch(condition);
        if (cell.needsLocation()) {
            Location where = reader.location();
            match.line = where.line();
            match.column = where.column();
        }
        bytes += MatchCell.OVERHEAD;
        return match;
    }

    /** Returns whether the reader's start tag says {@code xsi:nil}. */
    boolean isNil() {
        return Xsi.isNil(reader);
    }

    void append(Match match, Chars piece) {
        if (piece.length() > limits.maxValueSize() - match.length()) {
            throw Limit.VALUE_SIZE.passed(limits, reader.location());
        }
        match.append(piece);
    }

    MarkupCapture newMarkup() {
        return new MarkupCapture(reader, limits);
    }

    void finishMarkup(Match match, Chars xml) {
        match.append(xml);
        bytes += (long) match.length() * Character.BYTES;
    }

    /** Gives the match of an empty element the schema's value, if there is one. */
    void supplyDefault(Match match, ElementFrame frame) {
        String text = defaults == null ? null : defaults.ofElement(frame);
        if (text != null) {
            match.append(value.set(text));
        }
    }

    /** Lends the schema's value for an attribute that the reader's start tag lacks. */
    @Nullable
    Chars defaultOf(PathEdge attribute, ElementFrame frame) {
        String text = defaults == null ? null : defaults.ofAttribute(attribute, frame);
        return text == null ? null : value.set(text);
    }

    /** Deals with the match of an element whose text is complete. */
    void finishText(Match match) {
        PathTarget target = match.cell.target;
        if (target.testsText()) {
            Comparison comparison = target.comparison();
            // As in XPath, an element without text has no text().
            if ((target.path().ownText() && match.length() == 0)
                    || (comparison != null && !comparison.holdsFor(match.text(value)))) {
                return;
            }
            match.cell.add(match);
        }
        if (match.nil && match.text(value).isBlank()) {
            match.dropText();
        } else {
            count(match);
        }
    }

    /** Counts a complete text towards the memory in use, and towards the one value that it may be part of. */
    void count(Match match) {
        bytes += (long) match.length() * Character.BYTES;
        MatchCell cell = match.cell;
        if (cell.whiteSpace != DataType.WhiteSpace.PRESERVE) {
            value.set(cell.whiteSpace.normalize(match.text(value).toString()));
            match.startText();
            match.append(value);
        }
        if (cell.makesOneValue && match.condition.holds()) {
            cell.length += match.length() + 1L;
            if (cell.length - 1 > limits.maxValueSize()) {
                throw Limit.VALUE_SIZE.passed(limits, reader.location());
            }
        }
    }

    /** Lends what a path that ends in {@code name()} or {@code local-name()} makes of a name. */
    Chars name(PathTarget target, String prefix, String localName) {
        return value.set(
                prefix.isEmpty() || target.path().end() == NodePath.End.LOCAL_NAME
                        ? localName
                        : prefix + ":" + localName);
    }

    /** Makes a match of a value that is whole already, if it is wanted and passes the target's comparison. */
    void offer(MatchCell cell, Chars whole, Condition condition) {
        Comparison comparison = cell.target.comparison();
        if (!condition.fails() && cell.wants(condition) && (comparison == null || comparison.holdsFor(whole))) {
            Match match = match(cell, condition);
            if (cell.target.needsText() && comparison == null) {
                match.startText();
                match.append(whole);
                count(match);
            }
            cell.add(match);
        }
    }
}
