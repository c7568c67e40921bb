package dev.espalier.parse.internal.views;

import dev.espalier.Location;
import dev.espalier.ReadLimits;
import dev.espalier.internal.text.Chars;
import dev.espalier.internal.xml.DocumentReader;
import dev.espalier.internal.xml.Limit;
import java.util.Arrays;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Turns the elements and attributes at which paths end into matches, and gathers their text. */
final class Collector {
    private final DocumentReader reader;
    private final ReadLimits limits;
    private final Chars value = new Chars();

    /** All the text since the outermost element whose value is wanted began. */
    private char[] text = new char[64];

    private int length;
    private int capturing;
    private long bytes;

    Collector(DocumentReader reader, ReadLimits limits) {
        this.reader = reader;
        this.limits = limits;
    }

    /** Returns whether an open element's value is wanted, so that nothing may be skipped. */
    boolean isCapturing() {
        return capturing > 0;
    }

    /** Returns about how much memory all matches so far have taken. */
    long bytes() {
        return bytes;
    }

    /** Takes the element at whose start tag the reader is, and returns its match unless that cannot matter. */
    @Nullable
    Match element(Target target, Scope scope, Condition condition, Frame frame, boolean defaulted) {
        Cell cell = scope.cell(target);
        if (!cell.wants(condition)) {
            return null;
        }
        Match match = match(cell, condition);
        if (target.needsText() || target.nested() != null) {
            if (frame.captured == null) {
                frame.textStart = length;
                frame.nil = reader.attributeCount() > 0 && isNil();
            }
            match.unfinished = true;
            match.defaulted = defaulted;
            match.alongside = frame.captured;
            frame.captured = match;
            capturing += target.needsText() ? 1 : 0;
        }
        if (target.literal() == null && !(target.nested() != null && frame.nil)) {
            cell.add(match);
        }
        return match;
    }

    private boolean isNil() {
        String nil = Defaults.instanceAttribute(reader, "nil");
        return "true".equals(nil) || "1".equals(nil);
    }

    void attribute(Target target, Scope scope, Condition condition, Chars given) {
        Cell cell = scope.cell(target);
        if (cell.wants(condition)
                && (target.literal() == null || target.literal().contentEquals(given))) {
            Match match = match(cell, condition);
            if (target.needsText() && target.literal() == null) {
                keep(match, given);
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

    private void keep(Match match, Chars given) {
        match.setText(given);
        bytes += (long) given.length() * Character.BYTES;
        Cell cell = match.cell;
        if ((cell.target.pick() == Pick.JOINED || cell.target.pick() == Pick.LIST) && match.condition.holds()) {
            cell.length += given.length() + 1L;
            if (cell.length - 1 > limits.maxValueSize()) {
                throw Limit.VALUE_SIZE.passed(limits, reader.location());
            }
        }
    }

    void append(Chars piece) {
        int needed = length + piece.length();
        if (piece.length() > limits.maxValueSize() - length) {
            throw Limit.VALUE_SIZE.passed(limits, reader.location());
        }
        if (needed > text.length) {
            text = Arrays.copyOf(text, (int) Math.max(needed, Math.min(text.length * 2L, limits.maxValueSize())));
        }
        System.arraycopy(piece.buffer(), piece.start(), text, length, piece.length());
        length = needed;
    }

    /**
     * Finishes the matches of an element at its end tag, and returns whether anyone may be waiting for one of them. The
     * supplier is asked for the value of an empty element.
     */
    boolean finish(Frame frame, Supplier<@Nullable String> byDefault) {
        boolean awaited = false;
        for (Match match = frame.captured; match != null; match = match.alongside) {
            Target target = match.cell.target;
            match.unfinished = false;
            awaited |= match.cell.awaited;
            if (!target.needsText()) {
                continue;
            }
            capturing--;
            String fallback = length == frame.textStart && match.defaulted && !frame.nil ? byDefault.get() : null;
            Chars own = fallback == null ? value.set(text, frame.textStart, length) : value.set(fallback);
            if (target.literal() != null) {
                if (target.literal().contentEquals(own)) {
                    match.cell.add(match);
                }
            } else if (!frame.nil || !own.isBlank()) {
                keep(match, own);
            }
        }
        frame.captured = null;
        if (capturing == 0) {
            length = 0;
        }
        return awaited;
    }
}
