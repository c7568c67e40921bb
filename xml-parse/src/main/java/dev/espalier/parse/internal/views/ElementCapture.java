package dev.espalier.parse.internal.views;

import static java.util.Objects.requireNonNull;

import dev.espalier.DataType;
import dev.espalier.internal.xml.DocumentReader;
import dev.espalier.parse.internal.objects.ClassRule;
import dev.espalier.parse.internal.run.MarkupCapture;
import org.jspecify.annotations.Nullable;

/** Makes each element at which a path ends a match, and gathers its text. */
final class ElementCapture implements Runnable {
    /** The next capture of the same frame. */
    final @Nullable ElementCapture sibling;

    /** The next capture that wants the same text, in this frame or one above. */
    private final @Nullable ElementCapture outer;

    private final ElementFrame frame;
    private final PathTarget target;
    private final LevelOrigin origin;
    private final Gate gate;
    private final boolean defaulted;
    private final int ownTextDepth;
    private final ViewContext context;
    private final MatchCollector collector;

    /** Where the paths of a nested row start, if the match is one. */
    @Nullable
    LevelOrigin nested;

    /** The match whose element is being read. */
    private @Nullable Match open;

    /** Writes that element or its content out, if the match is its XML text. */
    private final @Nullable MarkupCapture markup;

    ElementCapture(ElementFrame frame, PathTarget target, ActiveState active, boolean defaulted, ViewContext context) {
        this.frame = frame;
        this.sibling = frame.captures;
        this.outer = frame.textTakers;
        this.target = target;
        this.origin = active.origin();
        this.gate = active.gate();
        this.defaulted = defaulted;
        this.ownTextDepth = target.path().ownText() ? frame.depth : -1;
        this.context = context;
        this.collector = context.collector();
        this.markup = target.pick() == Pick.ELEMENT || target.column().type().equals(DataType.MARKUP)
                ? collector.newMarkup()
                : null;
    }

    @Override
    public void run() {
        Condition condition = gate.condition;
        if (condition.fails()) {
            return;
        }
        MatchCell cell = origin.cell(target);
        condition = target.path().alternative() == null ? condition : frame.once(cell, condition);
        if (condition.fails() || !cell.wants(condition)) {
            return;
        }
        Match match = collector.match(cell, condition);
        if (target.needsText() || nested != null || target.rule() != null) {
            match.nil = collector.isNil();
            match.unfinished = true;
            open = match;
        }
        if (target.needsText()) {
            match.startText();
        }
        if (markup != null && target.pick() == Pick.ELEMENT) {
            markup.add(DocumentReader.START);
        }
        if (!target.testsText() && !(nested != null && match.nil)) {
            cell.add(match);
        }
        if (nested != null) {
            MatchScope used =
                    match.nested != null ? match.nested : context.spares().take(nested.level);
            match.nested = nested.open(used, origin.isNext() && condition.holds() && !match.nil && !cell.isWaiting());
        }
    }

    boolean isOpen() {
        return open != null;
    }

    /** Reads the element into its match and moves to its end tag, if that is this capture's job. */
    boolean readObject() {
        ClassRule rule = target.rule();
        if (rule != null && open != null) {
            open.made = context.writer().objects().read(rule, target.column().path());
        }
        return rule != null && open != null;
    }

    /** Gives the reader's event, in an element at some depth, to the match of this capture and of all outer ones. */
    void take(int event, int depth) {
        for (ElementCapture capture = this; capture != null; capture = capture.outer) {
            if (capture.open != null && capture.markup != null) {
                capture.markup.add(event);
            } else if (event == DocumentReader.TEXT
                    && capture.open != null
                    && (capture.ownTextDepth < 0 || capture.ownTextDepth == depth)) {
                collector.append(capture.open, collector.reader.text());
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
        if (markup != null) {
            collector.finishMarkup(match, markup.take());
        } else if (match.hasText()) {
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
        MatchScope scope = match.nested;
        if (scope != null && scope.isNext && scope.isDecided()) {
            match.made = context.writer().objects().make(requireNonNull(target.nested()), scope);
            match.nested = null;
            context.spares().add(scope);
        }
    }
}
