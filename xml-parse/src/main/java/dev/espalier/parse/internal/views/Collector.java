package dev.espalier.parse.internal.views;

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
        Match match = match(target, cell, condition);
        if (target.needsText() || target.nested() != null) {
            match.unfinished = true;
            if (frame.captures.isEmpty()) {
                frame.textStart = length;
                frame.nil = isNil();
            }
            frame.captures.add(new Frame.Capture(target, cell, match, defaulted));
            capturing += target.needsText() ? 1 : 0;
        }
        if (target.literal() == null && !(target.nested() != null && frame.nil)) {
            cell.add(match);
        }
        return match;
    }

    private boolean isNil() {
        String nil = reader.attributeCount() == 0 ? null : Defaults.instanceAttribute(reader, "nil");
        return "true".equals(nil) || "1".equals(nil);
    }

    void attribute(Target target, Scope scope, Condition condition, Chars value) {
        Cell cell = scope.cell(target);
        if (cell.wants(condition)
                && (target.literal() == null || target.literal().contentEquals(value))) {
            Match match = match(target, cell, condition);
            if (target.needsText() && target.literal() == null) {
                keep(target, cell, match, Arrays.copyOfRange(value.buffer(), value.start(), value.end()));
            }
            cell.add(match);
        }
    }

    private Match match(Target target, Cell cell, Condition condition) {
        Match match = new Match(condition);
        if (target.isTyped() || cell.sealed || (target.pick() == Pick.ONLY && !cell.isUntouched())) {
            match.location = reader.location();
        }
        bytes += Cell.OVERHEAD;
        return match;
    }

    private void keep(Target target, Cell cell, Match match, char[] value) {
        match.text = value;
        bytes += (long) value.length * Character.BYTES;
        if ((target.pick() == Pick.JOINED || target.pick() == Pick.LIST) && match.condition.holds()) {
            cell.length += value.length + 1L;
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

    /** Finishes the matches of an element at its end tag. The supplier is asked for the value of an empty one. */
    void finish(Frame frame, Supplier<@Nullable String> byDefault) {
        char[] own = null;
        for (int i = 0; i < frame.captures.size(); i++) {
            Frame.Capture capture = frame.captures.get(i);
            Target target = capture.target();
            capture.match().unfinished = false;
            if (!target.needsText()) {
                continue;
            }
            capturing--;
            own = own != null ? own : Arrays.copyOfRange(text, frame.textStart, length);
            String fallback = own.length == 0 && capture.defaulted() && !frame.nil ? byDefault.get() : null;
            char[] value = fallback == null ? own : fallback.toCharArray();
            if (target.literal() != null) {
                if (target.literal().contentEquals(new Chars().set(value, 0, value.length))) {
                    capture.cell().add(capture.match());
                }
            } else if (!frame.nil || !new Chars().set(value, 0, value.length).isBlank()) {
                keep(target, capture.cell(), capture.match(), value);
            }
        }
        frame.captures.clear();
        if (capturing == 0) {
            length = 0;
        }
    }
}
