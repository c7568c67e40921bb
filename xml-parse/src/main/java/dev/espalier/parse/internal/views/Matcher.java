package dev.espalier.parse.internal.views;

import dev.espalier.internal.paths.Route;
import dev.espalier.internal.paths.Step;
import dev.espalier.internal.xml.DocumentReader;
import org.jspecify.annotations.Nullable;

/** Follows the automaton through the tags of one source, starting scopes and rows and handing matches over. */
final class Matcher {
    private final Automaton automaton;
    private final DocumentReader reader;
    private final Collector collector;
    private final NameBindings names;
    private final Backlog[] backlogs;
    private final String source;
    private final Trail trail;
    private final boolean hasDefaults;

    Matcher(
            Automaton automaton,
            Trail trail,
            NameBindings names,
            Collector collector,
            Backlog[] backlogs,
            String source) {
        this.automaton = automaton;
        this.trail = trail;
        this.reader = trail.reader;
        this.names = names;
        this.collector = collector;
        this.backlogs = backlogs;
        this.source = source;
        this.hasDefaults = trail.keepsNames;
    }

    void startDocument() {
        for (Level rowPath : automaton.rowPaths) {
            enter(trail.at(0), rowPath.start, new Scope(rowPath, source), Condition.TRUE, false);
        }
        arriveInLoops(trail.at(0));
    }

    /** Returns whether the element at whose start tag the reader is has become the innermost frame. */
    boolean startTag() {
        Frame parent = trail.top();
        String localName = reader.localName();
        Frame frame = parent.loopCount > 0 ? pushLoops(parent) : null;
        for (int i = 0; i < parent.seekerCount; i++) {
            Seeker seeker = parent.seekers[i];
            for (Edge edge : seeker.state.childEdges(localName)) {
                if (!seeker.condition.fails()) {
                    frame = frame != null ? frame : push();
                    follow(frame, edge, seeker, seeker.scope, seeker.condition);
                }
            }
        }
        if (frame != null && frame.isBusy) {
            arriveInLoops(frame);
        }
        return frame != null;
    }

    private Frame push() {
        Frame frame = trail.push();
        frame.matchesAbove = collector.openMatches();
        return frame;
    }

    private Frame pushLoops(Frame parent) {
        Frame frame = push();
        for (int i = 0; i < parent.loopCount; i++) {
            Seeker loop = parent.loops[i];
            if (!loop.condition.fails()) {
                frame.loop(loop.state, loop.scope, loop.condition, false);
            }
        }
        return frame;
    }

    /** Takes an edge to the current element if its name and predicates allow. A step to itself has no seeker. */
    private void follow(Frame frame, Edge edge, @Nullable Seeker seeker, Scope scope, Condition condition) {
        Condition passes = edge.checks.length == 0 && names.isCertain(edge, frame.namespace)
                ? condition
                : test(frame, edge, seeker, condition);
        if (!passes.fails()) {
            enter(frame, edge.target, scope, passes, edge.step.defaulted());
        }
    }

    private Condition test(Frame frame, Edge edge, @Nullable Seeker seeker, Condition condition) {
        Condition named = names.test(edge, frame.namespace, trail.parentNamespace());
        Condition passes = Condition.TRUE;
        for (int i = 0; i < edge.checks.length && !named.fails() && !passes.fails(); i++) {
            Edge.Check check = edge.checks[i];
            if (check.level() != null) {
                passes = passes.and(new Condition.Found(open(check.level(), null)));
            } else if (check.filter() instanceof Step.Position position) {
                if (seeker != null && trail.hasBorrowedParent()) {
                    throw Ancestry.needed();
                }
                int number = seeker == null
                        ? 1
                        : seeker.counter(check.counter()).next(passes, edge.localName == null ? null : frame.namespace);
                passes = number == position.number() ? passes : Condition.FALSE;
            } else if (check.filter() instanceof Step.Named name
                    && !name.localName().equals(localName())) {
                passes = Condition.FALSE;
            }
        }
        return condition.and(named).and(passes);
    }

    private String localName() {
        return trail.depth() == 0 ? "" : reader.localName();
    }

    private Scope open(Level level, @Nullable Scope used) {
        Scope scope = used != null ? used : new Scope(level, source);
        if (used != null) {
            used.reopen();
        }
        Frame frame = trail.top();
        frame.isBusy = true;
        frame.scopes.add(scope);
        enter(frame, level.start, scope, Condition.TRUE, hasDefaults);
        return scope;
    }

    private void enter(Frame frame, State state, Scope scope, Condition condition, boolean defaulted) {
        if (state.hasChildren) {
            frame.seek(state, scope, condition);
        }
        arrive(frame, state, scope, condition, defaulted);
    }

    /** Does what loops call for, once every way into them is known. Each can only add loops that sort after it. */
    private void arriveInLoops(Frame frame) {
        for (int i = 0; i < frame.loopCount; i++) {
            Seeker loop = frame.loops[i];
            arrive(frame, loop.state, loop.scope, loop.condition, hasDefaults);
        }
    }

    private void arrive(Frame frame, State state, Scope scope, Condition condition, boolean defaulted) {
        for (Target target : state.targets) {
            Match match = collector.element(target, scope, condition, defaulted);
            if (match != null && target.nested() != null) {
                match.nested = open(target.nested().levels[0], match.nested);
            }
        }
        for (int i = 0; i < state.attributes.length && trail.depth() > 0; i++) {
            collector.attributes(state.attributes[i], scope, condition);
        }
        if (state.isBusy) {
            branch(frame, state, scope, condition);
        }
    }

    private void branch(Frame frame, State state, Scope scope, Condition condition) {
        for (Level ancestor : state.ancestors) {
            if (frame.scopeOf(ancestor) == null) {
                open(ancestor, frame.takeSpare(ancestor));
            }
        }
        if (state.rows != null && trail.depth() > 0) {
            startRow(state.rows, condition);
        }
        for (Edge edge : state.selves) {
            if (edge.takes(localName())) {
                follow(frame, edge, null, scope, condition);
            }
        }
        if (state.descendants != null) {
            frame.loop(state.descendants, scope, condition, true);
        }
        if (!state.doneAtStart.isEmpty()) {
            new Frame.Seal(state.doneAtStart, scope, condition).apply();
        }
        if (!state.doneAtEnd.isEmpty()) {
            frame.isBusy = true;
            frame.seals.add(new Frame.Seal(state.doneAtEnd, scope, condition));
        }
    }

    private void startRow(Table table, Condition condition) {
        Backlog backlog = backlogs[table.levels[0].view];
        HeldRow row = backlog.newRow(condition);
        @Nullable Scope[] scopes = row.scopes;
        for (int i = 0; i < scopes.length; i++) {
            Level level = table.levels[i];
            int at = level.up == Route.FROM_DOCUMENT ? 0 : trail.depth() - level.up;
            Scope scope = i == 0
                    ? open(level, scopes[0])
                    : at < 0 ? null : trail.at(at).scopeOf(level);
            if (scope != null) {
                scope.wanted = true;
            }
            scopes[i] = scope;
        }
        backlog.add(row, collector.bytes());
    }

    /** Ends the innermost frame, and returns whether that may have settled a row. */
    boolean endTag() {
        Frame frame = trail.top();
        boolean news = collector.finish(frame.matchesAbove);
        trail.pop();
        frame.seekerCount = 0;
        return (frame.isBusy && frame.close(names)) || news;
    }
}
