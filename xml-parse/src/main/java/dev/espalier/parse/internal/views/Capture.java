package dev.espalier.parse.internal.views;

import static java.util.Objects.requireNonNull;

import dev.espalier.internal.text.Chars;
import org.jspecify.annotations.Nullable;

/** Makes each element at which a path ends a match, and gathers its text. */
final class Capture extends Task {
    /** The next capture of the same frame. */
    final @Nullable Capture sibling;

    /** The next capture that wants the same text, in this frame or one above. */
    private final @Nullable Capture outer;

    private final Frame frame;
    private final Target target;
    private final Origin origin;
    private final Gate gate;
    private final boolean defaulted;
    private final int ownTextDepth;
    private final Tools tools;
    private final Collector collector;

    /** Where the paths of a nested row start, if the match is one. */
    @Nullable
    Origin nested;

    /** The match whose element is being read. */
    private @Nullable Match open;

    Capture(Frame frame, Target target, Seeker seeker, boolean defaulted, Tools tools) {
        this.frame = frame;
        this.sibling = frame.captures;
        this.outer = frame.textTakers;
        this.target = target;
        this.origin = seeker.origin();
        this.gate = seeker.gate();
        this.defaulted = defaulted;
        this.ownTextDepth = target.ownText() ? frame.depth : -1;
        this.tools = tools;
        this.collector = tools.collector();
    }

    @Override
    void run() {
        Condition condition = gate.condition;
        if (condition.fails()) {
            return;
        }
        Cell cell = origin.cell(target);
        if (!cell.wants(condition)) {
            return;
        }
        Match match = collector.match(cell, condition);
        if (target.needsText() || nested != null) {
            match.nil = collector.isNil();
            match.unfinished = true;
            open = match;
        }
        if (target.needsText()) {
            match.startText();
        }
        if (!target.testsText() && !(nested != null && match.nil)) {
            cell.add(match);
        }
        if (nested != null) {
            Scope used = match.nested != null ? match.nested : tools.spares().take(nested.level);
            match.nested = nested.open(used, origin.isNext() && condition.holds() && !match.nil && !cell.isWaiting());
        }
    }

    boolean isOpen() {
        return open != null;
    }

    /** Adds the text of an element at some depth to the match of this capture, and of all outer ones. */
    void append(Chars piece, int depth) {
        for (Capture capture = this; capture != null; capture = capture.outer) {
            if (capture.open != null && (capture.ownTextDepth < 0 || capture.ownTextDepth == depth)) {
                collector.append(capture.open, piece);
            }
        }
    }

    /** Finishes the match at the end tag, and returns whether anyone may be waiting for it. */
    boolean finish() {
        Match match = open;
        if (match == null) {
            return false;
        }
        open = null;
        match.unfinished = false;
        if (match.hasText()) {
            if (match.length() == 0 && defaulted && !match.nil) {
                collector.supplyDefault(match, frame);
            }
            collector.finishText(match);
        }
        if (nested != null) {
            makeAhead(match);
        }
        return match.cell.awaited;
    }

    /** Makes a nested object now if it can, since a large object would otherwise keep a scope for each of its elements. */
    private void makeAhead(Match match) {
        Scope scope = match.nested;
        if (scope != null && scope.isNext && scope.isDecided()) {
            match.made = tools.writer().objects().make(requireNonNull(target.nested()), scope);
            match.nested = null;
            tools.spares().add(scope);
        }
    }
}
